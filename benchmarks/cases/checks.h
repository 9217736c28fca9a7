// What many cases say of their results.
#pragma once

#include <cstddef>
#include <utility>

#include "harness/data.h"
#include "harness/memory.h"
#include "harness/parallel.h"

namespace bench {

// Lambdas, not function pointers, so that the checking loops inline them.
inline constexpr auto a = [](std::size_t i) { return Data::words(i); };
inline constexpr auto b = [](std::size_t i) { return Data::other(i); };

/// For `Case::writes`: item i is `expected(i)`.
template <class Expected>
auto equals(Expected expected) {
  return [=](std::size_t i, auto item, auto /*previous*/) { return item == expected(i); };
}

inline constexpr auto is_first = [](std::size_t i) { return i == 0; };

/// For `Case::writes`: the running sums of `input(i)`, which begin again wherever `restarts(i)`.
auto inclusive_sums(auto input, auto restarts) {
  return [=](std::size_t i, auto item, auto previous) {
    return item == (restarts(i) ? 0 : previous) + input(i);
  };
}

auto exclusive_sums(auto input, auto restarts) {
  return [=](std::size_t i, Word item, Word previous) {
    return item == (restarts(i) ? constant : previous + input(i - 1));
  };
}

/// For `Case::writes`: `holds` for the `count` words from `offset` on, which it numbers from 0. The
/// others are untouched.
auto within(std::size_t offset, std::size_t count, auto holds) {
  return [=](std::size_t i, Word item, Word previous) {
    return i >= offset && i - offset < count ? holds(i - offset, item, previous)
                                             : item == Memory::poison_word;
  };
}

/// For `Case::writes`: the items are the places in the input of the `n` keys, in stable order.
auto stable_places(std::size_t n, auto key) {
  return [=](std::size_t i, Word from, Word previous) {
    return from < n && (i == 0 || std::pair(key(previous), previous) < std::pair(key(from), from));
  };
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
