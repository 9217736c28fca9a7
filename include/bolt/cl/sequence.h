// iota, sequence and tabulate.
#pragma once

#include "bolt/cl/detail/engines/copy.h"
#include "bolt/cl/detail/shared/elements.h"

namespace bolt::cl::detail::algorithms {

/// `first[i] = value + i`.
BOLT_DETAIL_ALGORITHM_IF((OutputIterator Out, class T),
                         (OutputFor<Out, T> && requires(T value) { static_cast<T>(value + 1); }),
                         void, iota, (Out, first, last)(T, value)) {
  const Index count = detail::length(request, first, last);
  engines::copy(request, count, detail::make_accessor<accessors::Counting, T>(value, Index{0}),
                detail::sink<T>(first, count));
}

/// `first[i] = init + step * i`.
BOLT_DETAIL_ALGORITHM_IF(
    (OutputIterator Out, class T = StoredAs<Out, Index>, class Step = T),
    (requires(T init, Step step) { init + step* Index(); } && (!CodeString<T>)),
    void, sequence, (Out, first, last), (T, init, T(0)), (Step, step, Step(1))) {
  using Item = StoredAs<Out, T>;
  const Index count = detail::length(request, first, last);
  engines::copy(request, count, detail::make_accessor<accessors::Sequence, Item>(init, step),
                detail::sink<Item>(first, count));
}

/// `first[i] = op(i)`.
BOLT_DETAIL_ALGORITHM((OutputIterator Out, Functor<Index> Op),
                      void, tabulate, (Out, first, last)(Op, op)) {
  const Index count = detail::length(request, first, last);
  engines::copy(request, count, detail::transformed(op, detail::positions()),
                detail::sink<ResultOf<Op, Index>>(first, count));
}

}  // namespace bolt::cl::detail::algorithms
