// sort_by_key and stable_sort_by_key.
#pragma once

#include "bolt/cl/sort.h"

namespace bolt::cl::detail::algorithms {

/// `stable_sort` of the keys, each taking its value along.
BOLT_DETAIL_ALGORITHM(
    (OutputIterator Keys, OutputIterator Values, Relation<ItemOf<Keys>> Less = less<ItemOf<Keys>>),
    void, stable_sort_by_key, (Keys, first, last)(Values, values), (Less, comp, {})) {
  const Index count = detail::length(request, first, last);
  engines::sort(request, count, first, detail::in_place(values, count), comp);
}

/// The same, and stable too.
BOLT_DETAIL_ALGORITHM((OutputIterator Keys, OutputIterator Values,
                       Relation<ItemOf<Keys>> Less = less<ItemOf<Keys>>),
                      void, sort_by_key, (Keys, first, last)(Values, values), (Less, comp, {})) {
  algorithms::stable_sort_by_key_body(request, first, last, values, comp);
}

}  // namespace bolt::cl::detail::algorithms
