// reproducible_sum.
#pragma once

#include "bolt/cl/detail/engines/exact_sum.h"

namespace bolt::cl::detail::algorithms {

/// The exact sum of `float`s or `double`s, rounded once. So it has the same bits for any order of
/// the items, device and run mode.
BOLT_DETAIL_ALGORITHM((Iterator In, ExactlySummable T = ItemOf<In>),
                      T, reproducible_sum, (In, first, last)) {
  const Index count = detail::length(request, first, last);
  Result<T> sum(request, T());
  return sum.set(engines::sum_exactly(request, count, detail::source(first, count)).rounded());
}

}  // namespace bolt::cl::detail::algorithms
