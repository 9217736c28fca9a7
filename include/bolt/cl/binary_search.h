// binary_search, lower_bound, upper_bound and equal_range, for one value and for many, and
// partition_point. NaNs are ordered as by `sort`.
#pragma once

#include <functional>
#include <utility>

#include "bolt/cl/detail/engines/search.h"

namespace bolt::cl::detail::algorithms {

/// The standard's `<`. Where there is none, a value becomes an item, as in Bolt 1.x.
template <class Item, class T>
using SearchOrder =
    std::conditional_t<Comparison<std::less<>, Item, T> && Unspecialised<less<Item>>, std::less<>,
                       less<Item>>;

template <template <class...> class Question, class Answer, Iterator In, class T, class Less>
Answer search_for(const Request& request, In first, In last, const T& value, Less comp) {
  const Index count = detail::length(request, first, last);
  return engines::search(
      request, count, detail::source(first, count), value,
      detail::make_accessor<Question, Answer>(detail::order_of<ItemOf<In>>(comp)));
}

/// Whether the sorted range holds an item equivalent to `value`.
BOLT_DETAIL_ALGORITHM((Iterator In, class T,
                       Comparison<ItemOf<In>, T> Less = SearchOrder<ItemOf<In>, T>),
                      bool, binary_search, (In, first, last)(T, value), (Less, comp, {})) {
  return algorithms::search_for<accessors::Contains, bool>(request, first, last, value, comp);
}

/// The first item that is not less than `value`.
BOLT_DETAIL_ALGORITHM((Iterator In, class T, Predicate<ItemOf<In>, T> Less = std::less<>),
                      In, lower_bound, (In, first, last)(T, value), (Less, comp, {})) {
  return first +
         algorithms::search_for<accessors::LowerBound, Index>(request, first, last, value, comp);
}

/// The first item that is greater than `value`.
BOLT_DETAIL_ALGORITHM((Iterator In, class T, Predicate<T, ItemOf<In>> Less = std::less<>),
                      In, upper_bound, (In, first, last)(T, value), (Less, comp, {})) {
  return first +
         algorithms::search_for<accessors::UpperBound, Index>(request, first, last, value, comp);
}

BOLT_DETAIL_ALGORITHM((Iterator In, class T, Comparison<ItemOf<In>, T> Less = std::less<>),
                      (std::pair<In, In>), equal_range, (In, first, last)(T, value),
                      (Less, comp, {})) {
  const auto bounds = algorithms::search_for<accessors::EqualRange, pair<Index, Index>>(
      request, first, last, value, comp);
  return {first + bounds.first, first + bounds.second};
}

/// The first item that fails `pred`, in a range where those come last.
BOLT_DETAIL_ALGORITHM((Iterator In, Predicate<ItemOf<In>> Pred),
                      In, partition_point, (In, first, last)(Pred, pred)) {
  const Index count = detail::length(request, first, last);
  return first + engines::search(request, count, detail::source(first, count), detail::frozen(pred),
                                 accessors::PartitionPoint<Index>());
}

// The forms for many values write an answer for each, with positions in the place of iterators, and
// return the output's end.

template <template <class...> class Question, class Answer, Iterator In, Iterator Values, class Out,
          class Less>
void search_for_each(const Request& request, In first, In last, Values values, Index value_count,
                     const Out& out, Less comp) {
  const Index count = detail::length(request, first, last);
  engines::search_each(request, count, detail::source(first, count, Reach::anywhere), value_count,
                       detail::source(values, value_count),
                       detail::make_accessor<Question, Answer>(detail::order_of<ItemOf<In>>(comp)),
                       out);
}

template <template <class...> class Question, class Answer, Iterator In, Iterator Values, class Out,
          class Less>
Out answer_each(const Request& request, In first, In last, Values values, Values values_last,
                Out out, Less comp) {
  const Index count = detail::length(request, values, values_last);
  algorithms::search_for_each<Question, Answer>(request, first, last, values, count,
                                                detail::sink<Answer>(out, count), comp);
  return out + count;
}

BOLT_DETAIL_NEXT_FORM((Iterator In, Iterator Values, OutputFor<bool> Out,
                       Comparison<ItemOf<In>, ItemOf<Values>> Less = std::less<>),
                      Out, binary_search, (In, first, last)(Values, values, values_last)(Out, out),
                      (Less, comp, {})) {
  return algorithms::answer_each<accessors::Contains, bool>(request, first, last, values,
                                                            values_last, out, comp);
}

BOLT_DETAIL_NEXT_FORM((Iterator In, Iterator Values, OutputFor<Index> Out,
                       Predicate<ItemOf<In>, ItemOf<Values>> Less = std::less<>),
                      Out, lower_bound, (In, first, last)(Values, values, values_last)(Out, out),
                      (Less, comp, {})) {
  return algorithms::answer_each<accessors::LowerBound, Index>(request, first, last, values,
                                                               values_last, out, comp);
}

BOLT_DETAIL_NEXT_FORM((Iterator In, Iterator Values, OutputFor<Index> Out,
                       Predicate<ItemOf<Values>, ItemOf<In>> Less = std::less<>),
                      Out, upper_bound, (In, first, last)(Values, values, values_last)(Out, out),
                      (Less, comp, {})) {
  return algorithms::answer_each<accessors::UpperBound, Index>(request, first, last, values,
                                                               values_last, out, comp);
}

BOLT_DETAIL_NEXT_FORM((Iterator In, Iterator Values, OutputFor<Index> Lower, OutputFor<Index> Upper,
                       Comparison<ItemOf<In>, ItemOf<Values>> Less = std::less<>),
                      (pair<Lower, Upper>), equal_range, (In, first, last)
                      (Values, values, values_last)(Lower, lower)(Upper, upper), (Less, comp, {})) {
  using Bounds = pair<Index, Index>;
  const Index count = detail::length(request, values, values_last);
  const auto out = detail::make_accessor<accessors::Unpaired, Bounds>(
      detail::sink<Index>(lower, count), detail::sink<Index>(upper, count));
  algorithms::search_for_each<accessors::EqualRange, Bounds>(request, first, last, values, count,
                                                             out, comp);
  return {lower + count, upper + count};
}

}  // namespace bolt::cl::detail::algorithms
