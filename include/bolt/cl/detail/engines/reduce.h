// The reduce engine.
#pragma once

#include "bolt/cl/detail/accessors/aggregates.h"
#include "bolt/cl/detail/engines/base.h"
#include "bolt/cl/detail/host/streaming.h"
#include "bolt/cl/detail/shared/orders.h"

namespace bolt::cl::detail::on_device {
void reduce(const Request& request, Index count, Term& in, Term& op, Term& init, Term& out);
}  // namespace bolt::cl::detail::on_device

namespace bolt::cl::detail::engines {

/// The part of an aggregate that is the call's result, a `T`.
template <class T, class Aggregate>
const T& result_in(const Aggregate& aggregate) {
  if constexpr (std::is_same_v<T, Aggregate>) {
    return aggregate;  // NOLINT(bugprone-return-const-ref-from-parameter): used within one
                       // expression
  } else if constexpr (requires { aggregate.index; }) {
    return aggregate.index;
  } else if constexpr (requires { aggregate.positions; }) {
    return aggregate.positions;
  } else {
    return aggregate.first;
  }
}

/// The result in the aggregate of the items, and of `init` unless that is `Nothing`.
template <class In, class Op, class Init, class T>
T reduce(const Request& request, Index count, const In& in, const Op& op, const Init& init,
         const T& if_empty) {
  Result<T> result(request, if_empty);
  if (count == 0) return *result;
  Term in_term = detail::describe(in);
  Term op_term = detail::describe(op);
  Term init_term = detail::describe(init);
  BytesOf<typename In::item_type> aggregate{};
  const T& part = engines::result_in<T>(*aggregate.get());
  const Path path =
      dispatch(request, Work::streaming, count, {&in_term, &op_term, &init_term}, [&](Sizes sized) {
        const auto offset =
            reinterpret_cast<const std::byte*>(std::addressof(part)) - aggregate.bytes.data();
        Term out_term = detail::describe(
            detail::result_sink(aggregate.get(), 1, static_cast<std::size_t>(offset)));
        on_device::reduce(request, sized(count), in_term, op_term, init_term, out_term);
      });
  // Other types get here only in a call that builds ahead, and zero bytes are none of theirs.
  if (path == Path::device) return Bytewise<T> ? result.set(part) : *result;

  on_host::Mappings mapped;
  return result.set(engines::result_in<T>(
      on_host::reduce(on_host::Chunks::for_path(path, count), mapped(in), op, init)));
}

/// The same without `init`, into item 0 of the accessor `out`.
template <class In, class Op, class Out>
void reduce_into(const Request& request, Index count, const In& in, const Op& op, const Out& out) {
  const accessors::Nothing init;
  Term in_term = detail::describe(in);
  Term op_term = detail::describe(op);
  Term init_term = detail::describe(init);
  Term out_term = detail::describe(out);
  const Path path =
      dispatch(request, Work::streaming, count, {&in_term, &op_term, &out_term}, [&](Sizes sized) {
        on_device::reduce(request, sized(count), in_term, op_term, init_term, out_term);
      });
  if (path == Path::device) return;
  on_host::Mappings mapped;
  const auto aggregate =
      on_host::reduce(on_host::Chunks::for_path(path, count), mapped(in), op, init);
  mapped(out).store(0, aggregate);
}

/// Folds `in` into `init` by a user's operator, in the type of `init`, for the call's result.
template <class In, class T, class Op>
T fold(const Request& request, Index count, const In& in, const T& init, const Op& op) {
  using Sums = Aggregates<T, typename In::item_type, Op>;
  return engines::reduce(request, count, Sums::terms(in), Sums::joining(op),
                         detail::constant(Sums::partial(init)), init);
}

}  // namespace bolt::cl::detail::engines
