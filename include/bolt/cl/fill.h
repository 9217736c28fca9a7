// fill and fill_n.
#pragma once

#include "bolt/cl/detail/accessors/assigned.h"
#include "bolt/cl/detail/engines/copy.h"

namespace bolt::cl::detail::algorithms {

/// Assigns `value` to `n` items and returns their end.
template <OutputIterator Out, Count Size, ValueForOutput<Out> T>
Out fill_n(const Request& request, Out first, Size n, const T& value) {
  using Item = AssignedAs<Out, T>;
  const Index count = detail::length(n);
  engines::copy(request, count, detail::constant(static_cast<Item>(value)),
                detail::sink<Item>(first, count));
  return first + count;
}

template <OutputIterator Out, ValueForOutput<Out> T>
void fill(const Request& request, Out first, Out last, const T& value) {
  algorithms::fill_n(request, first, detail::length(request, first, last), value);
}

}  // namespace bolt::cl::detail::algorithms

BOLT_DETAIL_PUBLISH(fill_n)
BOLT_DETAIL_PUBLISH(fill)
