// segmented_inclusive_scan and segmented_exclusive_scan. Segments are given as in segmented.h, and
// each is scanned as by scan.h. The output's items outside all segments stay.
#pragma once

#include <concepts>

#include "bolt/cl/detail/engines/segmented_scan.h"
#include "bolt/cl/scan.h"

namespace bolt::cl::detail::algorithms {

/// Scans in the type `T`. `init` is `Nothing` for an inclusive scan.
template <class T, Iterator In, class Checked, OutputIterator Out, class Init, class Op>
void scan_each_segment(const Request& request, In first, const Checked& checked, Out out,
                       const Init& init, const Op& op) {
  const auto items = detail::source(first + checked.covered.first, checked.items());
  const auto totals = detail::sink<T>(out + checked.covered.first, checked.items());
  if constexpr (std::is_same_v<Init, accessors::Nothing>) {
    engines::scan_segments(request, detail::as_aggregates<T>(items), checked,
                           detail::operator_on<T>(op), init, totals);
  } else {
    using Sums = Aggregates<T, ItemOf<In>, Op>;
    engines::scan_segments(request, Sums::terms(items), checked, Sums::joining(op),
                           detail::constant(Sums::partial(static_cast<T>(init))),
                           Sums::storing(totals));
  }
}

/// `out[i]` is the total of the items of its segment up to and including i. Returns the output's
/// end. May run in place.
BOLT_DETAIL_ALGORITHM((Iterator In, engines::OffsetIterator Offsets, OutputIterator Out,
                       class Item = ItemOf<In>,
                       ScanOperator<Item, Item, Out> Op = ScanAdding<Item, Item, Out>),
                      Out, segmented_inclusive_scan, (In, first, last)
                      (Offsets, offsets, offsets_last)(Out, out), (Op, op, {})) {
  const Index count = detail::length(request, first, last);
  algorithms::scan_each_segment<ScanAggregate<Item, Item, Out, Op>>(
      request, first, engines::check_offsets(request, offsets, offsets_last, count), out,
      accessors::Nothing(), op);
  return out + count;
}

BOLT_DETAIL_NEXT_FORM((Iterator In, std::integral Length, OutputIterator Out,
                       class Item = ItemOf<In>,
                       ScanOperator<Item, Item, Out> Op = ScanAdding<Item, Item, Out>),
                      Out, segmented_inclusive_scan, (In, first, last)(Length, length)(Out, out),
                      (Op, op, {})) {
  const Index count = detail::length(request, first, last);
  algorithms::scan_each_segment<ScanAggregate<Item, Item, Out, Op>>(
      request, first, engines::even_offsets(request, length, count), out, accessors::Nothing(), op);
  return out + count;
}

/// `out[i]` is the total of `init` and the items of its segment before i, likewise.
BOLT_DETAIL_ALGORITHM((Iterator In, engines::OffsetIterator Offsets, OutputIterator Out,
                       ValueFor<ItemOf<Out>> T = StoredAs<Out, ItemOf<In>>,
                       ScanOperator<ItemOf<In>, T, Out> Op = ScanAdding<ItemOf<In>, T, Out>),
                      Out, segmented_exclusive_scan, (In, first, last)
                      (Offsets, offsets, offsets_last)(Out, out), (T, init, zero<T>()),
                      (Op, op, {})) {
  const Index count = detail::length(request, first, last);
  algorithms::scan_each_segment<ScanAggregate<ItemOf<In>, T, Out, Op>>(
      request, first, engines::check_offsets(request, offsets, offsets_last, count), out, init, op);
  return out + count;
}

BOLT_DETAIL_NEXT_FORM((Iterator In, std::integral Length, OutputIterator Out,
                       ValueFor<ItemOf<Out>> T = StoredAs<Out, ItemOf<In>>,
                       ScanOperator<ItemOf<In>, T, Out> Op = ScanAdding<ItemOf<In>, T, Out>),
                      Out, segmented_exclusive_scan, (In, first, last)(Length, length)(Out, out),
                      (T, init, zero<T>()), (Op, op, {})) {
  const Index count = detail::length(request, first, last);
  algorithms::scan_each_segment<ScanAggregate<ItemOf<In>, T, Out, Op>>(
      request, first, engines::even_offsets(request, length, count), out, init, op);
  return out + count;
}

}  // namespace bolt::cl::detail::algorithms
