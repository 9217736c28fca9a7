// What gather and scatter do first when asserts are on.
#pragma once

#include "bolt/cl/detail/engines/reduce.h"
#include "bolt/cl/detail/shared/checked_indices.h"

namespace bolt::cl::detail {

/// The positions at which `accessor` may be used. A host range is taken to start at its iterator,
/// and has no known end.
accessors::ValidIndices valid_indices(const Term& accessor);

/// Throws `assertion_error` if asserts are on and `permuted` has a wrong index where `mask` holds.
/// It is a pass of its own, so that neither a transfer nor a write has yet used the indices.
template <class Permuted, class Mask = accessors::Constant<bool, bool>>
void check_indices(const Request& request, Index count, const Permuted& permuted,
                   const Mask& mask = {true}) {
  if (!logging::is_on()) return;
  const accessors::ValidIndices valid = valid_indices(detail::describe(permuted.items));
  engines::fold(
      request.waiting(), count,
      detail::make_accessor<accessors::CheckedIndices, int>(permuted.indices, mask, valid), 0,
      bit_or<int>());
  Observation::current()->finish();
}

}  // namespace bolt::cl::detail
