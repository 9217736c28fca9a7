// The inputs of the merges and the set operations, whose two sides must give items of one type.
#pragma once

#include "bolt/cl/detail/linking.h"
#include "bolt/cl/detail/order.h"

namespace bolt::cl::detail {

template <class T, Iterator In>
auto sorted_items(In first, Index count) {
  return detail::converted<T>(detail::source(first, count, Reach::anywhere));
}

template <class Key, class Value, Iterator Keys, Iterator Values>
auto sorted_pairs(Keys keys, Values values, Index count) {
  return detail::linked(detail::sorted_items<Key>(keys, count),
                        detail::sorted_items<Value>(values, count));
}

template <class Key, class Less>
auto order_of_keys(Less less) {
  return detail::make_view<views::OnHeads, bool>(detail::order_of<Key>(less));
}

}  // namespace bolt::cl::detail
