// reduce_by_key and run_length_encode.
#pragma once

#include "bolt/cl/detail/outputs.h"
#include "bolt/cl/scan.h"
#include "bolt/cl/scan_by_key.h"

namespace bolt::cl::detail::algorithms {

/// Writes each run's last key and the total of its values, and returns both outputs' ends. Runs and
/// `op` are as for `inclusive_scan_by_key`. The outputs need room only for the runs there are.
template <Iterator Keys, Iterator Values, OutputIterator KeysOut, OutputIterator Out,
          class Total = TotalFor<Out, ItemOf<Values>>,
          Relation<ItemOf<Keys>> Equal = equal_to<ItemOf<Keys>>, OperatorOn<Total> Op = plus<Total>>
pair<KeysOut, Out> reduce_by_key(const Request& request, Keys first, Keys last, Values values,
                                 KeysOut keys_out, Out out, Equal equal = {}, Op op = {}) {
  using Segment = views::Segment<Total, std::uint64_t>;
  const Index count = detail::length(request, first, last);
  Index runs = 0;
  const GrowingOutputs outs(count, runs, std::tuple(keys_out, out));
  const auto outputs = outs.view();
  detail::expect_result(request, runs);
  engines::scan<ScanKind::inclusive>(
      request, count,
      detail::segments<Total>(views::OpenSegment<Segment>(), first, equal, values, count),
      detail::segment_operator<Segment>(op), views::Nothing(),
      detail::make_view<views::RunTotals, Segment>(detail::source(first, count), outputs.head,
                                                   outputs.tail,
                                                   detail::sink<Index>(&runs, 1, Reach::anywhere),
                                                   views::RunLimits{count - 1, outs.room()}));
  detail::result(request, runs);
  outs.check_room(request);
  return {keys_out + runs, out + runs};
}

/// Writes an item of each run and the run's length, likewise.
template <Iterator In, OutputFor<ItemOf<In>> ItemsOut, OutputFor<Index> Lengths,
          Relation<ItemOf<In>> Equal = equal_to<ItemOf<In>>>
pair<ItemsOut, Lengths> run_length_encode(const Request& request, In first, In last,
                                          ItemsOut keys_out, Lengths out, Equal equal = {}) {
  return algorithms::reduce_by_key(
      request, first, last, constant_iterator<TotalFor<Lengths, Index>>(1), keys_out, out, equal);
}

}  // namespace bolt::cl::detail::algorithms

BOLT_DETAIL_PUBLISH(reduce_by_key)
BOLT_DETAIL_PUBLISH(run_length_encode)
