// partition, stable_partition and their copying forms. With a stencil, `pred` tests `stencil[i]`.
#pragma once

#include <utility>

#include "bolt/cl/detail/engines/select.h"

namespace bolt::cl::detail::algorithms {

/// Brings the items that satisfy `pred` before the others, and returns their end.
template <OutputIterator It, Predicate<ItemOf<It>> Pred>
It partition(const Request& request, It first, It last, Pred pred) {
  const Index count = detail::length(request, first, last);
  const auto items = detail::in_place(first, count, Reach::anywhere);
  return first + engines::select_in_place<Rejects::follow>(request, count,
                                                           engines::satisfying(items, pred, true));
}

template <OutputIterator It, Iterator Stencil, Predicate<ItemOf<Stencil>> Pred>
It partition(const Request& request, It first, It last, Stencil stencil, Pred pred) {
  const Index count = detail::length(request, first, last);
  const auto items = detail::in_place(first, count, Reach::anywhere);
  return first + engines::select_in_place<Rejects::follow>(
                     request, count, engines::stenciled(items, stencil, count, pred, true));
}

/// The same, keeping both kinds in order.
template <OutputIterator It, Predicate<ItemOf<It>> Pred>
It stable_partition(const Request& request, It first, It last, Pred pred) {
  const Index count = detail::length(request, first, last);
  const auto items = detail::in_place(first, count, Reach::anywhere);
  return first + engines::select_in_place<Rejects::follow_in_order>(
                     request, count, engines::satisfying(items, pred, true));
}

template <OutputIterator It, Iterator Stencil, Predicate<ItemOf<Stencil>> Pred>
It stable_partition(const Request& request, It first, It last, Stencil stencil, Pred pred) {
  const Index count = detail::length(request, first, last);
  const auto items = detail::in_place(first, count, Reach::anywhere);
  return first + engines::select_in_place<Rejects::follow_in_order>(
                     request, count, engines::stenciled(items, stencil, count, pred, true));
}

/// Copies each kind, in order, to an output of its own, and returns their ends.
template <Iterator In, OutputFor<ItemOf<In>> True, OutputFor<ItemOf<In>> False,
          Predicate<ItemOf<In>> Pred>
std::pair<True, False> partition_copy(const Request& request, In first, In last, True out_true,
                                      False out_false, Pred pred) {
  const Index count = detail::length(request, first, last);
  const auto [kept, rejected] =
      engines::select(request, count, engines::satisfying(detail::source(first, count), pred, true),
                      std::tuple(out_true), std::tuple(out_false));
  return {out_true + kept, out_false + rejected};
}

template <Iterator In, Iterator Stencil, OutputFor<ItemOf<In>> True, OutputFor<ItemOf<In>> False,
          Predicate<ItemOf<Stencil>> Pred>
std::pair<True, False> partition_copy(const Request& request, In first, In last, Stencil stencil,
                                      True out_true, False out_false, Pred pred) {
  const Index count = detail::length(request, first, last);
  const auto [kept, rejected] = engines::select(
      request, count, engines::stenciled(detail::source(first, count), stencil, count, pred, true),
      std::tuple(out_true), std::tuple(out_false));
  return {out_true + kept, out_false + rejected};
}

/// Thrust's name for it.
template <class... Arguments>
auto stable_partition_copy(const Request& request, Arguments... arguments)
    -> decltype(algorithms::partition_copy(request, arguments...)) {
  return algorithms::partition_copy(request, arguments...);
}

}  // namespace bolt::cl::detail::algorithms

BOLT_DETAIL_PUBLISH(partition)
BOLT_DETAIL_PUBLISH(stable_partition)
BOLT_DETAIL_PUBLISH(partition_copy)
BOLT_DETAIL_PUBLISH(stable_partition_copy)
