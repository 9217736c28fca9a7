// is_sorted, is_heap, their `_until` forms and is_partitioned. Each stops at the first item that is
// out of place. NaNs are ordered as by `sort`.
#pragma once

#include "bolt/cl/detail/accessors/adjacent.h"
#include "bolt/cl/detail/accessors/order.h"
#include "bolt/cl/detail/engines/find.h"

namespace bolt::cl::detail::algorithms {

template <Iterator In, class Less>
auto descents(In first, Index count, Less comp) {
  using T = ItemOf<In>;
  return detail::neighbours(
      detail::source(first, count, Reach::anywhere),
      detail::make_accessor<accessors::Opposite, T>(detail::order_of<T>(comp)), true);
}

BOLT_DETAIL_ALGORITHM((Iterator In, Relation<ItemOf<In>> Less = less<ItemOf<In>>),
                      In, is_sorted_until, (In, first, last), (Less, comp, {})) {
  const Index count = detail::length(request, first, last);
  return first + engines::find(request, count, algorithms::descents(first, count, comp),
                               engines::hit_position(count));
}

BOLT_DETAIL_ALGORITHM((Iterator In, Relation<ItemOf<In>> Less = less<ItemOf<In>>),
                      bool, is_sorted, (In, first, last), (Less, comp, {})) {
  const Index count = detail::length(request, first, last);
  return engines::find(request, count, algorithms::descents(first, count, comp),
                       engines::verdict(false));
}

template <Iterator In, class Less>
auto heap_faults(In first, Index count, Less comp) {
  return detail::make_accessor<accessors::AboveParent, bool>(
      detail::source(first, count, Reach::anywhere), detail::order_of<ItemOf<In>>(comp));
}

BOLT_DETAIL_ALGORITHM((Iterator In, Relation<ItemOf<In>> Less = less<ItemOf<In>>),
                      In, is_heap_until, (In, first, last), (Less, comp, {})) {
  const Index count = detail::length(request, first, last);
  return first + engines::find(request, count, algorithms::heap_faults(first, count, comp),
                               engines::hit_position(count));
}

BOLT_DETAIL_ALGORITHM((Iterator In, Relation<ItemOf<In>> Less = less<ItemOf<In>>),
                      bool, is_heap, (In, first, last), (Less, comp, {})) {
  const Index count = detail::length(request, first, last);
  return engines::find(request, count, algorithms::heap_faults(first, count, comp),
                       engines::verdict(false));
}

/// Whether the items that satisfy `pred` all come before the others.
BOLT_DETAIL_ALGORITHM((Iterator In, Predicate<ItemOf<In>> Pred),
                      bool, is_partitioned, (In, first, last)(Pred, pred)) {
  const Index count = detail::length(request, first, last);
  const auto flags = detail::make_accessor<accessors::Transformed, bool>(
      pred, detail::source(first, count, Reach::anywhere));
  return engines::find(request, count, detail::neighbours(flags, less<bool>(), true),
                       engines::verdict(false));
}

}  // namespace bolt::cl::detail::algorithms
