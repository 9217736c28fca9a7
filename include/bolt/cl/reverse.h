// reverse and reverse_copy.
#pragma once

#include "bolt/cl/detail/engines/copy.h"

namespace bolt::cl::detail::algorithms {

BOLT_DETAIL_ALGORITHM((OutputIterator It),
                      void, reverse, (It, first, last)) {
  const Index half = detail::length(request, first, last) / 2;
  engines::exchange(request, half, detail::in_place(first, half),
                    detail::reversed(detail::in_place(last - half, half, Reach::anywhere), half));
}

/// Returns the output's end.
BOLT_DETAIL_ALGORITHM((Iterator In, OutputFor<ItemOf<In>> Out),
                      Out, reverse_copy, (In, first, last)(Out, out)) {
  const Index count = detail::length(request, first, last);
  engines::copy(request, count,
                detail::reversed(detail::source(first, count, Reach::anywhere), count),
                detail::sink<ItemOf<In>>(out, count));
  return out + count;
}

}  // namespace bolt::cl::detail::algorithms
