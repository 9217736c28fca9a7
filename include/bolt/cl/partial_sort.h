// nth_element, partial_sort and partial_sort_copy. NaNs are ordered as by `sort`.
#pragma once

#include <algorithm>
#include <type_traits>

#include "bolt/cl/detail/engines/top_k.h"

namespace bolt::cl::detail::algorithms {

/// Puts at `nth` the item that a sort would, with no greater item before it and no lesser after.
BOLT_DETAIL_ALGORITHM((OutputIterator It, Relation<ItemOf<It>> Less = less<ItemOf<It>>),
                      void, nth_element, (It, first, nth, last), (Less, comp, {})) {
  const Index count = detail::length(request, first, last);
  engines::top_k(request, count, first, detail::position_in(request, first, nth, count), false,
                 comp);
}

/// Puts the least items before `middle`, in order.
BOLT_DETAIL_ALGORITHM((OutputIterator It, Relation<ItemOf<It>> Less = less<ItemOf<It>>),
                      void, partial_sort, (It, first, middle, last), (Less, comp, {})) {
  const Index count = detail::length(request, first, last);
  engines::top_k(request, count, first, detail::position_in(request, first, middle, count), true,
                 comp);
}

/// Copies as many of the least items as fit the output, in order, and returns their end.
BOLT_DETAIL_ALGORITHM(
    (Iterator In, OutputFor<ItemOf<In>> Out, Relation<ItemOf<In>> Less = less<ItemOf<In>>),
    Out, partial_sort_copy, (In, first, last)(Out, out, out_last), (Less, comp, {})) {
  const Index count = detail::length(request, first, last);
  const Index k = std::min(count, detail::length(request, out, out_last));
  // The items of a map can be sorted only in the output's type.
  using Item = std::conditional_t<std::is_move_assignable_v<ItemOf<In>>, ItemOf<In>, ItemOf<Out>>;
  engines::copy_top_k(request, count,
                      detail::converted<Item>(detail::source(first, count, Reach::anywhere)), k,
                      detail::sink<Item>(out, k), comp);
  return out + k;
}

}  // namespace bolt::cl::detail::algorithms
