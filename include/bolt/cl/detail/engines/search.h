// The search engine.
#pragma once

#include <algorithm>

#include "bolt/cl/detail/engines/base.h"
#include "bolt/cl/detail/order.h"

namespace bolt::cl::detail::engines {

/// Whether the sorted `in` holds an item equivalent to `value`.
template <class In, class T, class Order>
bool search(const Request& request, Index count, const In& in, const T& value, Order order) {
  if (count == 0) return false;
  Term in_term = detail::describe(in);
  Term value_term = detail::describe(value);
  Term order_term = detail::describe(order);
  if (choose_path(request, Work::searching, count, {&in_term, &value_term, &order_term}) ==
      Path::device) {
    bool found = false;
    detail::expect_result(request, found);
    Term out_term = detail::describe(Items<bool*>{&found, {1, Access::write}});
    on_device::search(request, count, in_term, value_term, order_term, out_term);
    return found;
  }
  on_host::Mappings mapped;
  auto items = mapped(in);
  const counting_iterator<Index> positions(0);
  const Index bound = *std::partition_point(positions, positions + count,
                                            [&](Index i) { return order(items.load(i), value); });
  return bound < count && !order(value, items.load(bound));
}

}  // namespace bolt::cl::detail::engines
