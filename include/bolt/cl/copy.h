// copy, copy_n and copy_if.
#pragma once

#include "bolt/cl/detail/engines/copy.h"
#include "bolt/cl/detail/engines/select.h"

namespace bolt::cl::detail::algorithms {

/// Assigns `n` items to `out` and returns its end. The output may overlap the input to its left.
BOLT_DETAIL_ALGORITHM((Iterator In, Count Size, OutputFor<ItemOf<In>> Out),
                      Out, copy_n, (In, first)(Size, n)(Out, out)) {
  const Index count = detail::length(n);
  engines::copy(request, count, detail::source(first, count), detail::sink<ItemOf<In>>(out, count),
                engines::work_of_copying<In, Out>);
  return out + count;
}

BOLT_DETAIL_ALGORITHM((Iterator In, OutputFor<ItemOf<In>> Out),
                      Out, copy, (In, first, last)(Out, out)) {
  return algorithms::copy_n_body(request, first, detail::length(request, first, last), out);
}

/// Copies the items for which `pred` is as `wanted`, in order, and returns the output's end. The
/// output needs room only for those.
template <Iterator In, OutputIterator Out, class Pred>
Out copy_where(const Request& request, In first, In last, Out out, Pred pred, bool wanted) {
  const Index count = detail::length(request, first, last);
  const auto selection = engines::satisfying(detail::source(first, count), pred, wanted);
  return out +
         engines::select(request, count, selection, std::tuple(detail::taking<ItemOf<In>>(out)))
             .kept;
}

/// The same, with `pred` of `stencil[i]`.
template <Iterator In, Iterator Stencil, OutputIterator Out, class Pred>
Out copy_where(const Request& request, In first, In last, Stencil stencil, Out out, Pred pred,
               bool wanted) {
  const Index count = detail::length(request, first, last);
  const auto selection =
      engines::stenciled(detail::source(first, count), stencil, count, pred, wanted);
  return out +
         engines::select(request, count, selection, std::tuple(detail::taking<ItemOf<In>>(out)))
             .kept;
}

BOLT_DETAIL_ALGORITHM((Iterator In, OutputFor<ItemOf<In>> Out, Predicate<ItemOf<In>> Pred),
                      Out, copy_if, (In, first, last)(Out, out)(Pred, pred)) {
  return algorithms::copy_where(request, first, last, out, pred, true);
}

BOLT_DETAIL_NEXT_FORM((Iterator In, Iterator Stencil, OutputFor<ItemOf<In>> Out,
                       Predicate<ItemOf<Stencil>> Pred),
                      Out, copy_if, (In, first, last)(Stencil, stencil)(Out, out)(Pred, pred)) {
  return algorithms::copy_where(request, first, last, stencil, out, pred, true);
}

}  // namespace bolt::cl::detail::algorithms
