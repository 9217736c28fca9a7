// gather and gather_if.
#pragma once

#include "bolt/cl/detail/engines/check_indices.h"
#include "bolt/cl/detail/engines/copy.h"

namespace bolt::cl::detail::algorithms {

/// `out[i] = in[map[i]]`. Indices are checked only under `control::debug::Assert`.
BOLT_DETAIL_ALGORITHM((Iterator Map, Iterator In, OutputIterator Out),
                      void, gather, (Map, map_first, map_last)(In, in)(Out, out)) {
  const Index count = detail::length(request, map_first, map_last);
  const auto items = detail::permuted(in, detail::source(map_first, count));
  detail::check_indices(request, count, items);
  engines::copy(request, count, items, detail::sink<ItemOf<In>>(out, count));
}

/// The same where `pred(stencil[i])` holds. Other outputs stay, and their indices are not used.
BOLT_DETAIL_ALGORITHM((Iterator Map, Iterator Stencil, Iterator In, OutputIterator Out,
                       Predicate<ItemOf<Stencil>> Pred = identity<ItemOf<Stencil>>),
                      void, gather_if, (Map, map_first, map_last)(Stencil, stencil)(In, in)
                      (Out, out), (Pred, pred, {})) {
  const Index count = detail::length(request, map_first, map_last);
  const auto items = detail::permuted(in, detail::source(map_first, count));
  const auto mask = detail::tested(pred, stencil, count);
  detail::check_indices(request, count, items, mask);
  engines::copy(request, count, items, detail::masked(detail::partial_sink(out, count), mask));
}

}  // namespace bolt::cl::detail::algorithms
