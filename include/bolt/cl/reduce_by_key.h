// reduce_by_key and run_length_encode.
#pragma once

#include <cstdint>
#include "bolt/cl/detail/accessors/outputs.h"
#include "bolt/cl/detail/shared/orders.h"
#include "bolt/cl/scan.h"
#include "bolt/cl/scan_by_key.h"

namespace bolt::cl::detail::algorithms {

/// `given_keys` is the accessor from which `RunAggregates` takes each run's key.
template <class Aggregate, Iterator Keys, class GivenKeys, Iterator Values, OutputIterator KeysOut,
          OutputIterator Out, class Equal, class Op>
pair<KeysOut, Out> reduce_runs(const Request& request, Index count, Keys keys,
                               const GivenKeys& given_keys, Values values, KeysOut keys_out,
                               Out out, Equal equal, Op op) {
  using Segment = accessors::Segment<Aggregate, std::uint64_t>;
  Result<Index> runs(request, 0);
  const GrowingOutputs outs(
      count, *runs,
      std::tuple(detail::taking<ItemOf<Keys>>(keys_out), detail::taking<Aggregate>(out)));
  const auto outputs = outs.accessor();
  engines::scan<ScanKind::inclusive>(
      request, count,
      detail::segments<Aggregate>(accessors::OpenSegment<Segment>(), keys, equal, values, count),
      detail::segment_operator<Segment>(op), accessors::Nothing(),
      detail::make_accessor<accessors::RunAggregates, Segment>(
          given_keys, outputs.head, outputs.tail,
          detail::result_sink(&*runs, 1, 0, Reach::anywhere),
          accessors::RunLimits{count - 1, outs.room()}));
  outs.check_room(request);
  return {keys_out + *runs, out + *runs};
}

/// Writes each run's last key and the total of its values, and returns both outputs' ends. Runs and
/// `op` are as for `inclusive_scan_by_key`. The outputs need room only for the runs there are.
BOLT_DETAIL_ALGORITHM((Iterator Keys, Iterator Values, OutputIterator KeysOut, OutputIterator Out,
                       class Aggregate = StoredAs<Out, ItemOf<Values>>,
                       Relation<ItemOf<Keys>> Equal = equal_to<ItemOf<Keys>>,
                       OperatorOn<Aggregate> Op = plus<Aggregate>),
                      (pair<KeysOut, Out>), reduce_by_key, (Keys, first, last)(Values, values)
                      (KeysOut, keys_out)(Out, out), (Equal, equal, {}), (Op, op, {})) {
  const Index count = detail::length(request, first, last);
  return algorithms::reduce_runs<Aggregate>(request, count, first, detail::source(first, count),
                                            values, keys_out, out, equal, op);
}

/// Writes the items that `unique_copy` would, and the length of the run that each starts.
BOLT_DETAIL_ALGORITHM((Iterator In, OutputFor<ItemOf<In>> ItemsOut, OutputFor<Index> Lengths,
                       Relation<ItemOf<In>> Equal = equal_to<ItemOf<In>>),
                      (pair<ItemsOut, Lengths>), run_length_encode, (In, first, last)
                      (ItemsOut, keys_out)(Lengths, out), (Equal, equal, {})) {
  using Item = ItemOf<In>;
  using Stored = StoredAs<Lengths, Index>;
  // Narrow totals are quicker, and serve where the output holds no more.
  using Length =
      std::conditional_t<std::is_integral_v<Stored> && sizeof(Stored) <= 4, std::uint32_t, Index>;
  const Index count = detail::length(request, first, last);
  return algorithms::reduce_runs<Length>(request, count, first,
                                         detail::make_accessor<accessors::FirstKeys, Item>(
                                             detail::source(first, count, Reach::anywhere)),
                                         constant_iterator<Length>(1), keys_out, out,
                                         detail::make_accessor<accessors::Opposite, Item>(
                                             detail::make_accessor<accessors::Order, bool>(equal)),
                                         plus<Length>());
}

}  // namespace bolt::cl::detail::algorithms
