// segmented_reduce, segmented_sort and segmented_sort_by_key. Segment s is the items from
// `offsets[s]` up to `offsets[s + 1]`, so there is one offset more than there are segments.
#pragma once

#include "bolt/cl/detail/accessors/aggregates.h"
#include "bolt/cl/detail/engines/segments.h"

namespace bolt::cl::detail::algorithms {

/// `out[s]` is `reduce` of segment s from `init`. Returns the output's end.
BOLT_DETAIL_ALGORITHM((Iterator In, engines::OffsetIterator Offsets, OutputIterator Out,
                       ValueFor<ItemOf<In>> T = JointOf<StoredAs<Out, ItemOf<In>>, ItemOf<In>>,
                       OperatorOn<T> Op = Adding<T, ItemOf<In>>),
                      Out, segmented_reduce, (In, first, last)(Offsets, offsets, offsets_last)
                      (Out, out), (T, init, T()), (Op, op, {})) {
  const Index count = detail::length(request, first, last);
  const auto checked = engines::check_offsets(request, offsets, offsets_last, count);
  using Sums = Aggregates<T, ItemOf<In>, Op>;
  engines::reduce_segments(request, count,
                           Sums::terms(detail::source(first, count, Reach::anywhere)), checked,
                           Sums::joining(op), detail::constant(Sums::partial(init)),
                           Sums::storing(detail::sink<T>(out, checked.segments)));
  return out + checked.segments;
}

/// `stable_sort` of each segment. Items outside all segments stay.
BOLT_DETAIL_ALGORITHM((OutputIterator It, engines::OffsetIterator Offsets,
                       Relation<ItemOf<It>> Less = less<ItemOf<It>>),
                      void, segmented_sort, (It, first, last)(Offsets, offsets, offsets_last),
                      (Less, comp, {})) {
  const Index count = detail::length(request, first, last);
  engines::sort_segments(request, count, first, accessors::Nothing(),
                         engines::check_offsets(request, offsets, offsets_last, count), comp);
}

BOLT_DETAIL_ALGORITHM((OutputIterator Keys, OutputIterator Values, engines::OffsetIterator Offsets,
                       Relation<ItemOf<Keys>> Less = less<ItemOf<Keys>>),
                      void, segmented_sort_by_key, (Keys, first, last)(Values, values)
                      (Offsets, offsets, offsets_last), (Less, comp, {})) {
  const Index count = detail::length(request, first, last);
  engines::sort_segments(request, count, first, detail::in_place(values, count),
                         engines::check_offsets(request, offsets, offsets_last, count), comp);
}

}  // namespace bolt::cl::detail::algorithms
