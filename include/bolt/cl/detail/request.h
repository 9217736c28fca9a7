// The way in: every algorithm takes an optional leading control and an optional trailing cl_code.
#pragma once

#include <boost/preprocessor/repetition/enum_trailing_binary_params.hpp>
#include <boost/preprocessor/repetition/enum_trailing_params.hpp>
#include <boost/preprocessor/repetition/repeat.hpp>
#include <cstddef>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "bolt/cl/detail/concepts.h"
#include "bolt/cl/detail/control_class.h"
#include "bolt/cl/detail/device_reference.h"
#include "bolt/cl/detail/observation.h"

namespace bolt::cl::detail {

/// What a call holds besides its algorithm's own arguments.
struct Request {
  const control& ctl;
  std::string_view algorithm;
  /// Device source, placed ahead of all other user code.
  std::string_view cl_code;
  /// As the caller was compiled, which may differ from the library.
  bool char_is_signed = std::is_signed_v<char>;
};

/// Throws an error whose message is the algorithm's name and `problem`.
[[noreturn]] void refuse(const Request& request, std::string_view problem);

template <class Algorithm, class Arguments, std::size_t... I>
constexpr bool takes_all_before_code(std::index_sequence<I...> /*leading*/) {
  if constexpr (CodeString<std::tuple_element_t<sizeof...(I), Arguments>>) {
    return Functor<Algorithm, const Request, std::tuple_element_t<I, Arguments>...>;
  }
  return false;
}

template <class Algorithm, class... Arguments>
concept Accepts =
    sizeof...(Arguments) >= 2 && (Functor<Algorithm, const Request, Arguments...> ||
                                  takes_all_before_code<Algorithm, std::tuple<Arguments...>>(
                                      std::make_index_sequence<sizeof...(Arguments) - 1>()));

template <class Algorithm, class... Arguments>
auto run_algorithm(const control& ctl, Arguments&... arguments) {
  if constexpr (Functor<Algorithm, const Request, Arguments...>) {
    return Algorithm()(Request{ctl, Algorithm::name, {}}, arguments...);
  } else {
    return [&]<std::size_t... I>(std::tuple<Arguments&...> all, std::index_sequence<I...>) {
      return Algorithm()(Request{ctl, Algorithm::name, std::get<sizeof...(I)>(all)},
                         std::get<I>(all)...);
    }(std::tie(arguments...), std::make_index_sequence<sizeof...(Arguments) - 1>());
  }
}

template <class Algorithm, class... Arguments>
auto enter(const control& ctl, Arguments&... arguments) {
  return detail::observed(ctl, Algorithm::name,
                          [&] { return detail::run_algorithm<Algorithm>(ctl, arguments...); });
}

}  // namespace bolt::cl::detail

/// Publishes `detail::algorithms::NAME(request, arguments...)` as
/// `bolt::cl::NAME([control,] arguments... [, cl_code])`. An argument such as `v[0]` arrives as its
/// value.
#define BOLT_DETAIL_PUBLISH(NAME)                                                    \
  namespace bolt::cl {                                                               \
  namespace detail::published {                                                      \
  struct NAME##_algorithm {                                                          \
    static constexpr std::string_view name = #NAME;                                  \
    template <class... Arguments>                                                    \
    auto operator()(const Request& request, Arguments&... arguments) const           \
        -> decltype(algorithms::NAME(request, iterators::value_of(arguments)...)) {  \
      return algorithms::NAME(request, iterators::value_of(arguments)...);           \
    }                                                                                \
  };                                                                                 \
  }                                                                                  \
  template <class... Arguments>                                                      \
    requires detail::Accepts<detail::published::NAME##_algorithm, Arguments...>      \
  auto NAME(const control& ctl, Arguments... arguments) {                            \
    return detail::enter<detail::published::NAME##_algorithm>(ctl, arguments...);    \
  }                                                                                  \
  template <class... Arguments>                                                      \
    requires detail::Accepts<detail::published::NAME##_algorithm, Arguments...>      \
  auto NAME(Arguments... arguments) {                                                \
    return detail::enter<detail::published::NAME##_algorithm>(control::getDefault(), \
                                                              arguments...);         \
  }                                                                                  \
  }

/// Publishes a name that the standard took up after Bolt 1.x. Argument-dependent lookup now finds
/// `std::NAME` for an old program's unqualified call, and that would beat a variadic template.
/// These forms have its shapes, and win by being constrained.
#define BOLT_DETAIL_PUBLISH_OVER_STD(NAME)         \
  BOLT_DETAIL_PUBLISH(NAME)                        \
  namespace bolt::cl {                             \
  BOOST_PP_REPEAT(5, BOLT_DETAIL_RANGE_FORM, NAME) \
  }

/// `NAME(first, last, and n arguments more)`.
#define BOLT_DETAIL_RANGE_FORM(z, n, NAME)                                              \
  template <class It BOOST_PP_ENUM_TRAILING_PARAMS(n, class T)>                         \
    requires detail::Accepts<detail::published::NAME##_algorithm, It,                   \
                             It BOOST_PP_ENUM_TRAILING_PARAMS(n, T)>                    \
  auto NAME(It first, It last BOOST_PP_ENUM_TRAILING_BINARY_PARAMS(n, T, argument)) {   \
    return detail::enter<detail::published::NAME##_algorithm>(                          \
        control::getDefault(), first, last BOOST_PP_ENUM_TRAILING_PARAMS(n, argument)); \
  }
