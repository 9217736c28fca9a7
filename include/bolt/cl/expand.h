// load_balanced_search, for_each_rank and expand: work for each item of segments of any lengths.
#pragma once

#include "bolt/cl/detail/engines/spread.h"

namespace bolt::cl::detail::algorithms {

/// Writes the number of each segment once for each of its items, and returns the output's end.
BOLT_DETAIL_ALGORITHM((engines::OffsetIterator Offsets, OutputFor<Index> Out),
                      Out, load_balanced_search, (Offsets, offsets, offsets_last)(Out, out)) {
  const auto checked = engines::check_offsets(request, offsets, offsets_last, engines::any_count);
  engines::spread(request, checked, accessors::Nothing(),
                  detail::sink<Index>(out, checked.items(), Reach::anywhere));
  return out + checked.items();
}

/// Calls a copy of `f` as `f(segment, rank)` for each item of each segment, in no particular order.
BOLT_DETAIL_ALGORITHM((engines::OffsetIterator Offsets, Functor<Index, Index> F),
                      void, for_each_rank, (Offsets, offsets, offsets_last)(F, f)) {
  engines::spread(
      request, engines::check_offsets(request, offsets, offsets_last, engines::any_count),
      detail::make_accessor<accessors::VisitingRank, char>(f), accessors::Discarded<char>());
}

/// Writes each `values[i]` `counts[i]` times, and returns the output's end.
BOLT_DETAIL_ALGORITHM(
    (engines::OffsetIterator Counts, Iterator Values, OutputFor<ItemOf<Values>> Out),
    Out, expand, (Counts, counts, counts_last)(Values, values)(Out, out)) {
  const Index segments = detail::length(request, counts, counts_last);
  return out + engines::expand(request, segments, detail::source(counts, segments),
                               detail::source(values, segments, Reach::anywhere),
                               detail::taking<ItemOf<Values>>(out));
}

}  // namespace bolt::cl::detail::algorithms
