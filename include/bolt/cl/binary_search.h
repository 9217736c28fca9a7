// binary_search.
#pragma once

#include "bolt/cl/detail/engines/search.h"

namespace bolt::cl::detail::algorithms {

/// Numbers compare as in the standard. A value of any other type becomes an item, as in Bolt 1.x.
template <class Item>
using SearchOrder = std::conditional_t<std::is_arithmetic_v<Item>, std::less<>, less<Item>>;

/// Whether the sorted range holds an item equivalent to `value`. NaNs are ordered as by `sort`.
template <Iterator In, class T, Predicate<ItemOf<In>, T> Less = SearchOrder<ItemOf<In>>>
bool binary_search(const Request& request, In first, In last, T value, Less comp = {}) {
  const Index count = detail::length(request, first, last);
  return detail::result(request, engines::search(request, count, detail::source(first, count),
                                                 value, detail::order_of<ItemOf<In>>(comp)));
}

}  // namespace bolt::cl::detail::algorithms

BOLT_DETAIL_PUBLISH(binary_search)
