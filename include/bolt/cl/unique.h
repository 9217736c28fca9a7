// unique, unique_copy, unique_count and the by-key forms. Each keeps the first item of each run,
// and returns the end of those. An item continues a run if `equal(previous item, item)`.
#pragma once

#include "bolt/cl/detail/accessors/adjacent.h"
#include "bolt/cl/detail/engines/reduce.h"
#include "bolt/cl/detail/engines/select.h"

namespace bolt::cl::detail::algorithms {

BOLT_DETAIL_ALGORITHM((OutputIterator It, Relation<ItemOf<It>> Equal = equal_to<ItemOf<It>>),
                      It, unique, (It, first, last), (Equal, equal, {})) {
  const Index count = detail::length(request, first, last);
  return first + engines::select_in_place<Rejects::dropped>(
                     request, count,
                     engines::run_heads(detail::in_place(first, count, Reach::anywhere), equal));
}

BOLT_DETAIL_ALGORITHM((Iterator In, OutputFor<ItemOf<In>> Out,
                       Relation<ItemOf<In>> Equal = equal_to<ItemOf<In>>),
                      Out, unique_copy, (In, first, last)(Out, out), (Equal, equal, {})) {
  const Index count = detail::length(request, first, last);
  const auto heads = engines::run_heads(detail::source(first, count, Reach::anywhere), equal);
  return out +
         engines::select(request, count, heads, std::tuple(detail::taking<ItemOf<In>>(out))).kept;
}

/// How many runs there are.
BOLT_DETAIL_ALGORITHM((Iterator In, Relation<ItemOf<In>> Equal = equal_to<ItemOf<In>>),
                      std::ptrdiff_t, unique_count, (In, first, last), (Equal, equal, {})) {
  const Index count = detail::length(request, first, last);
  const auto heads =
      detail::neighbours(detail::source(first, count, Reach::anywhere), equal, false);
  return engines::fold(request, count, heads, Index{0}, plus<Index>());
}

/// `unique` of the keys, each taking its value along.
BOLT_DETAIL_ALGORITHM((OutputIterator Keys, OutputIterator Values,
                       Relation<ItemOf<Keys>> Equal = equal_to<ItemOf<Keys>>),
                      (pair<Keys, Values>), unique_by_key, (Keys, first, last)(Values, values),
                      (Equal, equal, {})) {
  const Index count = detail::length(request, first, last);
  const auto pairs = detail::linked(detail::in_place(first, count, Reach::anywhere),
                                    detail::in_place(values, count, Reach::anywhere));
  const Index kept = engines::select_in_place<Rejects::dropped>(
      request, count,
      engines::run_heads(pairs, detail::make_accessor<accessors::OnHeads, bool>(equal)));
  return {first + kept, values + kept};
}

BOLT_DETAIL_ALGORITHM(
    (Iterator Keys, Iterator Values, OutputFor<ItemOf<Keys>> KeysOut,
     OutputFor<ItemOf<Values>> ValuesOut, Relation<ItemOf<Keys>> Equal = equal_to<ItemOf<Keys>>),
    (pair<KeysOut, ValuesOut>), unique_by_key_copy, (Keys, first, last)(Values, values)
    (KeysOut, keys_out)(ValuesOut, values_out), (Equal, equal, {})) {
  const Index count = detail::length(request, first, last);
  const auto pairs = detail::linked(detail::source(first, count, Reach::anywhere),
                                    detail::source(values, count, Reach::anywhere));
  const auto heads =
      engines::run_heads(pairs, detail::make_accessor<accessors::OnHeads, bool>(equal));
  const std::tuple outs(detail::taking<ItemOf<Keys>>(keys_out),
                        detail::taking<ItemOf<Values>>(values_out));
  const Index kept = engines::select(request, count, heads, outs).kept;
  return {keys_out + kept, values_out + kept};
}

}  // namespace bolt::cl::detail::algorithms
