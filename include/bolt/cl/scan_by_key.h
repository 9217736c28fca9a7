// inclusive_scan_by_key and exclusive_scan_by_key.
#pragma once

#include "bolt/cl/detail/accessors/runs.h"
#include "bolt/cl/detail/engines/scan.h"

namespace bolt::cl::detail::algorithms {

template <class Total>
using ScanSegment = views::Segment<Total, std::uint8_t>;

template <ScanKind Kind, class Segments, class Op, class Seed, OutputIterator Out>
Out scan_segments(const Request& request, Index count, const Segments& segments, const Op& op,
                  const Seed& seed, Out out) {
  using Segment = typename Segments::item_type;
  using Total = decltype(Segment::total);
  engines::scan<Kind>(
      request, count, segments, detail::segment_operator<Segment>(op), seed,
      detail::make_view<views::SegmentTotals, Segment>(detail::sink<Total>(out, count)));
  return out + count;
}

/// `inclusive_scan` of the values of each run. A key continues a run if `equal(key, previous key)`.
/// As in Bolt 1.x, totals have the output's item type. The output may be the values or the keys.
BOLT_DETAIL_ALGORITHM((Iterator Keys, Iterator Values, OutputIterator Out,
                       class Total = TotalFor<Out, ItemOf<Values>>,
                       Relation<ItemOf<Keys>> Equal = equal_to<ItemOf<Keys>>,
                       OperatorOn<Total> Op = plus<Total>),
                      Out, inclusive_scan_by_key, (Keys, first, last)(Values, values)(Out, out),
                      (Equal, equal, {}), (Op, op, {})) {
  const Index count = detail::length(request, first, last);
  const views::OpenSegment<ScanSegment<Total>> start;
  return algorithms::scan_segments<ScanKind::inclusive>(
      request, count, detail::segments<Total>(start, first, equal, values, count), op,
      views::Nothing(), out);
}

/// `exclusive_scan` of the values of each run, likewise. Every run starts from `init`.
BOLT_DETAIL_ALGORITHM((Iterator Keys, Iterator Values, OutputIterator Out,
                       ValueFor<TotalFor<Out, ItemOf<Values>>> T = TotalFor<Out, ItemOf<Values>>,
                       class Total = TotalFor<Out, JointOf<ItemOf<Values>, T>>,
                       Relation<ItemOf<Keys>> Equal = equal_to<ItemOf<Keys>>,
                       OperatorOn<Total> Op = plus<Total>),
                      Out, exclusive_scan_by_key, (Keys, first, last)(Values, values)(Out, out),
                      (T, init, with_all_bytes_zero<T>()), (Equal, equal, {}), (Op, op, {})) {
  using Segment = ScanSegment<Total>;
  const Index count = detail::length(request, first, last);
  const auto start = detail::make_view<views::RestartSegment, Segment>(static_cast<Total>(init));
  return algorithms::scan_segments<ScanKind::exclusive>(
      request, count, detail::segments<Total>(start, first, equal, values, count), op,
      detail::constant(Segment{start.init, 0}), out);
}

}  // namespace bolt::cl::detail::algorithms

BOLT_DETAIL_PUBLISH(inclusive_scan_by_key)
BOLT_DETAIL_PUBLISH(exclusive_scan_by_key)
