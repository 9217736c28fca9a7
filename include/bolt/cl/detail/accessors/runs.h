// The accessors that the by-key algorithms share. A run is a stretch of adjacent equal keys.
#pragma once

#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/detail/accessors/aggregates.h"
#include "bolt/cl/detail/shared/segments.h"

namespace bolt::cl::detail {

/// `start(values[i], whether a run ends at i)`, where `start` makes a `Segment` of one value.
template <class T, class Start, Iterator Keys, class Equal, Iterator Values>
auto segments(Start start, Keys keys, Equal equal, Values values, Index count) {
  return detail::combined(start, detail::as_aggregates<T>(detail::source(values, count)),
                          detail::make_accessor<accessors::RunEnds, bool>(
                              detail::source(keys, count, Reach::anywhere), equal, count - 1));
}

template <class Segment, class Op>
auto segment_operator(Op op) {
  return detail::make_accessor<accessors::JoinSegments, Segment>(
      detail::operator_on<decltype(Segment::total)>(op));
}

}  // namespace bolt::cl::detail
