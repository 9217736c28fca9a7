// inclusive_scan and exclusive_scan.
#pragma once

#include "bolt/cl/detail/engines/scan.h"

namespace bolt::cl::detail::algorithms {

/// `out[i]` is the total of the items up to and including i, in the output's item type. `op` must
/// be associative; it need not commute or have an identity. Returns the output's end. May run in
/// place.
template <Iterator In, OutputIterator Out, OperatorOn<ItemOf<Out>> Op = plus<ItemOf<Out>>>
Out inclusive_scan(const Request& request, In first, In last, Out out, Op op = {}) {
  const Index count = detail::length(request, first, last);
  return engines::scan_into<ScanKind::inclusive>(request, count, detail::source(first, count), op,
                                                 views::Nothing(), out);
}

template <class T>
T zero() {
  if constexpr (std::is_constructible_v<T, int>) {
    return T(0);
  } else {
    return T();
  }
}

/// `out[i]` is the total of `init` and the items before i, likewise.
template <Iterator In, OutputIterator Out, ValueFor<ItemOf<Out>> T = ItemOf<Out>,
          OperatorOn<ItemOf<Out>> Op = plus<ItemOf<Out>>>
Out exclusive_scan(const Request& request, In first, In last, Out out, T init = zero<T>(),
                   Op op = {}) {
  const Index count = detail::length(request, first, last);
  return engines::scan_into<ScanKind::exclusive>(request, count, detail::source(first, count), op,
                                                 detail::constant(static_cast<ItemOf<Out>>(init)),
                                                 out);
}

}  // namespace bolt::cl::detail::algorithms

BOLT_DETAIL_PUBLISH_OVER_STD(inclusive_scan)
BOLT_DETAIL_PUBLISH_OVER_STD(exclusive_scan)
