// What the range algorithms return: the types of `std::ranges`. Each of these makes one from the
// iterator form's `result`, the first range, and the other arguments.
#pragma once

#include <algorithm>
#include <ranges>
#include <utility>

#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/detail/ranges/expansion.h"
#include "bolt/cl/detail/shared/pair.h"

namespace bolt::cl::detail::on_ranges::returns {

/// The iterator form's result, if any.
struct Same {};

/// The first range's end, for an iterator form that returns nothing.
struct End {};

struct Head {
  auto operator()(auto result, auto& first, auto&... /*rest*/) const {
    return std::ranges::subrange(first.begin(), result);
  }
};

struct Tail {
  auto operator()(auto result, auto& first, auto&... /*rest*/) const {
    return std::ranges::subrange(result, first.end());
  }
};

/// The form for many values has no such result.
struct Bounds {
  template <class It>
  auto operator()(std::pair<It, It> result, auto&... /*arguments*/) const {
    return std::ranges::subrange(result.first, result.second);
  }
  template <class A, class B>
  auto operator()(pair<A, B> result, auto&... /*arguments*/) const {
    return result;
  }
};

/// As long as the pattern or the count that was searched for.
struct Match {
  template <class Wanted>
  auto operator()(auto result, auto& first, Wanted& wanted, auto&... /*rest*/) const {
    Index length = 0;
    if constexpr (SizedRange<Wanted>) {
      length = on_ranges::span_of(wanted).count;
    } else {
      length = detail::length(wanted);
    }
    return std::ranges::subrange(result, result == first.end() ? result : result + length);
  }
};

struct MinMax {
  template <class It>
  auto operator()(std::pair<It, It> result, auto&... /*arguments*/) const {
    return std::ranges::min_max_result<It>{result.first, result.second};
  }
};

struct InFun {
  template <class It, class F>
  auto operator()(It result, auto& /*first*/, F& f, auto&... /*rest*/) const {
    return std::ranges::in_fun_result<It, std::decay_t<F>>{result, f};
  }
};

struct InIn {
  template <class A, class B>
  auto operator()(std::pair<A, B> result, auto&... /*arguments*/) const {
    return std::ranges::in_in_result<A, B>{result.first, result.second};
  }
  template <class A, Iterator B>
  auto operator()(B result, Span<A>& first, auto&... /*rest*/) const {
    return std::ranges::in_in_result<A, B>{first.end(), result};
  }
};

struct InOut {
  template <class In, Iterator Out>
  auto operator()(Out result, Span<In>& first, auto&... /*rest*/) const {
    return std::ranges::in_out_result<In, Out>{first.end(), result};
  }
  template <class In, class A, class B>
  auto operator()(std::pair<A, B> result, Span<In>& first, auto&... /*rest*/) const {
    return std::ranges::in_out_out_result<In, A, B>{first.end(), result.first, result.second};
  }
};

struct InInOut {
  template <class In, class Out>
  auto operator()(Out result, Span<In>& first, auto& second, auto&... /*rest*/) const {
    const auto end = on_ranges::span_of(second).end();
    return std::ranges::in_in_out_result<In, std::remove_const_t<decltype(end)>, Out>{first.end(),
                                                                                      end, result};
  }
};

}  // namespace bolt::cl::detail::on_ranges::returns
