// scatter and scatter_if.
#pragma once

#include "bolt/cl/detail/engines/check_indices.h"
#include "bolt/cl/detail/engines/copy.h"

namespace bolt::cl::detail::algorithms {

/// `out[map[i]] = first[i]`; other outputs stay. Indices should not repeat, and are checked only
/// under `control::debug::Assert`.
BOLT_DETAIL_ALGORITHM((Iterator In, Iterator Map, OutputIterator Out),
                      void, scatter, (In, first, last)(Map, map)(Out, out)) {
  const Index count = detail::length(request, first, last);
  const auto places =
      detail::permuted<Flow::output>(out, detail::source(map, count), Access::write_some);
  detail::check_indices(request, count, places);
  engines::copy(request, count, detail::source(first, count), places);
}

/// The same where `pred(stencil[i])` holds. The other indices are not used.
BOLT_DETAIL_ALGORITHM((Iterator In, Iterator Map, Iterator Stencil, OutputIterator Out,
                       Predicate<ItemOf<Stencil>> Pred = identity<ItemOf<Stencil>>),
                      void, scatter_if, (In, first, last)(Map, map)(Stencil, stencil)(Out, out),
                      (Pred, pred, {})) {
  const Index count = detail::length(request, first, last);
  const auto places =
      detail::permuted<Flow::output>(out, detail::source(map, count), Access::write_some);
  const auto mask = detail::tested(pred, stencil, count);
  detail::check_indices(request, count, places, mask);
  engines::copy(request, count, detail::source(first, count), detail::masked(places, mask));
}

}  // namespace bolt::cl::detail::algorithms
