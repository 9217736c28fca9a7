// min_element, max_element and minmax_element.
#pragma once

#include "bolt/cl/detail/accessors/order.h"
#include "bolt/cl/detail/engines/reduce.h"

namespace bolt::cl::detail::algorithms {

template <Iterator In, class Order>
In first_least(const Request& request, In first, In last, const Order& order) {
  using Located = accessors::Located<ItemOf<In>>;
  const Index count = detail::length(request, first, last);
  const auto items =
      detail::make_accessor<accessors::Enumerated, Located>(detail::source(first, count));
  return first + engines::reduce(request, count, items,
                                 detail::make_accessor<accessors::FirstLeast, Located>(order),
                                 accessors::Nothing(), Index{0});
}

/// The first least item, or `last` if there is none. Under `less` or `greater`, a number beats a
/// NaN.
BOLT_DETAIL_ALGORITHM((Iterator In, Relation<ItemOf<In>> Less = less<ItemOf<In>>),
                      In, min_element, (In, first, last), (Less, comp, {})) {
  return algorithms::first_least(request, first, last, detail::order_of<ItemOf<In>>(comp));
}

/// The first greatest item, likewise. `comp` is a "less" here too.
BOLT_DETAIL_ALGORITHM((Iterator In, Relation<ItemOf<In>> Less = less<ItemOf<In>>),
                      In, max_element, (In, first, last), (Less, comp, {})) {
  return algorithms::first_least(request, first, last, detail::opposite_order_of<ItemOf<In>>(comp));
}

/// The first least item and the last greatest, in one pass.
BOLT_DETAIL_ALGORITHM((Iterator In, Relation<ItemOf<In>> Less = less<ItemOf<In>>),
                      (std::pair<In, In>), minmax_element, (In, first, last), (Less, comp, {})) {
  using T = ItemOf<In>;
  using Extremes = accessors::Extremes<T>;
  const Index count = detail::length(request, first, last);
  const auto join = detail::make_accessor<accessors::JoinExtremes, Extremes>(
      detail::order_of<T>(comp), detail::opposite_order_of<T>(comp));
  const auto items =
      detail::make_accessor<accessors::LoneExtremes, Extremes>(detail::source(first, count));
  const auto found =
      engines::reduce(request, count, items, join, accessors::Nothing(), pair<Index, Index>());
  return {first + found.first, first + found.second};
}

}  // namespace bolt::cl::detail::algorithms
