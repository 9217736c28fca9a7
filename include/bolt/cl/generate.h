// generate and generate_n.
#pragma once

#include "bolt/cl/detail/engines/copy.h"

namespace bolt::cl::detail::algorithms {

/// Assigns `generator()` to `n` items and returns their end. The host calls it in order. The
/// device takes none that keeps state, and there `get_global_id(0)` is the item's index.
BOLT_DETAIL_ALGORITHM((OutputIterator Out, Count Size, Functor Generator),
                      Out, generate_n, (Out, first)(Size, n)(Generator, generator)) {
  using T = ResultOf<Generator>;
  const Index count = detail::length(n);
  engines::copy(request, count, detail::make_accessor<accessors::Generated, T>(generator),
                detail::sink<T>(first, count), Work::generating);
  return first + count;
}

BOLT_DETAIL_ALGORITHM((OutputIterator Out, Functor Generator),
                      void, generate, (Out, first, last)(Generator, generator)) {
  algorithms::generate_n_body(request, first, detail::length(request, first, last), generator);
}

}  // namespace bolt::cl::detail::algorithms
