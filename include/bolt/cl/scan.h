// inclusive_scan and exclusive_scan.
#pragma once

#include "bolt/cl/detail/engines/scan.h"

namespace bolt::cl::detail::algorithms {

/// `out[i]` is the total of the items up to and including i. `op` must be associative; it need not
/// commute or have an identity. Returns the output's end. May run in place.
BOLT_DETAIL_ALGORITHM((Iterator In, OutputIterator Out, class Item = ItemOf<In>,
                       ScanOperator<Item, Item, Out> Op = ScanAdding<Item, Item, Out>),
                      Out, inclusive_scan, (In, first, last)(Out, out), (Op, op, {})) {
  const Index count = detail::length(request, first, last);
  return engines::scan_into<ScanKind::inclusive, ScanAggregate<Item, Item, Out, Op>>(
      request, count, detail::source(first, count), op, accessors::Nothing(), out);
}

/// The same after `init`.
BOLT_DETAIL_NEXT_FORM((Iterator In, OutputIterator Out, ValueFor<ItemOf<In>> T, OperatorOn<T> Op),
                      Out, inclusive_scan, (In, first, last)(Out, out)(Op, op)(T, init)) {
  const Index count = detail::length(request, first, last);
  return engines::scan_into<ScanKind::inclusive, ScanAggregate<ItemOf<In>, T, Out, Op>>(
      request, count, detail::source(first, count), op, init, out);
}

/// In Thrust's order.
BOLT_DETAIL_NEXT_FORM((Iterator In, OutputIterator Out, ValueFor<ItemOf<In>> T, OperatorOn<T> Op),
                      Out, inclusive_scan, (In, first, last)(Out, out)(T, init)(Op, op)) {
  return algorithms::inclusive_scan_body(request, first, last, out, op, init);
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
BOLT_DETAIL_ALGORITHM(
    (Iterator In, OutputIterator Out, ValueFor<ItemOf<Out>> T = StoredAs<Out, ItemOf<In>>,
     ScanOperator<ItemOf<In>, T, Out> Op = ScanAdding<ItemOf<In>, T, Out>),
    Out, exclusive_scan, (In, first, last)(Out, out), (T, init, zero<T>()), (Op, op, {})) {
  const Index count = detail::length(request, first, last);
  return engines::scan_into<ScanKind::exclusive, ScanAggregate<ItemOf<In>, T, Out, Op>>(
      request, count, detail::source(first, count), op, init, out);
}

}  // namespace bolt::cl::detail::algorithms

namespace bolt::cl {
BOLT_DETAIL_OVER_STD(inclusive_scan, (Out, out))
BOLT_DETAIL_OVER_STD(inclusive_scan, (Out, out)(Op, op))
BOLT_DETAIL_OVER_STD_WITH_INIT(inclusive_scan, (Op, op))
BOLT_DETAIL_OVER_STD(exclusive_scan, (Out, out))
BOLT_DETAIL_OVER_STD(exclusive_scan, (Out, out)(T, init))
BOLT_DETAIL_OVER_STD(exclusive_scan, (Out, out)(T, init)(Op, op))
}  // namespace bolt::cl
