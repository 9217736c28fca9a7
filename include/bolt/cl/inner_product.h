// inner_product.
#pragma once

#include "bolt/cl/reduce.h"
#include "bolt/cl/transform.h"

namespace bolt::cl::detail::algorithms {

/// In the items' type, as in Bolt 1.x, unless that would convert those of the second range.
template <class Left, class Right>
using ProductOf = std::conditional_t<std::is_same_v<ItemOf<Left>, ItemOf<Right>>,
                                     multiplies<ItemOf<Left>>, std::multiplies<>>;

/// `reduce` over `combine(first[i], second[i])`, each converted to the type of `init`.
template <Iterator Left, Iterator Right, ValueFor<ItemOf<Left>> T, OperatorOn<T> Op = plus<T>,
          Functor<ItemOf<Left>, ItemOf<Right>> Combine = ProductOf<Left, Right>>
T inner_product(const Request& request, Left first, Left last, Right second, T init, Op op = {},
                Combine combine = {}) {
  const Index count = detail::length(request, first, last);
  return engines::fold(
      request, count,
      detail::combined(combine, detail::source(first, count), detail::source(second, count)), init,
      op);
}

}  // namespace bolt::cl::detail::algorithms

BOLT_DETAIL_PUBLISH(inner_product)
