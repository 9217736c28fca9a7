// inner_join and inner_join_size, of sorted ranges. NaNs are ordered as by `sort`.
#pragma once

#include <cstddef>
#include <functional>
#include <tuple>

#include "bolt/cl/detail/accessors/order.h"
#include "bolt/cl/detail/engines/spread.h"

namespace bolt::cl::detail::algorithms {

template <Iterator A, Iterator B, class Less, OutputIterator... Outs>
Index join_ranges(const Request& request, A a, A a_last, B b, B b_last, Less comp, Outs... outs) {
  const Index a_count = detail::length(request, a, a_last);
  const Index b_count = detail::length(request, b, b_last);
  using Key = std::conditional_t<is_floating<ItemOf<A>>, ItemOf<A>, ItemOf<B>>;
  return engines::join(request, a_count, detail::source(a, a_count, Reach::anywhere), b_count,
                       detail::source(b, b_count, Reach::anywhere), detail::order_of<Key>(comp),
                       std::make_tuple(detail::taking<Index>(outs)...));
}

/// Writes the positions of each item of `a` and each equivalent item of `b`, in the order of `a`
/// and then of `b`. Returns the outputs' ends.
BOLT_DETAIL_ALGORITHM((Iterator A, Iterator B, OutputFor<Index> AOut, OutputFor<Index> BOut,
                       Comparison<ItemOf<A>, ItemOf<B>> Less = std::less<>),
                      (pair<AOut, BOut>), inner_join, (A, a, a_last)(B, b, b_last)
                      (AOut, a_positions)(BOut, b_positions), (Less, comp, {})) {
  const Index pairs =
      algorithms::join_ranges(request, a, a_last, b, b_last, comp, a_positions, b_positions);
  return {a_positions + pairs, b_positions + pairs};
}

/// How many pairs `inner_join` would write.
BOLT_DETAIL_ALGORITHM((Iterator A, Iterator B, Comparison<ItemOf<A>, ItemOf<B>> Less = std::less<>),
                      std::ptrdiff_t, inner_join_size, (A, a, a_last)(B, b, b_last),
                      (Less, comp, {})) {
  return algorithms::join_ranges(request, a, a_last, b, b_last, comp);
}

}  // namespace bolt::cl::detail::algorithms
