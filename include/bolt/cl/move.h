// move, swap_ranges, shift_left and shift_right.
#pragma once

#include "bolt/cl/detail/engines/copy.h"

namespace bolt::cl::detail::algorithms {

/// `copy`, except that items which own something give it up.
BOLT_DETAIL_ALGORITHM((Iterator In, OutputFor<ItemOf<In>> Out),
                      Out, move, (In, first, last)(Out, out)) {
  const Index count = detail::length(request, first, last);
  engines::copy(request, count, detail::moved(detail::source(first, count)),
                detail::sink<ItemOf<In>>(out, count), engines::work_of_copying<In, Out>);
  return out + count;
}

/// Exchanges the items of two ranges that do not overlap, and returns the second's end.
BOLT_DETAIL_ALGORITHM_IF((OutputIterator A, OutputIterator B),
                         (std::is_same_v<ItemOf<A>, ItemOf<B>>),
                         B, swap_ranges, (A, first, last)(B, second)) {
  const Index count = detail::length(request, first, last);
  engines::exchange(request, count, detail::in_place(first, count),
                    detail::in_place(second, count));
  return second + count;
}

template <engines::Direction Way, OutputIterator It>
void move_within(const Request& request, It from, It to, Index count) {
  if (from == to) return;
  engines::copy<Way>(request, count, detail::moved(detail::source(from, count, Reach::anywhere)),
                     detail::sink<ItemOf<It>>(to, count), Work::shifting);
}

/// Moves the items `n` places towards the front, and returns the end of those that remain.
BOLT_DETAIL_ALGORITHM((OutputIterator It, Count Size),
                      It, shift_left, (It, first, last)(Size, n)) {
  const Index count = detail::length(request, first, last);
  const Index shift = std::min(detail::length(n), count);
  algorithms::move_within<engines::Direction::forward>(request, first + shift, first,
                                                       count - shift);
  return last - shift;
}

/// Moves them towards the back, and returns the start of those that remain.
BOLT_DETAIL_ALGORITHM((OutputIterator It, Count Size),
                      It, shift_right, (It, first, last)(Size, n)) {
  const Index count = detail::length(request, first, last);
  const Index shift = std::min(detail::length(n), count);
  algorithms::move_within<engines::Direction::backward>(request, first, first + shift,
                                                        count - shift);
  return first + shift;
}

}  // namespace bolt::cl::detail::algorithms
