// transform_inclusive_scan and transform_exclusive_scan.
#pragma once

#include "bolt/cl/scan.h"
#include "bolt/cl/transform.h"

namespace bolt::cl::detail::algorithms {

template <ScanKind Kind, class T, Iterator In, OutputIterator Out, class F, class Op, class Init>
Out transform_scan(const Request& request, In first, In last, Out out, F f, Op op, Init init) {
  const Index count = detail::length(request, first, last);
  return engines::scan_into<Kind, T>(
      request, count, detail::transformed(f, detail::source(first, count)), op, init, out);
}

/// What Bolt's forms ask of their functors. They win if the arguments fit the standard's too.
template <class F, class Op, class In, class Out>
concept InBoltsScanOrder =
    Functor<F, ItemOf<In>> && OperatorOn<Op, TotalFor<Out, ResultOf<F, ItemOf<In>>>>;

/// `inclusive_scan` over `f(first[i])`, in one pass.
template <Iterator In, OutputIterator Out, class F, class Op>
  requires InBoltsScanOrder<F, Op, In, Out>
Out transform_inclusive_scan(const Request& request, In first, In last, Out out, F f, Op op) {
  return algorithms::transform_scan<ScanKind::inclusive, TotalFor<Out, ResultOf<F, ItemOf<In>>>>(
      request, first, last, out, f, op, views::Nothing());
}

/// `exclusive_scan` over `f(first[i])`, in one pass.
template <Iterator In, OutputIterator Out, class F, class T, class Op>
  requires InBoltsScanOrder<F, Op, In, Out>
Out transform_exclusive_scan(const Request& request, In first, In last, Out out, F f, T init,
                             Op op) {
  return algorithms::transform_scan<ScanKind::exclusive, TotalFor<Out, ResultOf<F, ItemOf<In>>>>(
      request, first, last, out, f, op, init);
}

// The standard's orders. Totals have the type of `init`, or else the one that `f` returns.

template <Iterator In, OutputIterator Out, class Op, class F>
  requires(!InBoltsScanOrder<Op, F, In, Out>) && Functor<F, ItemOf<In>> &&
          OperatorOn<Op, ResultOf<F, ItemOf<In>>>
Out transform_inclusive_scan(const Request& request, In first, In last, Out out, Op op, F f) {
  return algorithms::transform_scan<ScanKind::inclusive, ResultOf<F, ItemOf<In>>>(
      request, first, last, out, f, op, views::Nothing());
}

template <Iterator In, OutputIterator Out, ValueFor<ItemOf<Out>> T, OperatorOn<T> Op,
          Functor<ItemOf<In>> F>
Out transform_inclusive_scan(const Request& request, In first, In last, Out out, Op op, F f,
                             T init) {
  return algorithms::transform_scan<ScanKind::inclusive, T>(request, first, last, out, f, op, init);
}

template <Iterator In, OutputIterator Out, class T, class Op, class F>
  requires(!InBoltsScanOrder<T, F, In, Out>) && OperatorOn<Op, T> && Functor<F, ItemOf<In>>
Out transform_exclusive_scan(const Request& request, In first, In last, Out out, T init, Op op,
                             F f) {
  return algorithms::transform_scan<ScanKind::exclusive, T>(request, first, last, out, f, op, init);
}

}  // namespace bolt::cl::detail::algorithms

BOLT_DETAIL_PUBLISH_OVER_STD(transform_inclusive_scan)
BOLT_DETAIL_PUBLISH_OVER_STD(transform_exclusive_scan)
