// transform_reduce.
#pragma once

#include "bolt/cl/inner_product.h"
#include "bolt/cl/reduce.h"
#include "bolt/cl/transform.h"

namespace bolt::cl::detail::algorithms {

/// `reduce` over `transform_op(first[i])`, in one pass.
template <Iterator In, Functor<ItemOf<In>> TransformOp, class T, OperatorOn<T> Op>
T transform_reduce(const Request& request, In first, In last, TransformOp transform_op, T init,
                   Op op) {
  const Index count = detail::length(request, first, last);
  return engines::fold(request, count,
                       detail::transformed(transform_op, detail::source(first, count)), init, op);
}

template <class F, class T, class Op, class Item>
concept InBoltsReduceOrder = Functor<F, Item> && OperatorOn<Op, T>;

/// The standard's order. Bolt's wins if the arguments fit both.
template <Iterator In, class T, class Op, class TransformOp>
  requires(!InBoltsReduceOrder<T, Op, TransformOp, ItemOf<In>>) && OperatorOn<Op, T> &&
          Functor<TransformOp, ItemOf<In>>
T transform_reduce(const Request& request, In first, In last, T init, Op op,
                   TransformOp transform_op) {
  return algorithms::transform_reduce(request, first, last, transform_op, init, op);
}

/// `inner_product`.
template <Iterator Left, Iterator Right, class... Rest>
auto transform_reduce(const Request& request, Left first, Left last, Right second, Rest... rest)
    -> decltype(algorithms::inner_product(request, first, last, second, rest...)) {
  return algorithms::inner_product(request, first, last, second, rest...);
}

}  // namespace bolt::cl::detail::algorithms

BOLT_DETAIL_PUBLISH_OVER_STD(transform_reduce)
