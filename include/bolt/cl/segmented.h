// segmented_reduce, segmented_sort and segmented_sort_by_key, with the segmented scans and top-k.
// Segment s is the items from `offsets[s]` up to `offsets[s + 1]`, so there is one offset more than
// there are segments. In place of the offsets, each call takes one `length` for all segments but
// the last.
#pragma once

#include <concepts>

#include "bolt/cl/detail/accessors/aggregates.h"
#include "bolt/cl/detail/engines/segments.h"
#include "bolt/cl/segmented_scan.h"
#include "bolt/cl/top_k.h"

namespace bolt::cl::detail::algorithms {

template <Iterator In, class Checked, OutputIterator Out, class T, class Op>
Out reduce_each_segment(const Request& request, In first, Index count, const Checked& checked,
                        Out out, const T& init, const Op& op) {
  using Sums = Aggregates<T, ItemOf<In>, Op>;
  engines::reduce_segments(request, count,
                           Sums::terms(detail::source(first, count, Reach::anywhere)), checked,
                           Sums::joining(op), detail::constant(Sums::partial(init)),
                           Sums::storing(detail::sink<T>(out, checked.segments)));
  return out + checked.segments;
}

/// `out[s]` is `reduce` of segment s from `init`. Returns the output's end.
BOLT_DETAIL_ALGORITHM((Iterator In, engines::OffsetIterator Offsets, OutputIterator Out,
                       ValueFor<ItemOf<In>> T = JointOf<StoredAs<Out, ItemOf<In>>, ItemOf<In>>,
                       OperatorOn<T> Op = Adding<T, ItemOf<In>>),
                      Out, segmented_reduce, (In, first, last)(Offsets, offsets, offsets_last)
                      (Out, out), (T, init, T()), (Op, op, {})) {
  const Index count = detail::length(request, first, last);
  return algorithms::reduce_each_segment(
      request, first, count, engines::check_offsets(request, offsets, offsets_last, count), out,
      init, op);
}

BOLT_DETAIL_NEXT_FORM((Iterator In, std::integral Length, OutputIterator Out,
                       ValueFor<ItemOf<In>> T = JointOf<StoredAs<Out, ItemOf<In>>, ItemOf<In>>,
                       OperatorOn<T> Op = Adding<T, ItemOf<In>>),
                      Out, segmented_reduce, (In, first, last)(Length, length)(Out, out),
                      (T, init, T()), (Op, op, {})) {
  const Index count = detail::length(request, first, last);
  return algorithms::reduce_each_segment(
      request, first, count, engines::even_offsets(request, length, count), out, init, op);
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

BOLT_DETAIL_NEXT_FORM(
    (OutputIterator It, std::integral Length, Relation<ItemOf<It>> Less = less<ItemOf<It>>),
    void, segmented_sort, (It, first, last)(Length, length), (Less, comp, {})) {
  const Index count = detail::length(request, first, last);
  engines::sort_segments(request, count, first, accessors::Nothing(),
                         engines::even_offsets(request, length, count), comp);
}

BOLT_DETAIL_ALGORITHM((OutputIterator Keys, OutputIterator Values, engines::OffsetIterator Offsets,
                       Relation<ItemOf<Keys>> Less = less<ItemOf<Keys>>),
                      void, segmented_sort_by_key, (Keys, first, last)(Values, values)
                      (Offsets, offsets, offsets_last), (Less, comp, {})) {
  const Index count = detail::length(request, first, last);
  engines::sort_segments(request, count, first, detail::in_place(values, count),
                         engines::check_offsets(request, offsets, offsets_last, count), comp);
}

BOLT_DETAIL_NEXT_FORM((OutputIterator Keys, OutputIterator Values, std::integral Length,
                       Relation<ItemOf<Keys>> Less = less<ItemOf<Keys>>),
                      void, segmented_sort_by_key, (Keys, first, last)(Values, values)
                      (Length, length), (Less, comp, {})) {
  const Index count = detail::length(request, first, last);
  engines::sort_segments(request, count, first, detail::in_place(values, count),
                         engines::even_offsets(request, length, count), comp);
}

}  // namespace bolt::cl::detail::algorithms
