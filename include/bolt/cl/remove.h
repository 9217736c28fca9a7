// remove, remove_if, remove_copy and remove_copy_if. Each keeps the other items in order, and
// returns their end.
#pragma once

#include "bolt/cl/copy.h"

namespace bolt::cl::detail::algorithms {

BOLT_DETAIL_ALGORITHM((OutputIterator It, Predicate<ItemOf<It>> Pred),
                      It, remove_if, (It, first, last)(Pred, pred)) {
  const Index count = detail::length(request, first, last);
  return first +
         engines::select_in_place<Rejects::dropped>(
             request, count,
             engines::satisfying(detail::in_place(first, count, Reach::anywhere), pred, false));
}

BOLT_DETAIL_NEXT_FORM((OutputIterator It, Iterator Stencil, Predicate<ItemOf<Stencil>> Pred),
                      It, remove_if, (It, first, last)(Stencil, stencil)(Pred, pred)) {
  const Index count = detail::length(request, first, last);
  return first + engines::select_in_place<Rejects::dropped>(
                     request, count,
                     engines::stenciled(detail::in_place(first, count, Reach::anywhere), stencil,
                                        count, pred, false));
}

BOLT_DETAIL_ALGORITHM((OutputIterator It, ComparableTo<ItemOf<It>> T),
                      It, remove, (It, first, last)(T, value)) {
  return algorithms::remove_if_body(request, first, last, detail::is_equal_to(value));
}

BOLT_DETAIL_ALGORITHM((Iterator In, OutputFor<ItemOf<In>> Out, Predicate<ItemOf<In>> Pred),
                      Out, remove_copy_if, (In, first, last)(Out, out)(Pred, pred)) {
  return algorithms::copy_where(request, first, last, out, pred, false);
}

BOLT_DETAIL_NEXT_FORM(
    (Iterator In, Iterator Stencil, OutputFor<ItemOf<In>> Out, Predicate<ItemOf<Stencil>> Pred),
    Out, remove_copy_if, (In, first, last)(Stencil, stencil)(Out, out)(Pred, pred)) {
  return algorithms::copy_where(request, first, last, stencil, out, pred, false);
}

BOLT_DETAIL_ALGORITHM((Iterator In, OutputFor<ItemOf<In>> Out, ComparableTo<ItemOf<In>> T),
                      Out, remove_copy, (In, first, last)(Out, out)(T, value)) {
  return algorithms::remove_copy_if_body(request, first, last, out, detail::is_equal_to(value));
}

}  // namespace bolt::cl::detail::algorithms
