// The engine of the set operations.
#pragma once

#include "bolt/cl/detail/engines/base.h"
#include "bolt/cl/detail/host/sets.h"

namespace bolt::cl::detail::on_device {
void combine_sets(const Request& request, const accessors::SetPlan& plan, Term& a, Term& b,
                  Term& less, Term& out, Term& found);
}  // namespace bolt::cl::detail::on_device

namespace bolt::cl::detail::engines {

/// `a` and `b` give items of one type, and are not both empty. Item 0 of `found` is set to how many
/// items the operation gives. `out` may be `Nothing`.
template <class A, class B, class Order, class Out, class Found>
void combine_sets(const Request& request, const accessors::SetPlan& plan, const A& a, const B& b,
                  const Order& order, const Out& out, Found found) {
  Term a_term = detail::describe(a);
  Term b_term = detail::describe(b);
  Term order_term = detail::describe(order);
  Term out_term = detail::describe(out);
  detail::move_values_as_bytes<A, B, Out>(a_term, b_term, out_term);
  const Path path =
      dispatch(request, Work::scanning, plan.a_count + plan.b_count,
               {&a_term, &b_term, &order_term, &out_term}, [&](Sizes sized) {
                 Term found_term = detail::describe(found);
                 on_device::combine_sets(
                     request, {sized(plan.a_count), sized(plan.b_count), plan.room, plan.rule},
                     a_term, b_term, order_term, out_term, found_term);
               });
  if (path == Path::device) return;
  on_host::Mappings mapped;
  found.store(0, on_host::combine_sets(path, plan, mapped(a), mapped(b), order, mapped(out)));
}

}  // namespace bolt::cl::detail::engines
