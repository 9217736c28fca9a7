// inclusive_scan_by_key and exclusive_scan_by_key.
#pragma once

#include "bolt/cl/detail/engines/scan.h"
#include "bolt/cl/detail/runs.h"

namespace bolt::cl::detail::algorithms {

template <class Out>
using ScanSegment = views::Segment<ItemOf<Out>, std::uint32_t>;

template <ScanKind Kind, class Segments, class Op, class Seed, OutputIterator Out>
Out scan_segments(const Request& request, Index count, const Segments& segments, const Op& op,
                  const Seed& seed, Out out) {
  using Segment = ScanSegment<Out>;
  engines::scan<Kind>(
      request, count, segments, detail::segment_operator<Segment>(op), seed,
      detail::make_view<views::SegmentTotals, Segment>(detail::sink<ItemOf<Out>>(out, count)));
  return out + count;
}

/// `inclusive_scan` of the values of each run. A key continues a run if `equal(key, previous key)`.
/// The output may be the values or the keys.
template <Iterator Keys, Iterator Values, OutputIterator Out,
          Relation<ItemOf<Keys>> Equal = equal_to<ItemOf<Keys>>,
          OperatorOn<ItemOf<Out>> Op = plus<ItemOf<Out>>>
Out inclusive_scan_by_key(const Request& request, Keys first, Keys last, Values values, Out out,
                          Equal equal = {}, Op op = {}) {
  const Index count = detail::length(request, first, last);
  const views::OpenSegment<ScanSegment<Out>> start;
  return algorithms::scan_segments<ScanKind::inclusive>(
      request, count, detail::segments<ItemOf<Out>>(start, first, equal, values, count), op,
      views::Nothing(), out);
}

template <class T>
T with_all_bytes_zero() {
  if constexpr (Bytewise<T>) {
    return *BytesOf<T>().get();
  } else {
    return T();
  }
}

/// `exclusive_scan` of the values of each run, likewise. Every run starts from `init`.
template <Iterator Keys, Iterator Values, OutputIterator Out, ValueFor<ItemOf<Out>> T = ItemOf<Out>,
          Relation<ItemOf<Keys>> Equal = equal_to<ItemOf<Keys>>,
          OperatorOn<ItemOf<Out>> Op = plus<ItemOf<Out>>>
Out exclusive_scan_by_key(const Request& request, Keys first, Keys last, Values values, Out out,
                          T init = with_all_bytes_zero<T>(), Equal equal = {}, Op op = {}) {
  using Segment = ScanSegment<Out>;
  const Index count = detail::length(request, first, last);
  const auto start =
      detail::make_view<views::RestartSegment, Segment>(static_cast<ItemOf<Out>>(init));
  return algorithms::scan_segments<ScanKind::exclusive>(
      request, count, detail::segments<ItemOf<Out>>(start, first, equal, values, count), op,
      detail::constant(Segment{start.init, 0}), out);
}

}  // namespace bolt::cl::detail::algorithms

BOLT_DETAIL_PUBLISH(inclusive_scan_by_key)
BOLT_DETAIL_PUBLISH(exclusive_scan_by_key)
