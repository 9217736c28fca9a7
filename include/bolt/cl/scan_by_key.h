// inclusive_scan_by_key and exclusive_scan_by_key.
#pragma once

#include "bolt/cl/detail/accessors/runs.h"
#include "bolt/cl/detail/engines/scan.h"

namespace bolt::cl::detail::algorithms {

template <class Aggregate>
using ScanSegment = accessors::Segment<Aggregate, std::uint8_t>;

template <ScanKind Kind, class Segments, class Op, class Init, OutputIterator Out>
Out scan_segments(const Request& request, Index count, const Segments& segments, const Op& op,
                  const Init& init, Out out) {
  using Segment = typename Segments::item_type;
  using Aggregate = decltype(Segment::total);
  engines::scan<Kind>(request, count, segments, detail::segment_operator<Segment>(op), init,
                      detail::make_accessor<accessors::SegmentAggregates, Segment>(
                          detail::sink<Aggregate>(out, count)));
  return out + count;
}

/// `inclusive_scan` of the values of each run. A key continues a run if `equal(key, previous key)`.
/// As in Bolt 1.x, totals have the output's item type. The output may be the values or the keys.
BOLT_DETAIL_ALGORITHM((Iterator Keys, Iterator Values, OutputIterator Out,
                       class Aggregate = StoredAs<Out, ItemOf<Values>>,
                       Relation<ItemOf<Keys>> Equal = equal_to<ItemOf<Keys>>,
                       OperatorOn<Aggregate> Op = plus<Aggregate>),
                      Out, inclusive_scan_by_key, (Keys, first, last)(Values, values)(Out, out),
                      (Equal, equal, {}), (Op, op, {})) {
  const Index count = detail::length(request, first, last);
  const accessors::OpenSegment<ScanSegment<Aggregate>> start;
  return algorithms::scan_segments<ScanKind::inclusive>(
      request, count, detail::segments<Aggregate>(start, first, equal, values, count), op,
      accessors::Nothing(), out);
}

/// `exclusive_scan` of the values of each run, likewise. Every run starts from `init`.
BOLT_DETAIL_ALGORITHM((Iterator Keys, Iterator Values, OutputIterator Out,
                       ValueFor<StoredAs<Out, ItemOf<Values>>> T = StoredAs<Out, ItemOf<Values>>,
                       class Aggregate = StoredAs<Out, JointOf<ItemOf<Values>, T>>,
                       Relation<ItemOf<Keys>> Equal = equal_to<ItemOf<Keys>>,
                       OperatorOn<Aggregate> Op = plus<Aggregate>),
                      Out, exclusive_scan_by_key, (Keys, first, last)(Values, values)(Out, out),
                      (T, init, with_all_bytes_zero<T>()), (Equal, equal, {}), (Op, op, {})) {
  using Segment = ScanSegment<Aggregate>;
  const Index count = detail::length(request, first, last);
  const auto start =
      detail::make_accessor<accessors::RestartSegment, Segment>(static_cast<Aggregate>(init));
  return algorithms::scan_segments<ScanKind::exclusive>(
      request, count, detail::segments<Aggregate>(start, first, equal, values, count), op,
      detail::constant(Segment{start.init, 0}), out);
}

}  // namespace bolt::cl::detail::algorithms
