// top_k_by_key and segmented_top_k: the first k items of a stable sort, from an input that stays as
// it is. NaNs are ordered as by `sort`.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstdint>
#include <string>

#include "bolt/cl/detail/engines/least.h"

namespace bolt::cl::detail::algorithms {

/// `k`, or `most` if that is less. Throws if it is negative.
template <std::integral K>
Index at_most(const Request& request, K k, Index most) {
  if (std::signed_integral<K> && static_cast<Index>(k) < 0)
    refuse(request, "k is " + std::to_string(k) + ", but must not be negative");
  return static_cast<Index>(
      std::min(static_cast<std::uint64_t>(k), static_cast<std::uint64_t>(most)));
}

/// Copies the first `k` keys of a stable sort, or all if there are fewer, with their values.
/// Returns the outputs' ends.
BOLT_DETAIL_ALGORITHM((Iterator Keys, Iterator Values, std::integral K,
                       OutputFor<ItemOf<Keys>> KeysOut, OutputFor<ItemOf<Values>> ValuesOut,
                       Relation<ItemOf<Keys>> Less = less<ItemOf<Keys>>),
                      (pair<KeysOut, ValuesOut>), top_k_by_key, (Keys, first, last)(Values, values)
                      (K, k)(KeysOut, keys_out)(ValuesOut, values_out), (Less, comp, {})) {
  const Index count = detail::length(request, first, last);
  const Index taken = algorithms::at_most(request, k, count);
  engines::copy_least(request, count, detail::source(first, count, Reach::anywhere),
                      detail::source(values, count, Reach::anywhere), taken,
                      detail::sink<ItemOf<Keys>>(keys_out, taken),
                      detail::sink<ItemOf<Values>>(values_out, taken), comp);
  return {keys_out + taken, values_out + taken};
}

template <Iterator In, class Checked, std::integral K, OutputIterator Out, class Less>
Out top_k_of_each_segment(const Request& request, In first, const Checked& checked, K k, Out out,
                          const Less& comp) {
  const Index too_many = engines::any_count / std::max<Index>(checked.segments, 1);
  const Index places = algorithms::at_most(request, k, too_many);
  if (places == too_many) refuse(request, "no output has room for k items of each segment");
  engines::copy_least_of_segments(
      request, detail::source(first + checked.covered.first, checked.items(), Reach::anywhere),
      checked, places, detail::partial_sink(out, checked.segments * places), comp);
  return out + checked.segments * places;
}

/// Copies the first `k` items of a stable sort of segment s to `out + s * k`. A shorter segment
/// leaves the rest of its places as they are. Segments are given as in segmented.h. Returns the
/// output's end.
BOLT_DETAIL_ALGORITHM((Iterator In, engines::OffsetIterator Offsets, std::integral K,
                       OutputFor<ItemOf<In>> Out, Relation<ItemOf<In>> Less = less<ItemOf<In>>),
                      Out, segmented_top_k, (In, first, last)(Offsets, offsets, offsets_last)(K, k)
                      (Out, out), (Less, comp, {})) {
  const Index count = detail::length(request, first, last);
  return algorithms::top_k_of_each_segment(
      request, first, engines::check_offsets(request, offsets, offsets_last, count), k, out, comp);
}

BOLT_DETAIL_NEXT_FORM((Iterator In, std::integral Length, std::integral K,
                       OutputFor<ItemOf<In>> Out, Relation<ItemOf<In>> Less = less<ItemOf<In>>),
                      Out, segmented_top_k, (In, first, last)(Length, length)(K, k)(Out, out),
                      (Less, comp, {})) {
  const Index count = detail::length(request, first, last);
  return algorithms::top_k_of_each_segment(
      request, first, engines::even_offsets(request, length, count), k, out, comp);
}

}  // namespace bolt::cl::detail::algorithms
