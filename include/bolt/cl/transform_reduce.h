// transform_reduce.
#pragma once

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

}  // namespace bolt::cl::detail::algorithms

BOLT_DETAIL_PUBLISH_OVER_STD(transform_reduce)
