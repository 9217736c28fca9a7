// From a user's comparator to the accessor that the engines compare with.
#pragma once

#include <type_traits>

#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/detail/accessors/radix_key.h"
#include "bolt/cl/detail/shared/orders.h"

namespace bolt::cl::detail {

template <class Less, class... Types>
concept OrdersOneOf = ((Ascending<Less, Types> || Descending<Less, Types>) || ...);

/// `order` as it is, but with NaNs last if `Less` is `<` or `>` on floating-point items.
template <class T, class Less, class Order>
auto with_nans_last(Order order) {
  if constexpr (is_floating<T> && OrdersOneOf<Less, T, float, double>) {
    return detail::make_accessor<accessors::NansLast, bool>(order);
  } else {
    return order;
  }
}

template <class T, class Less>
auto order_of(Less less) {
  return detail::with_nans_last<T, Less>(detail::make_accessor<accessors::Order, bool>(less));
}

/// The other way round, except that NaNs stay last.
template <class T, class Less>
auto opposite_order_of(Less less) {
  return detail::with_nans_last<T, Less>(detail::make_accessor<accessors::Opposite, T>(
      detail::make_accessor<accessors::Order, bool>(less)));
}

}  // namespace bolt::cl::detail
