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

#include "bolt/cl/detail/call/concepts.h"
#include "bolt/cl/detail/call/request.h"
#include "bolt/cl/detail/erasure/term.h"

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

// Clang 16 and older deduce nothing for an aggregate.
template <class It>
Span(It, Index) -> Span<It>;

template <SizedRange R>
auto span_of(R& range) {
  return Span{std::ranges::begin(range), static_cast<Index>(std::ranges::size(range))};
}

template <class R>
using ItemIn = ItemOf<std::ranges::iterator_t<R&>>;

/// A letter for each of an algorithm's leading arguments, which says what a range there becomes.
///
///   R  its two ends
///   V  the same if an output follows; otherwise it is a value
///   A  its start; it must be as long as the first range
///   S  the same if it is an output; otherwise the first range is cut to its length
///   O  its start
///   M  nothing: the argument is an iterator that goes between the first range's ends
///
/// Any other argument stays as it is, and so does a string that is an item or a `cl_code`.
template <std::size_t N>
struct Pattern {
  std::array<char, N> letters{};

  // NOLINTNEXTLINE(modernize-avoid-c-arrays): a string literal
  constexpr Pattern(const char (&text)[N]) { std::ranges::copy(text, letters.begin()); }
  constexpr char operator[](std::size_t i) const { return i < N ? letters[i] : '\0'; }
};

/// Whether argument `I` is a range or an iterator, or else a string. There may be no such argument.
template <std::size_t I, class... Arguments>
inline constexpr bool is_data_at = std::array<bool, I + 1 + sizeof...(Arguments)>{
    (SizedRange<Arguments> || Iterator<Arguments>)...}[I];
template <std::size_t I, class... Arguments>
inline constexpr bool is_string_at =
    std::array<bool, I + 1 + sizeof...(Arguments)>{CodeString<Arguments>...}[I];

/// The letter for argument `I` of those after the first range; zero if it stays as it is.
template <Pattern Letters, class Item, std::size_t I, class... Rest>
constexpr char letter_for() {
  using T = std::tuple_element_t<I, std::tuple<Rest...>>;
  const char letter = Letters[I + 1];
  if (letter == 'M') return letter;
  if (!SizedRange<T>) return '\0';
  if (letter == 'V')
    return is_data_at<I + 1, Rest...> && !is_string_at<I + 1, Rest...> ? 'R' : '\0';
  const bool is_item =
      std::is_same_v<std::remove_cv_t<T>, Item> || (CodeString<T> && CodeString<Item>);
  // Ranges come before functors, and a `cl_code` after them.
  const bool is_code = CodeString<T> && !is_data_at<I, Span<Item*>, Rest...>;
  return letter != 'R' && (is_item || is_code) ? '\0' : letter;
}

template <char Letter, class First, class T>
auto expand_one(const Request& request, const First& first, T& argument) {
  if constexpr (Letter == 'M') {
    return std::tuple(argument, first.end());
  } else if constexpr (Letter == '\0') {
    return std::tie(argument);
  } else if constexpr (Letter == 'R') {
    const Span span = on_ranges::span_of(argument);
    return std::tuple(span.begin(), span.end());
  } else {
    const Span span = on_ranges::span_of(argument);
    if (Letter != 'O' && span.count < first.count) {
      refuse(request, "a range of " + std::to_string(span.count) + " items is too short for the " +
                          std::to_string(first.count) + " of the first");
    }
    return std::tuple(span.begin());
  }
}

/// The first range, or as much of it as the call uses.
template <Pattern Letters, class R, class... Rest>
auto first_span(R& range, Rest&... rest) {
  Span first = on_ranges::span_of(range);
  if constexpr (Letters[1] == 'S' && sizeof...(Rest) > 0) {
    auto& second = std::get<0>(std::tie(rest...));
    if constexpr (SizedRange<decltype(second)> &&
                  (sizeof...(Rest) == 1 || is_data_at<1, Rest...>)) {
      first.count = std::min(first.count, on_ranges::span_of(second).count);
    }
  }
  return first;
}

/// A tuple of the arguments for the algorithm's iterator form.
template <Pattern Letters, class It, class... Rest>
auto expand(const Request& request, const Span<It>& first, Rest&&... rest) {
  const auto head = [&] {
    if constexpr (Letters[1] == 'M') {
      return std::tuple(first.begin());
    } else {
      return std::tuple(first.begin(), first.end());
    }
  };
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return std::tuple_cat(
        head(), on_ranges::expand_one<
                    letter_for<Letters, ItemOf<It>, I, std::remove_reference_t<Rest>...>()>(
                    request, first, rest)...);
  }(std::index_sequence_for<Rest...>());
}

}  // namespace bolt::cl::detail::on_ranges
