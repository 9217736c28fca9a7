// count and count_if.
#pragma once

#include "bolt/cl/detail/engines/reduce.h"

namespace bolt::cl::detail::algorithms {

/// How many items satisfy `pred`.
BOLT_DETAIL_ALGORITHM((Iterator In, Predicate<ItemOf<In>> Pred),
                      std::ptrdiff_t, count_if, (In, first, last)(Pred, pred)) {
  const Index count = detail::length(request, first, last);
  return engines::fold(request, count, detail::tested(pred, first, count), Index{0}, plus<Index>());
}

/// How many items satisfy `item == value`.
BOLT_DETAIL_ALGORITHM((Iterator In, class T),
                      std::ptrdiff_t, count, (In, first, last)(T, value)) {
  return algorithms::count_if_body(request, first, last, CountIfEqual<T>{value});
}

}  // namespace bolt::cl::detail::algorithms
