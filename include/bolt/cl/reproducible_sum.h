// reproducible_sum.
#pragma once

#include <cmath>
#include <type_traits>

#include "bolt/cl/detail/engines/exact_sum.h"

namespace bolt::cl::detail::algorithms {

/// The exact sum of `half`s, `float`s or `double`s, rounded once. So it has the same bits for any
/// order of the items, device and run mode.
BOLT_DETAIL_ALGORITHM_IF((Iterator In, Number T = ItemOf<In>),
                         (ExactlySummable<BuiltIn<T>>),
                         T, reproducible_sum, (In, first, last)) {
  const Index count = detail::length(request, first, last);
  Result<T> sum(request, T());
  auto total = engines::sum_exactly(request, count,
                                    detail::converted<BuiltIn<T>>(detail::source(first, count)));
  const auto nearest = total.rounded();
  if constexpr (std::is_class_v<T>) {
    // Two floats hold any sum that a half can come near, so it too is rounded only once.
    auto taken_away = detail::constant(-nearest);
    total.add(taken_away, 0, 1);
    if (std::isfinite(nearest)) return sum.set(double{nearest} + total.rounded());
  }
  return sum.set(nearest);
}

}  // namespace bolt::cl::detail::algorithms
