// The inputs of the merges and the set operations, whose two sides must give items of one type.
#pragma once

#include "bolt/cl/detail/linking.h"
#include "bolt/cl/detail/order.h"
#include "bolt/cl/iterator/discard_iterator.h"

namespace bolt::cl::detail {

/// Numbers of two types, which their common type may not hold, on their way to a third.
template <class A, class B, class Out>
concept MixedNumbers =
    std::is_arithmetic_v<ItemOf<A>> && std::is_arithmetic_v<ItemOf<B>> &&
    !std::is_same_v<ItemOf<A>, ItemOf<B>> && std::is_arithmetic_v<ItemOf<Out>> && !WriteOnly<Out>;

/// The type in which the values of both sides travel.
template <class A, class B, class Out>
using CarriedItem = std::conditional_t<MixedNumbers<A, B, Out>, ItemOf<Out>, CommonItem<A, B>>;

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
