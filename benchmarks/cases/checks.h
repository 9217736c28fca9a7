// What many cases say of their results.
#pragma once

#include <cstddef>

#include "harness/data.h"
#include "harness/parallel.h"

namespace bench {

// Lambdas, not function pointers, so that the checking loops inline them.
inline constexpr auto a = [](std::size_t i) { return Data::words(i); };
inline constexpr auto b = [](std::size_t i) { return Data::other(i); };

/// For `Case::writes`: item i is `expected(i)`.
template <class Expected>
auto equals(Expected expected) {
  return [=](std::size_t i, Word item, Word /*previous*/) { return item == expected(i); };
}

/// For `Case::answers`, as are the next two.
inline auto exactly(Wide expected) {
  return [=](Wide answer) { return answer == expected; };
}

template <class Term>
auto total_of(std::size_t n, Term term) {
  return [=](Wide answer) { return answer == static_cast<Word>(parallel_sum(n, term)); };
}

template <class Predicate>
auto count_of(std::size_t n, Predicate holds) {
  return total_of(n, [=](std::size_t i) -> Word { return holds(i) ? 1 : 0; });
}

}  // namespace bench
