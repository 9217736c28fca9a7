// transform_inclusive_scan and transform_exclusive_scan.
#pragma once

#include "bolt/cl/scan.h"
#include "bolt/cl/transform.h"

namespace bolt::cl::detail::algorithms {

/// `inclusive_scan` over `transform_op(first[i])`, in one pass.
template <Iterator In, OutputIterator Out, Functor<ItemOf<In>> TransformOp,
          OperatorOn<ItemOf<Out>> Op>
Out transform_inclusive_scan(const Request& request, In first, In last, Out out,
                             TransformOp transform_op, Op op) {
  const Index count = detail::length(request, first, last);
  return engines::scan_into<ScanKind::inclusive>(
      request, count, detail::transformed(transform_op, detail::source(first, count)), op,
      views::Nothing(), out);
}

/// `exclusive_scan` over `transform_op(first[i])`, in one pass.
template <Iterator In, OutputIterator Out, Functor<ItemOf<In>> TransformOp, class T,
          OperatorOn<ItemOf<Out>> Op>
Out transform_exclusive_scan(const Request& request, In first, In last, Out out,
                             TransformOp transform_op, T init, Op op) {
  const Index count = detail::length(request, first, last);
  return engines::scan_into<ScanKind::exclusive>(
      request, count, detail::transformed(transform_op, detail::source(first, count)), op,
      detail::constant(static_cast<ItemOf<Out>>(init)), out);
}

}  // namespace bolt::cl::detail::algorithms

BOLT_DETAIL_PUBLISH_OVER_STD(transform_inclusive_scan)
BOLT_DETAIL_PUBLISH_OVER_STD(transform_exclusive_scan)
