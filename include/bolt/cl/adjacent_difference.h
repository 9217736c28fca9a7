// adjacent_difference.
#pragma once

#include <functional>

#include "bolt/cl/detail/accessors/adjacent.h"
#include "bolt/cl/detail/accessors/assigned.h"
#include "bolt/cl/detail/engines/copy.h"

namespace bolt::cl::detail::algorithms {

/// `out[0] = first[0]`, and `out[i] = op(first[i], first[i - 1])`. Returns the output's end. May
/// run in place.
BOLT_DETAIL_ALGORITHM((Iterator In, OutputFor<ItemOf<In>> Out,
                       Functor<ItemOf<In>, ItemOf<In>> Op = std::minus<>),
                      Out, adjacent_difference, (In, first, last)(Out, out), (Op, op, {})) {
  using T = EitherAssignedAs<Out, ResultOf<Op, ItemOf<In>, ItemOf<In>>, ItemOf<In>>;
  const Index count = detail::length(request, first, last);
  engines::copy<engines::Direction::backward>(
      request, count,
      detail::adjacent(detail::source(first, count, Reach::anywhere),
                       detail::make_accessor<accessors::Difference, T>(op)),
      detail::sink<T>(out, count));
  return out + count;
}

}  // namespace bolt::cl::detail::algorithms
