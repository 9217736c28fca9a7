// transform_inclusive_scan and transform_exclusive_scan.
#pragma once

#include "bolt/cl/scan.h"
#include "bolt/cl/transform.h"

namespace bolt::cl::detail::algorithms {

/// `init` may be `Nothing`.
template <ScanKind Kind, Iterator In, OutputIterator Out, class F, class Op, class Init>
Out transform_scan(const Request& request, In first, In last, Out out, F f, Op op, Init init) {
  using Item = ResultOf<F, ItemOf<In>>;
  using Start = std::conditional_t<std::is_same_v<Init, accessors::Nothing>, Item, Init>;
  const Index count = detail::length(request, first, last);
  return engines::scan_into<Kind, ScanAggregate<Item, Start, Out, Op>>(
      request, count, detail::transformed(f, detail::source(first, count)), op, init, out);
}

template <class F, class Op, class In, class Out, class Init>
concept ScanFunctors =
    Functor<F, ItemOf<In>> && ScanOperator<Op, ResultOf<F, ItemOf<In>>, Init, Out>;

template <class F, class Op, class In, class Out>
concept ScanFunctorsWithoutInit = ScanFunctors<F, Op, In, Out, ResultOf<F, ItemOf<In>>>;

/// `inclusive_scan` over `f(first[i])`, in one pass.
BOLT_DETAIL_ALGORITHM((Iterator In, OutputIterator Out, class Op,
                       ScanFunctorsWithoutInit<Op, In, Out> F),
                      Out, transform_inclusive_scan, (In, first, last)(Out, out)(Op, op)(F, f)) {
  return algorithms::transform_scan<ScanKind::inclusive>(request, first, last, out, f, op,
                                                         accessors::Nothing());
}

BOLT_DETAIL_NEXT_FORM((Iterator In, OutputIterator Out, ValueFor<ItemOf<Out>> T, class Op,
                       ScanFunctors<Op, In, Out, T> F),
                      Out, transform_inclusive_scan, (In, first, last)(Out, out)(Op, op)(F, f)
                      (T, init)) {
  return algorithms::transform_scan<ScanKind::inclusive>(request, first, last, out, f, op, init);
}

/// `exclusive_scan` over `f(first[i])`, in one pass.
BOLT_DETAIL_ALGORITHM(
    (Iterator In, OutputIterator Out, class T, class Op, ScanFunctors<Op, In, Out, T> F),
    Out, transform_exclusive_scan, (In, first, last)(Out, out)(T, init)(Op, op)(F, f)) {
  return algorithms::transform_scan<ScanKind::exclusive>(request, first, last, out, f, op, init);
}

// Bolt 1.x's orders. The standard's win if the arguments fit both.

BOLT_DETAIL_NEXT_FORM_IF((Iterator In, OutputIterator Out, class Op,
                          ScanFunctorsWithoutInit<Op, In, Out> F),
                         ((!ScanFunctorsWithoutInit<Op, F, In, Out>)),
                         Out, transform_inclusive_scan, (In, first, last)(Out, out)(F, f)(Op, op)) {
  return algorithms::transform_inclusive_scan_body(request, first, last, out, op, f);
}

BOLT_DETAIL_NEXT_FORM_IF(
    (Iterator In, OutputIterator Out, class T, class Op, ScanFunctors<Op, In, Out, T> F),
    ((!ScanFunctors<Op, T, In, Out, F>)),
    Out, transform_exclusive_scan, (In, first, last)(Out, out)(F, f)(T, init)(Op, op)) {
  return algorithms::transform_exclusive_scan_body(request, first, last, out, init, op, f);
}

}  // namespace bolt::cl::detail::algorithms

namespace bolt::cl {
BOLT_DETAIL_OVER_STD(transform_inclusive_scan, (Out, out)(Op, op)(F, f))
BOLT_DETAIL_OVER_STD_WITH_INIT(transform_inclusive_scan, (Op, op)(F, f))
BOLT_DETAIL_OVER_STD(transform_exclusive_scan, (Out, out)(T, init)(Op, op)(F, f))
}  // namespace bolt::cl
