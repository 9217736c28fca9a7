// inner_product.
#pragma once

#include "bolt/cl/reduce.h"
#include "bolt/cl/transform.h"

namespace bolt::cl::detail::algorithms {

/// The standard's `*`, unless the program has specialised `multiplies`, as Bolt 1.x let it.
template <class Left, class Right>
using ProductOf = std::conditional_t<Unspecialised<multiplies<ItemOf<Left>>> ||
                                         !std::is_same_v<ItemOf<Left>, ItemOf<Right>>,
                                     std::multiplies<>, multiplies<ItemOf<Left>>>;

/// `reduce` over `combine(first[i], second[i])`.
BOLT_DETAIL_ALGORITHM((Iterator Left, Iterator Right, ValueFor<ItemOf<Left>> T, OperatorOn<T> Op,
                       Functor<ItemOf<Left>, ItemOf<Right>> Combine = ProductOf<Left, Right>),
                      T, inner_product, (Left, first, last)(Right, second)(T, init)(Op, op),
                      (Combine, combine, {})) {
  const Index count = detail::length(request, first, last);
  return engines::fold(
      request, count,
      detail::combined(combine, detail::source(first, count), detail::source(second, count)), init,
      op);
}

BOLT_DETAIL_NEXT_FORM(
    (Iterator Left, Iterator Right, ValueFor<ItemOf<Left>> T,
     class Product = ResultOf<ProductOf<Left, Right>, ItemOf<Left>, ItemOf<Right>>,
     OperatorOn<T> Op = Adding<T, Product>),
    T, inner_product, (Left, first, last)(Right, second)(T, init)) {
  return algorithms::inner_product_body(request, first, last, second, init, Op());
}

}  // namespace bolt::cl::detail::algorithms
