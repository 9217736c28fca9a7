// find, find_if, find_if_not, find_first_of and adjacent_find. Each returns `last` if it finds
// nothing, and stops early otherwise.
#pragma once

#include <functional>

#include "bolt/cl/detail/accessors/adjacent.h"
#include "bolt/cl/detail/engines/find.h"

namespace bolt::cl::detail::algorithms {

template <Iterator In, class Pred>
In find_where(const Request& request, In first, In last, Pred pred, bool wanted) {
  const auto find_in = [&](const Request& part, Index count) {
    return engines::find(part, count,
                         detail::tested(engines::expecting(pred, wanted), first, count),
                         engines::hit_position(count));
  };
  if constexpr (iterators::is_stand_in<In> && iterators::is_single_pass<In>) {
    // What follows the hit must stay in the stream.
    while (!first.is_at(last) && find_in(request.waiting(), 1) != 0) ++first;
    return first;
  } else {
    return first + find_in(request, detail::length(request, first, last));
  }
}

BOLT_DETAIL_ALGORITHM((Iterator In, Predicate<ItemOf<In>> Pred),
                      In, find_if, (In, first, last)(Pred, pred)) {
  return algorithms::find_where(request, first, last, pred, true);
}

BOLT_DETAIL_ALGORITHM((Iterator In, Predicate<ItemOf<In>> Pred),
                      In, find_if_not, (In, first, last)(Pred, pred)) {
  return algorithms::find_where(request, first, last, pred, false);
}

BOLT_DETAIL_ALGORITHM((Iterator In, ComparableTo<ItemOf<In>> T),
                      In, find, (In, first, last)(T, value)) {
  return algorithms::find_if_body(request, first, last, detail::is_equal_to(value));
}

/// The first item that equals any of the second range.
BOLT_DETAIL_ALGORITHM(
    (Iterator In, Iterator Wanted, Predicate<ItemOf<In>, ItemOf<Wanted>> Equal = std::equal_to<>),
    In, find_first_of, (In, first, last)(Wanted, wanted, wanted_last), (Equal, equal, {})) {
  const Index count = detail::length(request, wanted, wanted_last);
  return algorithms::find_if_body(
      request, first, last,
      detail::make_accessor<accessors::Among, bool>(detail::source(wanted, count, Reach::anywhere),
                                                    count, equal));
}

/// The first item that equals the next.
BOLT_DETAIL_ALGORITHM((Iterator In, Relation<ItemOf<In>> Equal = std::equal_to<>),
                      In, adjacent_find, (In, first, last), (Equal, equal, {})) {
  const Index count = detail::length(request, first, last);
  const auto repeats =
      detail::neighbours(detail::source(first, count, Reach::anywhere), equal, true);
  return first + engines::find(request, count, repeats, engines::hit_position(count, -1));
}

}  // namespace bolt::cl::detail::algorithms
