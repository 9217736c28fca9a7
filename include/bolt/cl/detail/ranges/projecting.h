// Folds projections into the other arguments of a range algorithm.
#pragma once

#include <cstdint>
#include <type_traits>
#include <utility>

#include "bolt/cl/detail/accessors/order.h"
#include "bolt/cl/detail/accessors/projections.h"
#include "bolt/cl/detail/ranges/expansion.h"
#include "bolt/cl/iterator/transform_iterator.h"

namespace bolt::cl::detail::on_ranges {

/// What an algorithm's projection is folded into.
enum class Into : std::uint8_t {
  /// The ranges, of an algorithm that only reads them.
  ranges,
  /// The predicate or comparator.
  test,
  /// The comparator of two ranges, each with a projection of its own.
  test_of_two,
  /// The value that items are compared with.
  value,
  visitor
};

/// As in `std::ranges`, a pointer to a member serves as a predicate too.
template <class Item, class T>
decltype(auto) callable(T& argument) {
  if constexpr (std::is_member_pointer_v<T>) {
    return detail::as_functor<Item>(argument);
  } else {
    return argument;
  }
}

template <SizedRange R, class Projection>
auto projected(R& range, const Projection& projection) {
  const Span span = on_ranges::span_of(range);
  auto f = detail::as_functor<ItemIn<R>>(projection);
  const auto part =
      detail::make_accessor<accessors::Projected, ResultOf<decltype(f), ItemIn<R>>>(f);
  return Span{make_transform_iterator(span.first, part), span.count};
}

/// Takes the projection off the iterators in a result.
template <class T>
T unprojected(T result) {
  return result;
}

template <class T, class Projection, class It>
It unprojected(transform_iterator<accessors::Projected<T, Projection>, It> it) {
  return it.base();
}

template <class A, class B>
auto unprojected(std::pair<A, B> both) {
  return std::pair(on_ranges::unprojected(both.first), on_ranges::unprojected(both.second));
}

template <Into Where, class Item, class T, class Projection>
auto with_projection(const T& argument, const Projection& projection) {
  const auto f = detail::as_functor<Item>(projection);
  const std::decay_t<const T> own = argument;
  if constexpr (Where == Into::test) {
    using Key = ResultOf<decltype(f), Item>;
    return detail::make_accessor<accessors::ProjectedTest, bool>(
        detail::with_nans_last<Key, std::decay_t<T>>(own), f);
  } else if constexpr (Where == Into::value) {
    return detail::make_accessor<accessors::ProjectedValue, bool>(own, f);
  } else {
    return detail::make_accessor<accessors::ProjectedVisit, bool>(own, f);
  }
}

}  // namespace bolt::cl::detail::on_ranges
