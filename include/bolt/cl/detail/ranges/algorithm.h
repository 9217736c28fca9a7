// Makes a range algorithm of an iterator form.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <ranges>
#include <tuple>
#include <type_traits>
#include <utility>

#include "bolt/cl/detail/accessors/sorted_inputs.h"
#include "bolt/cl/detail/ranges/measuring.h"
#include "bolt/cl/detail/ranges/projecting.h"
#include "bolt/cl/detail/ranges/results.h"

namespace bolt::cl::detail::on_ranges {

/// What `{}` and an absent argument become.
struct Omitted {};

template <class T>
concept IsOmitted = std::is_same_v<std::remove_cvref_t<T>, Omitted>;

/// Calls `f` with the first `N` of `arguments`.
template <std::size_t N, class F, class... T>
decltype(auto) with_leading(const F& f, T&... arguments) {
  return [&]<std::size_t... I>(std::index_sequence<I...>) -> decltype(auto) {
    return f(std::get<I>(std::tie(arguments...))...);
  }(std::make_index_sequence<N>());
}

/// The last but `N` of `arguments`.
template <std::size_t N, class... T>
auto& from_end(T&... arguments) {
  return std::get<sizeof...(T) - 1 - N>(std::tie(arguments...));
}

/// Where an algorithm's projections go, and what `{}` stands for before them.
template <Into Where, std::size_t After, class Default = Omitted, std::size_t Skipped = 0>
struct Projections {
  static constexpr Into where = Where;
  /// How many arguments come between the first range and the projections, at least.
  static constexpr std::size_t after = After;
  /// How many of those follow the one that a projection is folded into.
  static constexpr std::size_t skipped = Skipped;
  /// Whether that one is a functor.
  static constexpr bool has_test = !std::is_same_v<Default, Omitted>;
  static constexpr Default default_test{};
};

using NoProjections = Projections<Into::ranges, 9>;

/// `Form` has the algorithm's `name` and calls its iterator form.
template <class Form, Pattern Letters, class Result, class Projecting = NoProjections>
class Algorithm {
 public:
  template <class A, class B = Omitted, class C = Omitted, class D = Omitted, class E = Omitted,
            class F = Omitted, class G = Omitted, class H = Omitted, class I = Omitted>
  auto operator()(A&& a, B&& b = {}, C&& c = {}, D&& d = {}, E&& e = {}, F&& f = {}, G&& g = {},
                  H&& h = {}, I&& i = {}) const {
    if constexpr (AnyPolicy<std::remove_cvref_t<A>>) {
      return detail::with_own_policy(
          a, [&](const auto& how) { return measured(how, b, c, d, e, f, g, h, i); });
    } else {
      return measured(control::getDefault(), a, b, c, d, e, f, g, h, i);
    }
  }

 private:
  template <class How, class First, class Second, class... Rest>
  static auto measured(const How& how, First& first, Second& second, Rest&... rest) {
    using Item = typename FirstItems<First>::type;
    using It = std::remove_const_t<First>;
    if constexpr (Letters[1] != 'M' && !std::is_same_v<It, std::remove_const_t<Second>> &&
                  std::sentinel_for<std::remove_const_t<Second>, It>) {
      std::ranges::subrange range(first, second);
      return measured(how, range, rest...);
    } else if constexpr (needs_holder<First, Item> ||
                         (needs_holder<Second, Item> || ... || needs_holder<Rest, Item>)) {
      return detail::call_with_holders<OneOf<Result, returns::InOut, returns::InFun>>(
          [&](auto&... arguments) { return trimmed(how, arguments...); },
          on_ranges::holder_of<Item>(first), on_ranges::holder_of<Item>(second),
          on_ranges::holder_of<Item>(rest)...);
    } else {
      return trimmed(how, first, second, rest...);
    }
  }

  template <class... T>
  static constexpr bool ends_omitted() {
    bool is_omitted = false;
    ((is_omitted = IsOmitted<T>), ...);
    return is_omitted;
  }

  /// Two iterators may stand for the first range, unless a middle would come between them.
  template <class How, class It, class... Rest>
    requires(Iterator<std::remove_const_t<It>> && Letters[1] != 'M')
  static auto trimmed(const How& how, It& first, It& last, Rest&... rest) {
    Span<std::remove_const_t<It>> range{first, detail::length(request(), first, last)};
    return trimmed(how, range, rest...);
  }

  template <class How, class R, class... Rest>
  static auto trimmed(const How& how, R& range, Rest&... rest) {
    if constexpr (!SizedRange<R>) {
      static_assert(SizedRange<R>,
                    "bolt::cl::ranges: the first argument must be a range that ends");
    } else if constexpr (ends_omitted<Rest...>()) {
      return on_ranges::with_leading<sizeof...(Rest) - 1>(
          [&](auto&... given) { return trimmed(how, range, given...); }, rest...);
    } else {
      Span first = on_ranges::first_span<Letters>(range, rest...);
      if constexpr (std::is_same_v<How, no_wait> || std::is_same_v<Result, returns::Same>) {
        return choose(how, first, rest...);
      } else if constexpr (std::is_same_v<Result, returns::End>) {
        choose(how, first, rest...);
        return first.end();
      } else {
        return Result()(choose(how, first, rest...), first, rest...);
      }
    }
  }

  template <class How, class First, class... Rest>
  static auto choose(const How& how, First& first, Rest&... rest) {
    constexpr std::size_t leading = std::min(sizeof...(Rest), projections_start<Rest...>());
    constexpr std::size_t projections = sizeof...(Rest) - leading;
    const auto call = [&](auto&... others) {
      if constexpr (projections == 0) {
        return run(how, first, or_default(others)...);
      } else {
        if constexpr (Projecting::where == Into::test_of_two) {
          return project_each(how, or_identity(on_ranges::from_end<projections - 1>(rest...)),
                              or_identity(second_projection<projections>(rest...)), first,
                              or_default(others)...);
        } else {
          return project(how, on_ranges::from_end<projections - 1>(rest...), first,
                         second_projection<projections>(rest...), or_default(others)...);
        }
      }
    };
    return on_ranges::with_leading<leading>(call, rest...);
  }

  /// Longer forms, as those with a stencil or a `cl_code`, take no projections. They show by a
  /// range, an iterator or a string where a projection or its comparator would be.
  template <class... Rest>
  static constexpr std::size_t projections_start() {
    constexpr std::array<bool, sizeof...(Rest) + 1> is_data{
        (SizedRange<Rest> || Iterator<Rest> || CodeString<Rest>)...};
    constexpr std::size_t test = Projecting::after - 1 - Projecting::skipped;
    for (std::size_t k = 0; k < sizeof...(Rest); ++k) {
      const bool must_be_functor = k >= Projecting::after || (k == test && Projecting::has_test);
      if (must_be_functor && is_data.at(k)) return sizeof...(Rest);
    }
    return Projecting::after;
  }

  template <std::size_t Projections>
  static auto second_projection(auto&... rest) {
    if constexpr (Projections == 2) {
      return on_ranges::from_end<0>(rest...);
    } else {
      return Omitted();
    }
  }

  template <class T>
  static auto& or_default(T& argument) {
    if constexpr (IsOmitted<T>) {
      return Projecting::default_test;
    } else {
      return argument;
    }
  }

  template <class T>
  static auto or_identity(const T& projection) {
    if constexpr (IsOmitted<T>) {
      return std::identity();
    } else {
      return projection;
    }
  }

  /// Items that need not remember their range take half the room.
  template <class How, class OfA, class OfB, class A, class B, class Less>
  static auto project_each(const How& how, const OfA& of_a, const OfB& of_b, A& a, B& b, auto& out,
                           Less& less) {
    [[maybe_unused]] const auto alike = [&](const auto& both) {
      return run(how, a, b, out, on_ranges::with_projection<Into::test, ItemIn<A>>(less, both));
    };
    constexpr bool may_be_alike = std::is_same_v<OfA, OfB> && std::is_same_v<ItemIn<A>, ItemIn<B>>;
    if constexpr (may_be_alike && std::is_empty_v<OfA>) {
      return alike(of_a);
    } else {
      if constexpr (may_be_alike && std::equality_comparable<OfA>) {
        if (of_a == of_b) return alike(of_a);
      }
      auto from_a = detail::as_functor<ItemIn<A>>(of_a);
      auto from_b = detail::as_functor<ItemIn<B>>(of_b);
      using Apart = ProjectedApart<std::decay_t<Less>, decltype(from_a), decltype(from_b)>;
      return run(how, a, b, out, Apart{less, from_a, from_b});
    }
  }

  template <class How, class Projection, class First, class Second, class... Rest>
  static auto project(const How& how, Projection& projection, First& first, Second second,
                      Rest&... rest) {
    const auto folded = [&]<std::size_t I>(auto& argument) -> decltype(auto) {
      if constexpr (Projecting::where == Into::ranges) {
        if constexpr (I == 0 && !IsOmitted<Second>) {
          return on_ranges::projected(argument, second);
        } else {
          return argument;
        }
      } else if constexpr (I + 1 + Projecting::skipped == sizeof...(Rest)) {
        return on_ranges::with_projection<Projecting::where, ItemIn<First>>(
            argument, or_identity(projection));
      } else {
        return argument;
      }
    };
    const auto run_on = [&](auto&& range) {
      return [&]<std::size_t... I>(std::index_sequence<I...>) {
        return run(how, range, folded.template operator()<I>(rest)...);
      }(std::index_sequence_for<Rest...>());
    };
    if constexpr (Projecting::where != Into::ranges) {
      return run_on(first);
    } else if constexpr (IsOmitted<Projection>) {
      return on_ranges::unprojected(run_on(first));
    } else {
      return on_ranges::unprojected(run_on(on_ranges::projected(first, projection)));
    }
  }

  /// Only for an error's message.
  static Request request() { return {control::getDefault(), Form::name, {}}; }

  template <class How>
  static auto run(const How& how, const auto& first, auto&&... rest) {
    return std::apply([&](auto&&... arguments) { return Form::call(how, arguments...); },
                      on_ranges::expand<Letters>(
                          request(), first, on_ranges::callable<ItemIn<decltype(first)>>(rest)...));
  }
};

}  // namespace bolt::cl::detail::on_ranges
