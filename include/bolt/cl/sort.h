// sort and stable_sort.
#pragma once

#include "bolt/cl/copy.h"
#include "bolt/cl/detail/engines/sort.h"

namespace bolt::cl::detail::algorithms {

/// Sorts in place, keeping equivalent items in their order. Under `less` or `greater`, -0 equals +0
/// and NaNs go last. A comparator that is no strict weak order leaves the items in some order.
BOLT_DETAIL_ALGORITHM((OutputIterator It, Relation<ItemOf<It>> Less = less<ItemOf<It>>),
                      void, stable_sort, (It, first, last), (Less, comp, {})) {
  engines::sort(request, detail::length(request, first, last), first, accessors::Nothing(), comp);
}

/// The same, with no promise about equivalent items.
BOLT_DETAIL_ALGORITHM((OutputIterator It, Relation<ItemOf<It>> Less = less<ItemOf<It>>),
                      void, sort, (It, first, last), (Less, comp, {})) {
  algorithms::stable_sort_body(request, first, last, comp);
}

}  // namespace bolt::cl::detail::algorithms
