// nth_element, partial_sort and partial_sort_copy. NaNs are ordered as by `sort`.
#pragma once

#include <algorithm>

#include "bolt/cl/detail/engines/least.h"

namespace bolt::cl::detail::algorithms {

/// Puts at `nth` the item that a sort would, with no greater item before it and no lesser after.
template <OutputIterator It, Relation<ItemOf<It>> Less = less<ItemOf<It>>>
void nth_element(const Request& request, It first, It nth, It last, Less comp = {}) {
  const Index count = detail::length(request, first, last);
  engines::select_least(request, count, first, detail::position_in(request, first, nth, count),
                        false, comp);
}

/// Puts the least items before `middle`, in order.
template <OutputIterator It, Relation<ItemOf<It>> Less = less<ItemOf<It>>>
void partial_sort(const Request& request, It first, It middle, It last, Less comp = {}) {
  const Index count = detail::length(request, first, last);
  engines::select_least(request, count, first, detail::position_in(request, first, middle, count),
                        true, comp);
}

/// Copies as many of the least items as fit the output, in order, and returns their end.
template <Iterator In, OutputFor<ItemOf<In>> Out, Relation<ItemOf<In>> Less = less<ItemOf<In>>>
Out partial_sort_copy(const Request& request, In first, In last, Out out, Out out_last,
                      Less comp = {}) {
  const Index count = detail::length(request, first, last);
  const Index least = std::min(count, detail::length(request, out, out_last));
  engines::copy_least(request, count, detail::source(first, count, Reach::anywhere), least,
                      detail::sink<ItemOf<In>>(out, least), comp);
  return out + least;
}

}  // namespace bolt::cl::detail::algorithms

BOLT_DETAIL_PUBLISH(nth_element)
BOLT_DETAIL_PUBLISH(partial_sort)
BOLT_DETAIL_PUBLISH(partial_sort_copy)
