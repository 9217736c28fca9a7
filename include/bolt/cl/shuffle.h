// shuffle and shuffle_copy.
#pragma once

#include <concepts>
#include <cstdint>

#include "bolt/cl/detail/engines/copy.h"
#include "bolt/cl/iterator/shuffle_iterator.h"

namespace bolt::cl::detail::algorithms {

/// Permutes the items. The permutation depends only on the seed and the length.
BOLT_DETAIL_ALGORITHM((OutputIterator It, std::integral Seed),
                      void, shuffle, (It, first, last)(Seed, seed)) {
  const Index count = detail::length(request, first, last);
  engines::rearrange(request, count, detail::in_place(first, count),
                     accessors::shuffling(count, static_cast<std::uint64_t>(seed)));
}

/// Returns the output's end.
BOLT_DETAIL_ALGORITHM((Iterator In, OutputFor<ItemOf<In>> Out, std::integral Seed),
                      Out, shuffle_copy, (In, first, last)(Out, out)(Seed, seed)) {
  const Index count = detail::length(request, first, last);
  engines::copy(request, count,
                detail::looked_up(detail::source(first, count, Reach::anywhere),
                                  accessors::shuffling(count, static_cast<std::uint64_t>(seed))),
                detail::sink<ItemOf<In>>(out, count));
  return out + count;
}

}  // namespace bolt::cl::detail::algorithms

// The standard's forms draw the seed from an engine. They take it by reference, so that it
// advances.
namespace bolt::cl {

template <detail::AnyPolicy How, detail::AnyIterator It, detail::RandomEngine G>
auto shuffle(const How& how, It first, It last, G&& engine) {
  return bolt::cl::shuffle(how, first, last, detail::seed_from(engine));
}

template <detail::AnyIterator It, detail::RandomEngine G>
void shuffle(It first, It last, G&& engine) {
  bolt::cl::shuffle(control::getDefault(), first, last, engine);
}

template <detail::AnyPolicy How, detail::AnyIterator In, detail::AnyIterator Out,
          detail::RandomEngine G>
auto shuffle_copy(const How& how, In first, In last, Out out, G&& engine) {
  return bolt::cl::shuffle_copy(how, first, last, out, detail::seed_from(engine));
}

template <detail::AnyIterator In, detail::AnyIterator Out, detail::RandomEngine G>
Out shuffle_copy(In first, In last, Out out, G&& engine) {
  return bolt::cl::shuffle_copy(control::getDefault(), first, last, out, engine);
}

}  // namespace bolt::cl
