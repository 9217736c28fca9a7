// replace, replace_if, replace_copy and replace_copy_if.
#pragma once

#include "bolt/cl/detail/accessors/assigned.h"
#include "bolt/cl/detail/engines/copy.h"
#include "bolt/cl/detail/shared/elements.h"

namespace bolt::cl::detail::algorithms {

/// A value that can become a `T`.
template <class Value, class T>
concept ReplacementFor = std::is_constructible_v<T, const Value&>;

/// Assigns `value` to the items for which `pred(stencil[i])` holds.
BOLT_DETAIL_ALGORITHM((OutputIterator It, Iterator Stencil, Predicate<ItemOf<Stencil>> Pred,
                       ValueForOutput<It> T),
                      void, replace_if, (It, first, last)(Stencil, stencil)(Pred, pred)(T, value)) {
  const Index count = detail::length(request, first, last);
  engines::copy(
      request, count, detail::constant(static_cast<AssignedAs<It, T>>(value)),
      detail::masked(detail::partial_sink(first, count), detail::tested(pred, stencil, count)));
}

BOLT_DETAIL_NEXT_FORM((OutputIterator It, Predicate<ItemOf<It>> Pred, ValueForOutput<It> T),
                      void, replace_if, (It, first, last)(Pred, pred)(T, value)) {
  algorithms::replace_if_body(request, first, last, first, pred, value);
}

BOLT_DETAIL_ALGORITHM((OutputIterator It, ComparableTo<ItemOf<It>> Old, ValueForOutput<It> T),
                      void, replace, (It, first, last)(Old, old)(T, value)) {
  algorithms::replace_if_body(request, first, last, detail::is_equal_to(old), value);
}

template <class Result, class Pred, class T>
auto replacing(Pred pred, const T& value) {
  return detail::make_accessor<accessors::Replacing, Result>(pred, static_cast<Result>(value));
}

/// Copies the items, but gives `value` where `pred(stencil[i])` holds. Returns the output's end.
BOLT_DETAIL_ALGORITHM(
    (Iterator In, Iterator Stencil, OutputIterator Out, Predicate<ItemOf<Stencil>> Pred,
     ReplacementFor<StoredAs<Out, ItemOf<In>>> T),
    Out, replace_copy_if, (In, first, last)(Stencil, stencil)(Out, out)(Pred, pred)(T, value)) {
  using Result = EitherAssignedAs<Out, ItemOf<In>, T>;
  const Index count = detail::length(request, first, last);
  engines::copy(request, count,
                detail::combined(algorithms::replacing<Result>(pred, value),
                                 detail::source(first, count), detail::source(stencil, count)),
                detail::sink<Result>(out, count));
  return out + count;
}

BOLT_DETAIL_NEXT_FORM((Iterator In, OutputIterator Out, Predicate<ItemOf<In>> Pred,
                       ReplacementFor<StoredAs<Out, ItemOf<In>>> T),
                      Out, replace_copy_if, (In, first, last)(Out, out)(Pred, pred)(T, value)) {
  using Result = EitherAssignedAs<Out, ItemOf<In>, T>;
  const Index count = detail::length(request, first, last);
  engines::copy(
      request, count,
      detail::transformed(algorithms::replacing<Result>(pred, value), detail::source(first, count)),
      detail::sink<Result>(out, count));
  return out + count;
}

BOLT_DETAIL_ALGORITHM((Iterator In, OutputIterator Out, ComparableTo<ItemOf<In>> Old,
                       ReplacementFor<StoredAs<Out, ItemOf<In>>> T),
                      Out, replace_copy, (In, first, last)(Out, out)(Old, old)(T, value)) {
  return algorithms::replace_copy_if_body(request, first, last, out, detail::is_equal_to(old),
                                          value);
}

}  // namespace bolt::cl::detail::algorithms
