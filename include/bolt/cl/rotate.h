// rotate and rotate_copy.
#pragma once

#include "bolt/cl/detail/engines/copy.h"
#include "bolt/cl/detail/shared/elements.h"

namespace bolt::cl::detail::algorithms {

/// Brings `middle` to the front, and returns where the first item went.
BOLT_DETAIL_ALGORITHM((OutputIterator It),
                      It, rotate, (It, first, middle, last)) {
  const Index count = detail::length(request, first, last);
  const Index shift = detail::position_in(request, first, middle, count);
  if (shift > 0 && shift < count) {
    engines::rearrange(request, count, detail::in_place(first, count),
                       detail::make_accessor<accessors::Rotation, Index>(shift, count));
  }
  return last - shift;
}

/// Returns the output's end.
BOLT_DETAIL_ALGORITHM((Iterator In, OutputFor<ItemOf<In>> Out),
                      Out, rotate_copy, (In, first, middle, last)(Out, out)) {
  const Index count = detail::length(request, first, last);
  const Index shift = detail::position_in(request, first, middle, count);
  engines::copy(request, count,
                detail::looked_up(detail::source(first, count, Reach::anywhere),
                                  detail::make_accessor<accessors::Rotation, Index>(shift, count)),
                detail::sink<ItemOf<In>>(out, count));
  return out + count;
}

}  // namespace bolt::cl::detail::algorithms
