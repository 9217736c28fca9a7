// The merge engine.
#pragma once

#include "bolt/cl/detail/accessors/order.h"
#include "bolt/cl/detail/engines/base.h"
#include "bolt/cl/detail/host/merge.h"

namespace bolt::cl::detail::on_device {
void merge(const Request& request, Index a_count, Term& a, Index b_count, Term& b, Term& less,
           Term& out);
void merge_in_place(const Request& request, Index count, Index middle, Term& items, Term& less);
}  // namespace bolt::cl::detail::on_device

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
  detail::move_values_as_bytes<A, B, Out>(a_term, b_term, out_term);
  const Path path = dispatch(request, Work::streaming, a_count + b_count,
                             {&a_term, &b_term, &order_term, &out_term}, [&](Sizes sized) {
                               on_device::merge(request, sized(a_count), a_term, sized(b_count),
                                                b_term, order_term, out_term);
                             });
  if (path == Path::device) return;
  on_host::Mappings mapped;
  on_host::merge(path, {0, a_count, 0, b_count}, mapped(a), mapped(b), order, mapped(out));
}

/// Merges the first `middle` items with the rest.
template <class Accessor, class Order>
void merge_in_place(const Request& request, Index count, Index middle, const Accessor& items,
                    const Order& order) {
  if (middle == 0 || middle == count) return;
  Term item_term = detail::describe(items);
  Term order_term = detail::describe(order);
  const Path path = dispatch(
      request, Work::streaming_at_once, count, {&item_term, &order_term}, [&](Sizes sized) {
        on_device::merge_in_place(request, sized(count), sized.part(middle), item_term, order_term);
      });
  if (path == Path::device) return;
  on_host::Mappings mapped;
  on_host::merge_in_place(path, {0, middle, middle, count}, mapped(items), order);
}

}  // namespace bolt::cl::detail::engines
