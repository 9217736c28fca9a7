// reduce.
#pragma once

#include "bolt/cl/detail/engines/reduce.h"

namespace bolt::cl::detail::algorithms {

/// Folds `init` and the items together in the type of `init`. `op` must be associative and
/// commutative; it needs no identity. The same call gives the same bits every time.
BOLT_DETAIL_ALGORITHM((Iterator In, ValueFor<ItemOf<In>> T = ItemOf<In>,
                       OperatorOn<T> Op = Adding<T, ItemOf<In>>),
                      T, reduce, (In, first, last), (T, init, T()), (Op, op, {})) {
  const Index count = detail::length(request, first, last);
  return engines::fold(request, count, detail::source(first, count), init, op);
}

}  // namespace bolt::cl::detail::algorithms

namespace bolt::cl {
BOLT_DETAIL_OVER_STD(reduce, )
BOLT_DETAIL_OVER_STD(reduce, (T, init))
BOLT_DETAIL_OVER_STD(reduce, (T, init)(Op, op))
}  // namespace bolt::cl
