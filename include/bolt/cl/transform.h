// transform, over one input or two.
#pragma once

#include "bolt/cl/detail/engines/copy.h"

namespace bolt::cl::detail::algorithms {

/// `out[i] = op(first[i])`, in no particular order. Returns the output's end. May run in place.
template <Iterator In, OutputIterator Out, Functor<ItemOf<In>> Op>
Out transform(const Request& request, In first, In last, Out out, Op op) {
  const Index count = detail::length(request, first, last);
  engines::copy(request, count, detail::transformed(op, detail::source(first, count)),
                detail::sink<ResultOf<Op, ItemOf<In>>>(out, count));
  return out + count;
}

/// `out[i] = op(first[i], second[i])`, likewise.
template <Iterator Left, Iterator Right, OutputIterator Out,
          Functor<ItemOf<Left>, ItemOf<Right>> Op>
Out transform(const Request& request, Left first, Left last, Right second, Out out, Op op) {
  const Index count = detail::length(request, first, last);
  engines::copy(request, count,
                detail::combined(op, detail::source(first, count), detail::source(second, count)),
                detail::sink<ResultOf<Op, ItemOf<Left>, ItemOf<Right>>>(out, count));
  return out + count;
}

}  // namespace bolt::cl::detail::algorithms

BOLT_DETAIL_PUBLISH(transform)
