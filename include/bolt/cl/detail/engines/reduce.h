// The reduce engine.
#pragma once

#include "bolt/cl/detail/accessors/aggregates.h"
#include "bolt/cl/detail/engines/base.h"
#include "bolt/cl/detail/host/streaming.h"
#include "bolt/cl/detail/shared/orders.h"

namespace bolt::cl::detail::engines {

/// The part of a total that a call which does not wait leaves on the device.
template <class T>
const T& result_in(const T& total) {
  return total;  // NOLINT(bugprone-return-const-ref-from-parameter): only its address is used
}
template <class T, class Item>
const T& result_in(const views::Either<T, Item>& total) {
  return total.first;
}

template <class T>
const Index& result_in(const views::Located<T>& total) {
  return total.index;
}
template <class T>
const pair<Index, Index>& result_in(const views::Extremes<T>& total) {
  return total.positions;
}

/// The total of `count` items, above zero, and of `seed` unless that is `Nothing`.
template <class In, class Op, class Seed>
typename In::item_type reduce(const Request& request, Index count, const In& in, const Op& op,
                              const Seed& seed) {
  Term in_term = detail::describe(in);
  Term op_term = detail::describe(op);
  Term seed_term = detail::describe(seed);
  using T = typename In::item_type;
  BytesOf<T> total{};
  const Path path =
      dispatch(request, Work::streaming, count, {&in_term, &op_term, &seed_term}, [&] {
        detail::expect_result(request, engines::result_in(*total.get()));
        Term out_term = detail::describe(Items<T*>{total.get(), {1, Access::write}});
        on_device::reduce(request, count, in_term, op_term, seed_term, out_term);
      });
  if (path == Path::device) return *total.get();

  on_host::Mappings mapped;
  return on_host::reduce(on_host::Chunks::for_path(path, count), mapped(in), op, seed);
}

/// The same without a seed, into item 0 of the view `out`.
template <class In, class Op, class Out>
void reduce_into(const Request& request, Index count, const In& in, const Op& op, const Out& out) {
  const views::Nothing seed;
  Term in_term = detail::describe(in);
  Term op_term = detail::describe(op);
  Term seed_term = detail::describe(seed);
  Term out_term = detail::describe(out);
  const Path path = dispatch(request, Work::streaming, count, {&in_term, &op_term, &out_term}, [&] {
    on_device::reduce(request, count, in_term, op_term, seed_term, out_term);
  });
  if (path == Path::device) return;
  on_host::Mappings mapped;
  const auto total = on_host::reduce(on_host::Chunks::for_path(path, count), mapped(in), op, seed);
  mapped(out).store(0, total);
}

/// Folds `in` into `init` by a user's operator, in the type of `init`, for the call's result.
template <class In, class T, class Op>
T fold(const Request& request, Index count, const In& in, const T& init, const Op& op) {
  if (count == 0) return detail::result(request, init);
  using Sums = Totals<T, typename In::item_type, Op>;
  return detail::result(
      request, Sums::total(engines::reduce(request, count, Sums::terms(in), Sums::joining(op),
                                           detail::constant(Sums::partial(init)))));
}

}  // namespace bolt::cl::detail::engines
