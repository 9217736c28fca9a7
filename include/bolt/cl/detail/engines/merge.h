// The merge engine.
#pragma once

#include "bolt/cl/detail/engines/base.h"
#include "bolt/cl/detail/host/merge.h"
#include "bolt/cl/detail/order.h"

namespace bolt::cl::detail::engines {

/// `a` and `b` give items of one type.
template <class A, class B, class Order, class Out>
void merge(const Request& request, Index a_count, const A& a, Index b_count, const B& b,
           const Order& order, const Out& out) {
  if (a_count + b_count == 0) return;
  Term a_term = detail::describe(a);
  Term b_term = detail::describe(b);
  Term order_term = detail::describe(order);
  Term out_term = detail::describe(out);
  const Path path = choose_path(request, Work::streaming, a_count + b_count,
                                {&a_term, &b_term, &order_term, &out_term});
  if (path == Path::device) {
    return on_device::merge(request, a_count, a_term, b_count, b_term, order_term, out_term);
  }
  on_host::Mappings mapped;
  on_host::merge(path, {0, a_count, 0, b_count}, mapped(a), mapped(b), order, mapped(out));
}

}  // namespace bolt::cl::detail::engines
