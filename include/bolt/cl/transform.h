// transform, over any number of inputs, and transform_if.
#pragma once

#include <cstddef>
#include <tuple>
#include <utility>

#include "bolt/cl/detail/accessors/linking.h"
#include "bolt/cl/detail/engines/copy.h"

namespace bolt::cl::detail::algorithms {

/// `out[i] = op(first[i])`, in no particular order. Returns the output's end. May run in place.
BOLT_DETAIL_ALGORITHM_IF((Iterator In, OutputIterator Out, Functor<ItemOf<In>> Op),
                         (OutputFor<Out, ResultOf<Op, ItemOf<In>>>),
                         Out, transform, (In, first, last)(Out, out)(Op, op)) {
  const Index count = detail::length(request, first, last);
  engines::copy(request, count, detail::transformed(op, detail::source(first, count)),
                detail::sink<ResultOf<Op, ItemOf<In>>>(out, count));
  return out + count;
}

/// `out[i] = op(first[i], second[i])`, likewise.
BOLT_DETAIL_NEXT_FORM((Iterator Left, Iterator Right, OutputIterator Out,
                       Functor<ItemOf<Left>, ItemOf<Right>> Op),
                      Out, transform, (Left, first, last)(Right, second)(Out, out)(Op, op)) {
  const Index count = detail::length(request, first, last);
  engines::copy(request, count,
                detail::combined(op, detail::source(first, count), detail::source(second, count)),
                detail::sink<ResultOf<Op, ItemOf<Left>, ItemOf<Right>>>(out, count));
  return out + count;
}

template <OutputIterator Out, class Op, Iterator... Ins>
  requires Functor<Op, ItemOf<Ins>...>
Out transform_each(const Request& request, Index count, Out out, Op op, Ins... inputs) {
  engines::copy(request, count, detail::applied(op, detail::source(inputs, count)...),
                detail::sink<ResultOf<Op, ItemOf<Ins>...>>(out, count));
  return out + count;
}

/// Moves the output and the functor, which follow the inputs `I`, to the front.
template <class In, class Rest, std::size_t... I>
auto transform_all(const Request& request, Index count, In first, const Rest& rest,
                   std::index_sequence<I...> /*inputs*/)
    -> decltype(algorithms::transform_each(request, count, std::get<sizeof...(I)>(rest),
                                           std::get<sizeof...(I) + 1>(rest), first,
                                           std::get<I>(rest)...)) {
  return algorithms::transform_each(request, count, std::get<sizeof...(I)>(rest),
                                    std::get<sizeof...(I) + 1>(rest), first, std::get<I>(rest)...);
}

/// `transform(first, last, second, third, ..., out, op)` sets `out[i]` to
/// `op(first[i], second[i], third[i], ...)`, likewise.
template <Iterator In, class... Rest>
  requires(sizeof...(Rest) >= 4)
auto transform_body(const Request& request, In first, In last, Rest... rest)
    -> decltype(algorithms::transform_all(request, 0, first, std::tie(rest...),
                                          std::make_index_sequence<sizeof...(Rest) - 2>())) {
  return algorithms::transform_all(request, detail::length(request, first, last), first,
                                   std::tie(rest...),
                                   std::make_index_sequence<sizeof...(Rest) - 2>());
}

/// `out[i] = op(first[i])` where `pred(stencil[i])` holds. Other outputs stay.
BOLT_DETAIL_ALGORITHM((Iterator In, Iterator Stencil, OutputIterator Out, Functor<ItemOf<In>> Op,
                       Predicate<ItemOf<Stencil>> Pred),
                      Out, transform_if, (In, first, last)(Stencil, stencil)(Out, out)(Op, op)
                      (Pred, pred)) {
  const Index count = detail::length(request, first, last);
  engines::copy(
      request, count, detail::transformed(op, detail::source(first, count)),
      detail::masked(detail::partial_sink(out, count), detail::tested(pred, stencil, count)));
  return out + count;
}

BOLT_DETAIL_NEXT_FORM((Iterator In, OutputIterator Out, Functor<ItemOf<In>> Op,
                       Predicate<ItemOf<In>> Pred),
                      Out, transform_if, (In, first, last)(Out, out)(Op, op)(Pred, pred)) {
  return algorithms::transform_if_body(request, first, last, first, out, op, pred);
}

BOLT_DETAIL_NEXT_FORM((Iterator Left, Iterator Right, Iterator Stencil, OutputIterator Out,
                       Functor<ItemOf<Left>, ItemOf<Right>> Op, Predicate<ItemOf<Stencil>> Pred),
                      Out, transform_if, (Left, first, last)(Right, second)(Stencil, stencil)
                      (Out, out)(Op, op)(Pred, pred)) {
  const Index count = detail::length(request, first, last);
  engines::copy(
      request, count,
      detail::combined(op, detail::source(first, count), detail::source(second, count)),
      detail::masked(detail::partial_sink(out, count), detail::tested(pred, stencil, count)));
  return out + count;
}

}  // namespace bolt::cl::detail::algorithms

// BOLT_DETAIL_ALGORITHM takes no pack, so the forms for more than two inputs are written out.
namespace bolt::cl {

template <detail::ExecutionPolicy Policy = control, class In, class Second, class Third,
          class... Rest>
  requires(sizeof...(Rest) >= 2) &&
          detail::Accepts<detail::algorithms::transform_call, In, In, Second, Third, Rest...>
auto transform(const Policy& policy, In first, In last, Second second, Third third,
               Rest... more_inputs_out_op) {
  return detail::enter_form<detail::algorithms::transform_call>(policy, first, last, second, third,
                                                                more_inputs_out_op...);
}

template <class In, class Second, class Third, class... Rest>
  requires(sizeof...(Rest) >= 2) &&
          detail::Accepts<detail::algorithms::transform_call, In, In, Second, Third, Rest...>
auto transform(In first, In last, Second second, Third third, Rest... more_inputs_out_op) {
  return bolt::cl::transform(control::getDefault(), first, last, second, third,
                             more_inputs_out_op...);
}

}  // namespace bolt::cl
