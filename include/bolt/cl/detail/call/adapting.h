// Brings a call with one of the standard's policies, or with iterators that are not random-access,
// to the form of an algorithm that takes neither.
#pragma once

#include <cstddef>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "bolt/cl/detail/call/policies.h"
#include "bolt/cl/detail/call/stand_ins.h"

namespace bolt::cl::detail {

// An `Algorithm` is a functor that calls whichever body takes its arguments.

template <class Algorithm, class Arguments, std::size_t... I>
constexpr bool takes_all_before_code(std::index_sequence<I...> /*leading*/) {
  if constexpr (CodeString<std::tuple_element_t<sizeof...(I), Arguments>>) {
    return Functor<Algorithm, const algorithms::Entry, std::tuple_element_t<I, Arguments>...>;
  }
  return false;
}

template <class Algorithm, class... Arguments>
concept Accepts =
    sizeof...(Arguments) >= 2 && (Functor<Algorithm, const algorithms::Entry, Arguments...> ||
                                  takes_all_before_code<Algorithm, std::tuple<Arguments...>>(
                                      std::make_index_sequence<sizeof...(Arguments) - 1>()));

/// Makes a call that `Algorithm` accepts.
template <class Algorithm, ExecutionPolicy Policy, class... Arguments>
auto enter_form(const Policy& policy, Arguments&... arguments) {
  constexpr bool has_code = !Functor<Algorithm, const algorithms::Entry, Arguments...>;
  const std::tuple<Arguments&...> all(arguments...);
  std::string_view cl_code;
  if constexpr (has_code) cl_code = std::get<sizeof...(Arguments) - 1>(all);
  return [&]<std::size_t... I>(std::index_sequence<I...>) {
    return detail::enter(policy, Algorithm::name, cl_code, [&](const algorithms::Entry& entry) {
      return Algorithm()(entry, std::get<I>(all)...);
    });
  }(std::make_index_sequence<sizeof...(Arguments) - (has_code ? 1 : 0)>());
}

template <class It>
struct ItemsOrNone : std::type_identity<void> {};
template <class It>
  requires requires { typename ItemOf<It>; }
struct ItemsOrNone<It> : std::type_identity<ItemOf<It>> {};

/// What the algorithm gets for a `T`, in a call whose first argument is a `First`.
template <class T, class First>
using Adapted = std::remove_reference_t<
    decltype(detail::holder_of<typename ItemsOrNone<First>::type>(std::declval<T&>()).argument)>;

/// The two ends of a range must compare, which those of output iterators do not.
template <class Algorithm, class... Arguments>
inline constexpr bool accepts_adapted = false;

template <class Algorithm, class First, class Second, class... Rest>
  requires(!AnyPolicy<First> &&
           !(iterators::is_appending<Adapted<First, First>> && std::is_same_v<First, Second>))
inline constexpr bool accepts_adapted<Algorithm, First, Second, Rest...> =
    Accepts<Algorithm, Adapted<First, First>, Adapted<Second, First>, Adapted<Rest, First>...>;

template <class Algorithm, AnyPolicy Policy, class Second, class... Rest>
inline constexpr bool accepts_adapted<Algorithm, Policy, Second, Rest...> =
    accepts_adapted<Algorithm, Second, Rest...>;

template <class Algorithm, class... Arguments>
concept Adaptable = ((StandardPolicy<Arguments> || SequentialIterator<Arguments>) || ...) &&
                    accepts_adapted<Algorithm, Arguments...>;

/// Those that read a stream no further than the position that they return.
constexpr bool stops_at_result(std::string_view algorithm) {
  return algorithm.starts_with("for_each") || algorithm.starts_with("uninitialized") ||
         (algorithm.starts_with("find") && algorithm != "find_end");
}

template <class Algorithm, AnyPolicy Policy, class First, class... Rest>
auto adapt(const Policy& policy, First first, Rest... rest) {
  using Item = typename ItemsOrNone<First>::type;
  return detail::with_own_policy(policy, [&](const auto& how) {
    return detail::call_with_holders<stops_at_result(Algorithm::name)>(
        [&](auto&... arguments) { return detail::enter_form<Algorithm>(how, arguments...); },
        detail::holder_of<Item>(first), detail::holder_of<Item>(rest)...);
  });
}

template <class Algorithm, class First, class... Rest>
  requires(!AnyPolicy<First>)
auto adapt(First first, Rest... rest) {
  return detail::adapt<Algorithm>(control::getDefault(), first, rest...);
}

}  // namespace bolt::cl::detail
