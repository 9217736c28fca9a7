// all_of, any_of and none_of.
#pragma once

#include "bolt/cl/detail/engines/find.h"

namespace bolt::cl::detail::algorithms {

template <Iterator In, class Pred>
bool has_item_where(const Request& request, In first, In last, Pred pred, bool wanted, bool if_so) {
  const Index count = detail::length(request, first, last);
  return engines::find(request, count,
                       detail::tested(engines::expecting(pred, wanted), first, count),
                       engines::verdict(if_so));
}

BOLT_DETAIL_ALGORITHM((Iterator In, Predicate<ItemOf<In>> Pred),
                      bool, all_of, (In, first, last)(Pred, pred)) {
  return algorithms::has_item_where(request, first, last, pred, false, false);
}

BOLT_DETAIL_ALGORITHM((Iterator In, Predicate<ItemOf<In>> Pred),
                      bool, any_of, (In, first, last)(Pred, pred)) {
  return algorithms::has_item_where(request, first, last, pred, true, true);
}

BOLT_DETAIL_ALGORITHM((Iterator In, Predicate<ItemOf<In>> Pred),
                      bool, none_of, (In, first, last)(Pred, pred)) {
  return algorithms::has_item_where(request, first, last, pred, true, false);
}

}  // namespace bolt::cl::detail::algorithms
