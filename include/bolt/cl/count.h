// count and count_if.
#pragma once

#include "bolt/cl/detail/engines/reduce.h"

namespace bolt::cl::detail::algorithms {

/// How many items satisfy `pred`.
template <Iterator In, Predicate<ItemOf<In>> Pred>
std::ptrdiff_t count_if(const Request& request, In first, In last, Pred pred) {
  const Index count = detail::length(request, first, last);
  return engines::fold(request, count, detail::tested(pred, first, count), Index{0}, plus<Index>());
}

/// How many items satisfy `item == value`.
template <Iterator In, class T>
std::ptrdiff_t count(const Request& request, In first, In last, T value) {
  return algorithms::count_if(request, first, last, CountIfEqual<T>{value});
}

}  // namespace bolt::cl::detail::algorithms

BOLT_DETAIL_PUBLISH(count_if)
BOLT_DETAIL_PUBLISH(count)
