// search, find_end and search_n. Each returns `last` if it finds nothing.
#pragma once

#include <functional>

#include "bolt/cl/detail/engines/find.h"

namespace bolt::cl::detail::algorithms {

template <Iterator In, Iterator Pattern, class Equal>
auto occurrences(In first, Index count, Pattern pattern, Index length, Equal equal) {
  return detail::make_accessor<accessors::Occurrences, bool>(
      detail::source(first, count, Reach::anywhere),
      detail::source(pattern, length, Reach::anywhere), length, equal);
}

/// Where the pattern first occurs. An empty one occurs at `first`.
BOLT_DETAIL_ALGORITHM(
    (Iterator In, Iterator Pattern, Predicate<ItemOf<In>, ItemOf<Pattern>> Equal = std::equal_to<>),
    In, search, (In, first, last)(Pattern, pattern, pattern_last), (Equal, equal, {})) {
  const Index count = detail::length(request, first, last);
  const Index length = detail::length(request, pattern, pattern_last);
  return first + engines::find(request, length == 0 ? 0 : count - length + 1,
                               algorithms::occurrences(first, count, pattern, length, equal),
                               engines::hit_position(length == 0 ? 0 : count));
}

/// Where it last occurs. An empty one occurs nowhere.
BOLT_DETAIL_ALGORITHM(
    (Iterator In, Iterator Pattern, Predicate<ItemOf<In>, ItemOf<Pattern>> Equal = std::equal_to<>),
    In, find_end, (In, first, last)(Pattern, pattern, pattern_last), (Equal, equal, {})) {
  const Index count = detail::length(request, first, last);
  const Index length = detail::length(request, pattern, pattern_last);
  const auto forwards = algorithms::occurrences(first, count, pattern, length, equal);
  const auto backwards = detail::make_accessor<accessors::Occurrences, bool>(
      detail::reversed(forwards.in, count), detail::reversed(forwards.pattern, length), length,
      equal);
  return first + engines::find(request, length == 0 ? 0 : count - length + 1, backwards,
                               engines::hit_position(count, count - length, -1));
}

/// The start of the first `n` items in a row that equal `value`.
BOLT_DETAIL_ALGORITHM((Iterator In, Count Size, class T,
                       Predicate<ItemOf<In>, T> Equal = std::equal_to<>),
                      In, search_n, (In, first, last)(Size, n)(T, value), (Equal, equal, {})) {
  const Index count = detail::length(request, first, last);
  const Index length = detail::length(n);
  const auto matches = detail::make_accessor<accessors::Combined, bool>(
      equal, detail::source(first, count, Reach::anywhere), detail::constant(value));
  return first + engines::find(request, length == 0 ? 0 : count - length + 1,
                               detail::make_accessor<accessors::LongRuns, bool>(matches, length),
                               engines::hit_position(length == 0 ? 0 : count));
}

}  // namespace bolt::cl::detail::algorithms
