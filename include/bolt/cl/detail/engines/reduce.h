// The reduce engine.
#pragma once

#include "bolt/cl/detail/engines/base.h"
#include "bolt/cl/detail/host/streaming.h"

namespace bolt::cl::detail::engines {

/// The total of `count` items, above zero, and of `seed` unless that is `Nothing`.
template <class In, class Op, class Seed>
typename In::item_type reduce(const Request& request, Index count, const In& in, const Op& op,
                              const Seed& seed) {
  Term in_term = detail::describe(in);
  Term op_term = detail::describe(op);
  Term seed_term = detail::describe(seed);
  const Path path = choose_path(request, Work::streaming, count, {&in_term, &op_term, &seed_term});
  if (path == Path::device) {
    using T = typename In::item_type;
    BytesOf<T> total;
    Term out_term = detail::describe(Items<T*>{total.get(), {1, Access::write}});
    on_device::reduce(request, count, in_term, op_term, seed_term, out_term);
    return *total.get();
  }
  on_host::Mappings mapped;
  return on_host::reduce(on_host::Chunks::for_path(path, count), mapped(in), op, seed);
}

/// Folds `in` into `init` by a user's operator, in the type of `init`.
template <class In, class T, class Op>
T fold(const Request& request, Index count, const In& in, const T& init, const Op& op) {
  if (count == 0) return init;
  return engines::reduce(request, count, detail::converted<T>(in), detail::operator_on<T>(op),
                         detail::constant(init));
}

}  // namespace bolt::cl::detail::engines
