// copy and copy_n.
#pragma once

#include "bolt/cl/detail/engines/copy.h"

namespace bolt::cl::detail::algorithms {

/// Assigns `n` items to `out` and returns its end. The output may overlap the input to its left.
template <Iterator In, Count Size, OutputIterator Out>
Out copy_n(const Request& request, In first, Size n, Out out) {
  const Index count = detail::length(n);
  engines::copy(request, count, detail::source(first, count), detail::sink<ItemOf<In>>(out, count));
  return out + count;
}

template <Iterator In, OutputIterator Out>
Out copy(const Request& request, In first, In last, Out out) {
  return algorithms::copy_n(request, first, detail::length(request, first, last), out);
}

}  // namespace bolt::cl::detail::algorithms

BOLT_DETAIL_PUBLISH(copy_n)
BOLT_DETAIL_PUBLISH(copy)
