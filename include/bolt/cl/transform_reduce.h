// transform_reduce.
#pragma once

#include "bolt/cl/inner_product.h"
#include "bolt/cl/reduce.h"
#include "bolt/cl/transform.h"

namespace bolt::cl::detail::algorithms {

/// `reduce` over `transform_op(first[i])`, in one pass.
BOLT_DETAIL_ALGORITHM((Iterator In, Functor<ItemOf<In>> TransformOp, class T, OperatorOn<T> Op),
                      T, transform_reduce, (In, first, last)(TransformOp, transform_op)(T, init)
                      (Op, op)) {
  const Index count = detail::length(request, first, last);
  return engines::fold(request, count,
                       detail::transformed(transform_op, detail::source(first, count)), init, op);
}

template <class F, class T, class Op, class Item>
concept InBoltsReduceOrder = Functor<F, Item> && OperatorOn<Op, T>;

/// The standard's order. Bolt's wins if the arguments fit both.
BOLT_DETAIL_NEXT_FORM_IF((Iterator In, class T, class Op, class TransformOp),
                         ((!InBoltsReduceOrder<T, Op, TransformOp, ItemOf<In>>) &&
                          OperatorOn<Op, T> && Functor<TransformOp, ItemOf<In>>),
                         T, transform_reduce, (In, first, last)(T, init)(Op, op)
                         (TransformOp, transform_op)) {
  return algorithms::transform_reduce_body(request, first, last, transform_op, init, op);
}

/// `inner_product`.
BOLT_DETAIL_NEXT_FORM((Iterator Left, Iterator Right, ValueFor<ItemOf<Left>> T, OperatorOn<T> Op,
                       Functor<ItemOf<Left>, ItemOf<Right>> Combine = ProductOf<Left, Right>),
                      T, transform_reduce, (Left, first, last)(Right, second)(T, init)(Op, op),
                      (Combine, combine, {})) {
  return algorithms::inner_product_body(request, first, last, second, init, op, combine);
}

BOLT_DETAIL_NEXT_FORM(
    (Iterator Left, Iterator Right, ValueFor<ItemOf<Left>> T,
     class Product = ResultOf<ProductOf<Left, Right>, ItemOf<Left>, ItemOf<Right>>,
     OperatorOn<T> Op = Adding<T, Product>),
    T, transform_reduce, (Left, first, last)(Right, second)(T, init)) {
  return algorithms::inner_product_body(request, first, last, second, init, Op());
}

}  // namespace bolt::cl::detail::algorithms

namespace bolt::cl {
BOLT_DETAIL_OVER_STD(transform_reduce, (Right, second)(T, init))
BOLT_DETAIL_OVER_STD(transform_reduce, (Right, second)(T, init)(Op, op)(Combine, combine))
BOLT_DETAIL_OVER_STD(transform_reduce, (T, init)(Op, op)(TransformOp, transform_op))
}  // namespace bolt::cl
