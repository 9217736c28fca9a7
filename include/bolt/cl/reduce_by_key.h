// reduce_by_key.
#pragma once

#include "bolt/cl/scan.h"
#include "bolt/cl/scan_by_key.h"

namespace bolt::cl::detail::algorithms {

/// Writes each run's last key and the total of its values, and returns both outputs' ends. Runs and
/// `op` are as for `inclusive_scan_by_key`. The outputs need room only for the runs there are.
template <Iterator Keys, Iterator Values, OutputIterator KeysOut, OutputIterator Out,
          Relation<ItemOf<Keys>> Equal = equal_to<ItemOf<Keys>>,
          OperatorOn<ItemOf<Out>> Op = plus<ItemOf<Out>>>
pair<KeysOut, Out> reduce_by_key(const Request& request, Keys first, Keys last, Values values,
                                 KeysOut keys_out, Out out, Equal equal = {}, Op op = {}) {
  using Segment = views::Segment<ItemOf<Out>, std::uint64_t>;
  const Index count = detail::length(request, first, last);
  const Index room = detail::room_at(keys_out, detail::room_at(out, count));
  Index runs = 0;
  detail::expect_result(request, runs);
  const Use leading_items{room, Access::write, Reach::anywhere, &runs};
  engines::scan<ScanKind::inclusive>(
      request, count,
      detail::segments<ItemOf<Out>>(views::OpenSegment<Segment>(), first, equal, values, count),
      detail::segment_operator<Segment>(op), views::Nothing(),
      detail::make_view<views::RunTotals, Segment>(
          detail::source(first, count), detail::view_of(keys_out, leading_items),
          detail::view_of(out, leading_items), detail::sink<Index>(&runs, 1, Reach::anywhere),
          views::RunLimits{count - 1, room}));
  detail::result(request, runs);
  if (runs > room) {
    refuse(request, "an output device_vector is too short: it has room for " +
                        std::to_string(room) + " of the " + std::to_string(runs) + " runs");
  }
  return {keys_out + runs, out + runs};
}

}  // namespace bolt::cl::detail::algorithms

BOLT_DETAIL_PUBLISH(reduce_by_key)
