// From ranges to the iterators that an algorithm takes.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <ranges>
#include <string>
#include <tuple>
#include <type_traits>
#include <utility>

#include "bolt/cl/detail/request.h"
#include "bolt/cl/detail/term.h"

namespace bolt::cl::detail::on_ranges {

template <class R>
concept SizedRange = std::ranges::sized_range<R&> && Iterator<std::ranges::iterator_t<R&>>;

template <Iterator It>
struct Span {
  It first;
  Index count;

  It begin() const { return first; }
  It end() const { return first + count; }
  Index size() const { return count; }
};

template <SizedRange R>
auto span_of(R& range) {
  return Span{std::ranges::begin(range), static_cast<Index>(std::ranges::size(range))};
}

template <class R>
using ItemIn = ItemOf<std::ranges::iterator_t<R&>>;

/// A letter for each of an algorithm's leading arguments, which says what a range there becomes.
///
///   R  its two ends
///   A  its start; it must be as long as the first range
///   O  its start
///   M  nothing: the argument is an iterator that goes between the first range's ends
///
/// Any other argument stays as it is, and so does one that could be an item, such as a string.
template <std::size_t N>
struct Pattern {
  std::array<char, N> letters{};

  // NOLINTNEXTLINE(modernize-avoid-c-arrays): a string literal
  constexpr Pattern(const char (&text)[N]) { std::ranges::copy(text, letters.begin()); }
  constexpr char operator[](std::size_t i) const { return i < N ? letters[i] : '\0'; }
};

template <char Letter, class First, class T>
auto expand_one(const Request& request, const First& first, T& argument) {
  if constexpr (Letter == 'M') {
    return std::tuple(argument, first.end());
  } else if constexpr (Letter == '\0' || !SizedRange<T> ||
                       std::is_convertible_v<T&, ItemIn<First>>) {
    return std::tie(argument);
  } else if constexpr (Letter == 'R') {
    const Span span = on_ranges::span_of(argument);
    return std::tuple(span.begin(), span.end());
  } else {
    const Span span = on_ranges::span_of(argument);
    if (Letter == 'A' && span.count < first.count) {
      refuse(request, "a range of " + std::to_string(span.count) + " items is too short for the " +
                          std::to_string(first.count) + " of the first");
    }
    return std::tuple(span.begin());
  }
}

/// A tuple of the arguments for the algorithm's iterator form.
template <Pattern Letters, class It, class... Rest>
auto expand(const Request& request, const Span<It>& first, Rest&... rest) {
  const auto head = [&] {
    if constexpr (Letters[1] == 'M') {
      return std::tuple(first.begin());
    } else {
      return std::tuple(first.begin(), first.end());
    }
  };
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return std::tuple_cat(head(), on_ranges::expand_one<Letters[I + 1]>(request, first, rest)...);
  }(std::index_sequence_for<Rest...>());
}

}  // namespace bolt::cl::detail::on_ranges
