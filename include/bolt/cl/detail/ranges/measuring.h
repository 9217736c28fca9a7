// Gives the range algorithms a sized random-access range in the place of any other.
#pragma once

#include <iterator>
#include <ranges>
#include <type_traits>

#include "bolt/cl/detail/call/adapting.h"
#include "bolt/cl/detail/ranges/expansion.h"

namespace bolt::cl::detail::iterators {

template <class Way, std::ranges::subrange_kind Kind>
auto restored(std::ranges::subrange<StandIn<Way>, StandIn<Way>, Kind> range) {
  return std::ranges::subrange(range.begin().restored(), range.end().restored());
}

template <class It, std::ranges::subrange_kind Kind>
inline constexpr bool is_single_pass<std::ranges::subrange<It, It, Kind>> = is_single_pass<It>;

}  // namespace bolt::cl::detail::iterators

namespace bolt::cl::detail::on_ranges {

/// Among items that are ranges themselves, one of those is a value.
template <class R, class Item>
concept NeedsMeasuring = std::ranges::input_range<R&> && !SizedRange<R> &&
                         !(std::ranges::range<Item> && std::is_convertible_v<R&, Item>);

template <class T, class Item>
inline constexpr bool needs_holder =
    NeedsMeasuring<T, Item> || NeedsStandIn<std::remove_const_t<T>, Item>;

template <class T>
struct Made {
  T argument;
  static void finish() {}
};

template <class R>
struct Walked {
  using Course = iterators::CourseOf<std::ranges::iterator_t<R&>>;

  explicit Walked(R& range)
      : course(std::ranges::begin(range)),
        argument{iterators::StandIn<Course>(&course), course.position_of(std::ranges::end(range))} {
  }
  void finish() const { course.finish(); }

  Course course;
  Span<iterators::StandIn<Course>> argument;
};

template <class Item, class T>
auto holder_of(T& argument) {
  if constexpr (!NeedsMeasuring<T, Item>) {
    return detail::holder_of<Item>(argument);
  } else if constexpr (!Iterator<std::ranges::iterator_t<T&>>) {
    return Walked<T>(argument);
  } else if constexpr (std::is_same_v<std::ranges::sentinel_t<T&>, std::unreachable_sentinel_t>) {
    return Made<std::ranges::iterator_t<T&>>{std::ranges::begin(argument)};
  } else {
    return Made<Span<std::ranges::iterator_t<T&>>>{
        {std::ranges::begin(argument), static_cast<Index>(std::ranges::distance(argument))}};
  }
}

/// The items of a call's first argument, which is a range or an iterator.
template <class First>
struct FirstItems : ItemsOrNone<std::remove_const_t<First>> {};
template <class First>
  requires std::ranges::input_range<First&>
struct FirstItems<First> : std::type_identity<ItemIn<First>> {};

}  // namespace bolt::cl::detail::on_ranges
