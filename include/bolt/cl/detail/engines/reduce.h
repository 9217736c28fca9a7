// The reduce engine.
#pragma once

#include "bolt/cl/detail/accessors/aggregates.h"
#include "bolt/cl/detail/engines/base.h"
#include "bolt/cl/detail/host/streaming.h"
#include "bolt/cl/detail/shared/orders.h"

namespace bolt::cl::detail::on_device {
void reduce(const Request& request, Index count, Term& in, Term& op, Term& seed, Term& out);
}  // namespace bolt::cl::detail::on_device

namespace bolt::cl::detail::engines {

/// The part of a total that is the call's result, a `T`.
template <class T, class Total>
const T& result_in(const Total& total) {
  if constexpr (std::is_same_v<T, Total>) {
    return total;  // NOLINT(bugprone-return-const-ref-from-parameter): used within one expression
  } else if constexpr (requires { total.index; }) {
    return total.index;
  } else if constexpr (requires { total.positions; }) {
    return total.positions;
  } else {
    return total.first;
  }
}

/// The result in the total of the items, and of `seed` unless that is `Nothing`.
template <class In, class Op, class Seed, class T>
T reduce(const Request& request, Index count, const In& in, const Op& op, const Seed& seed,
         const T& if_empty) {
  Result<T> result(request, if_empty);
  if (count == 0) return *result;
  Term in_term = detail::describe(in);
  Term op_term = detail::describe(op);
  Term seed_term = detail::describe(seed);
  BytesOf<typename In::item_type> total{};
  const T& part = engines::result_in<T>(*total.get());
  const Path path =
      dispatch(request, Work::streaming, count, {&in_term, &op_term, &seed_term}, [&] {
        const auto offset =
            reinterpret_cast<const std::byte*>(std::addressof(part)) - total.bytes.data();
        Term out_term =
            detail::describe(detail::result_sink(total.get(), 1, static_cast<std::size_t>(offset)));
        on_device::reduce(request, count, in_term, op_term, seed_term, out_term);
      });
  if (path == Path::device) return result.set(part);

  on_host::Mappings mapped;
  return result.set(engines::result_in<T>(
      on_host::reduce(on_host::Chunks::for_path(path, count), mapped(in), op, seed)));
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
  using Sums = Totals<T, typename In::item_type, Op>;
  return engines::reduce(request, count, Sums::terms(in), Sums::joining(op),
                         detail::constant(Sums::partial(init)), init);
}

}  // namespace bolt::cl::detail::engines
