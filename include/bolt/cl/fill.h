// fill and fill_n.
#pragma once

#include "bolt/cl/detail/accessors/assigned.h"
#include "bolt/cl/detail/engines/copy.h"

namespace bolt::cl::detail::algorithms {

/// Assigns `value` to `n` items and returns their end.
BOLT_DETAIL_ALGORITHM((OutputIterator Out, Count Size, ValueForOutput<Out> T),
                      Out, fill_n, (Out, first)(Size, n)(T, value)) {
  using Item = AssignedAs<Out, T>;
  const Index count = detail::length(n);
  engines::copy(request, count, detail::constant(static_cast<Item>(value)),
                detail::sink<Item>(first, count));
  return first + count;
}

BOLT_DETAIL_ALGORITHM((OutputIterator Out, ValueForOutput<Out> T),
                      void, fill, (Out, first, last)(T, value)) {
  algorithms::fill_n_body(request, first, detail::length(request, first, last), value);
}

}  // namespace bolt::cl::detail::algorithms
