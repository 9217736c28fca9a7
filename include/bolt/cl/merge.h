// merge, merge_by_key and inplace_merge.
#pragma once

#include "bolt/cl/detail/accessors/sorted_inputs.h"
#include "bolt/cl/detail/engines/merge.h"

namespace bolt::cl::detail::algorithms {

/// Merges sorted keys, each taking its value along, and returns both outputs' ends.
BOLT_DETAIL_ALGORITHM((Iterator A, Iterator B, Iterator AValues, Iterator BValues,
                       OutputForBoth<A, B> KeysOut,
                       OutputForBoth<AValues, BValues> ValuesOut,
                       MergeOrder<A, B> Less = LessFor<A, B>),
                      (pair<KeysOut, ValuesOut>), merge_by_key, (A, a_first, a_last)
                      (B, b_first, b_last)(AValues, a_values)(BValues, b_values)(KeysOut, keys_out)
                      (ValuesOut, values_out), (Less, comp, {})) {
  using Both = KeyedSides<Combining::merge, A, B, AValues, BValues, Less>;
  const Index a_count = detail::length(request, a_first, a_last);
  const Index b_count = detail::length(request, b_first, b_last);
  const Index count = a_count + b_count;
  const auto out = detail::linked(detail::sink<typename Both::Keys::Item>(keys_out, count),
                                  detail::sink<typename Both::Values::Item>(values_out, count));
  engines::merge(request, a_count, Both::a(a_first, a_values, a_count), b_count,
                 Both::b(b_first, b_values, b_count), Both::order(comp), Both::storing(out));
  return {keys_out + count, values_out + count};
}

/// Merges two sorted ranges, taking from the first on ties, and returns the output's end. NaNs are
/// ordered as by `sort`.
BOLT_DETAIL_ALGORITHM((Iterator A, Iterator B, OutputIterator Out,
                       MergeOrder<A, B> Less = LessFor<A, B>),
                      Out, merge, (A, a_first, a_last)(B, b_first, b_last)(Out, out),
                      (Less, comp, {})) {
  using Both = Sides<Combining::merge, A, B, Less>;
  const Index a_count = detail::length(request, a_first, a_last);
  const Index b_count = detail::length(request, b_first, b_last);
  engines::merge(request, a_count, Both::a(a_first, a_count), b_count, Both::b(b_first, b_count),
                 Both::order(comp),
                 Both::storing(detail::sink<typename Both::Item>(out, a_count + b_count)));
  return out + (a_count + b_count);
}

/// Merges the sorted ranges before and from `middle`, likewise.
BOLT_DETAIL_ALGORITHM((OutputIterator It, Relation<ItemOf<It>> Less = less<ItemOf<It>>),
                      void, inplace_merge, (It, first, middle, last), (Less, comp, {})) {
  const Index count = detail::length(request, first, last);
  engines::merge_in_place(request, count, detail::position_in(request, first, middle, count),
                          detail::in_place(first, count), detail::order_of<ItemOf<It>>(comp));
}

}  // namespace bolt::cl::detail::algorithms
