// partition, stable_partition and their copying forms. With a stencil, `pred` tests `stencil[i]`.
#pragma once

#include <utility>

#include "bolt/cl/detail/engines/select.h"

namespace bolt::cl::detail::algorithms {

/// Brings the items that satisfy `pred` before the others, and returns their end.
BOLT_DETAIL_ALGORITHM((OutputIterator It, Predicate<ItemOf<It>> Pred),
                      It, partition, (It, first, last)(Pred, pred)) {
  const Index count = detail::length(request, first, last);
  const auto items = detail::in_place(first, count, Reach::anywhere);
  return first + engines::select_in_place<Rejects::follow>(request, count,
                                                           engines::satisfying(items, pred, true));
}

BOLT_DETAIL_NEXT_FORM((OutputIterator It, Iterator Stencil, Predicate<ItemOf<Stencil>> Pred),
                      It, partition, (It, first, last)(Stencil, stencil)(Pred, pred)) {
  const Index count = detail::length(request, first, last);
  const auto items = detail::in_place(first, count, Reach::anywhere);
  return first + engines::select_in_place<Rejects::follow>(
                     request, count, engines::stenciled(items, stencil, count, pred, true));
}

/// The same, keeping both kinds in order.
BOLT_DETAIL_ALGORITHM((OutputIterator It, Predicate<ItemOf<It>> Pred),
                      It, stable_partition, (It, first, last)(Pred, pred)) {
  const Index count = detail::length(request, first, last);
  const auto items = detail::in_place(first, count, Reach::anywhere);
  return first + engines::select_in_place<Rejects::follow_in_order>(
                     request, count, engines::satisfying(items, pred, true));
}

BOLT_DETAIL_NEXT_FORM((OutputIterator It, Iterator Stencil, Predicate<ItemOf<Stencil>> Pred),
                      It, stable_partition, (It, first, last)(Stencil, stencil)(Pred, pred)) {
  const Index count = detail::length(request, first, last);
  const auto items = detail::in_place(first, count, Reach::anywhere);
  return first + engines::select_in_place<Rejects::follow_in_order>(
                     request, count, engines::stenciled(items, stencil, count, pred, true));
}

/// Copies each kind, in order, to an output of its own, and returns their ends.
BOLT_DETAIL_ALGORITHM((Iterator In, OutputFor<ItemOf<In>> True, OutputFor<ItemOf<In>> False,
                       Predicate<ItemOf<In>> Pred),
                      (std::pair<True, False>), partition_copy, (In, first, last)(True, out_true)
                      (False, out_false)(Pred, pred)) {
  const Index count = detail::length(request, first, last);
  const auto [kept, rejected] =
      engines::select(request, count, engines::satisfying(detail::source(first, count), pred, true),
                      std::tuple(detail::taking<ItemOf<In>>(out_true)),
                      std::tuple(detail::taking<ItemOf<In>>(out_false)));
  return {out_true + kept, out_false + rejected};
}

BOLT_DETAIL_NEXT_FORM((Iterator In, Iterator Stencil, OutputFor<ItemOf<In>> True,
                       OutputFor<ItemOf<In>> False, Predicate<ItemOf<Stencil>> Pred),
                      (std::pair<True, False>), partition_copy, (In, first, last)(Stencil, stencil)
                      (True, out_true)(False, out_false)(Pred, pred)) {
  const Index count = detail::length(request, first, last);
  const auto [kept, rejected] = engines::select(
      request, count, engines::stenciled(detail::source(first, count), stencil, count, pred, true),
      std::tuple(detail::taking<ItemOf<In>>(out_true)),
      std::tuple(detail::taking<ItemOf<In>>(out_false)));
  return {out_true + kept, out_false + rejected};
}

/// Thrust's name for it.
BOLT_DETAIL_ALGORITHM((Iterator In, OutputFor<ItemOf<In>> True, OutputFor<ItemOf<In>> False,
                       Predicate<ItemOf<In>> Pred),
                      (std::pair<True, False>), stable_partition_copy, (In, first, last)
                      (True, out_true)(False, out_false)(Pred, pred)) {
  return algorithms::partition_copy_body(request, first, last, out_true, out_false, pred);
}

BOLT_DETAIL_NEXT_FORM((Iterator In, Iterator Stencil, OutputFor<ItemOf<In>> True,
                       OutputFor<ItemOf<In>> False, Predicate<ItemOf<Stencil>> Pred),
                      (std::pair<True, False>), stable_partition_copy, (In, first, last)
                      (Stencil, stencil)(True, out_true)(False, out_false)(Pred, pred)) {
  return algorithms::partition_copy_body(request, first, last, stencil, out_true, out_false, pred);
}

}  // namespace bolt::cl::detail::algorithms
