// The way in: every algorithm takes an optional leading control or no_wait, and an optional
// trailing cl_code.
#pragma once

#include <boost/preprocessor/repetition/enum_trailing_binary_params.hpp>
#include <boost/preprocessor/repetition/enum_trailing_params.hpp>
#include <boost/preprocessor/repetition/repeat.hpp>
#include <cstddef>
#include <memory>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "bolt/cl/control.h"
#include "bolt/cl/detail/call/concepts.h"
#include "bolt/cl/detail/call/deferral.h"
#include "bolt/cl/detail/call/misuse.h"
#include "bolt/cl/detail/call/observation.h"
#include "bolt/cl/detail/container/device_reference.h"
#include "bolt/cl/detail/source/translation_unit.h"

namespace bolt::cl::detail {

/// What may come before an algorithm's own arguments.
template <class T>
concept Manner = std::derived_from<T, control> || std::same_as<T, no_wait>;

/// What a call holds besides its algorithm's own arguments.
struct Request {
  const control& ctl;
  std::string_view algorithm;
  /// Device source, placed ahead of all other user code.
  std::string_view cl_code;
  /// As the caller was compiled, which may differ from the library.
  bool char_is_signed = std::is_signed_v<char>;
  /// Null if the caller waits.
  Deferral* deferral = nullptr;
  /// The caller's, whose blocks the call's templates see.
  TranslationUnit* unit = &this_unit;

  /// For a step whose result the host needs.
  Request waiting() const { return {ctl, algorithm, cl_code, char_is_signed, nullptr, unit}; }
};

/// Throws an error whose message is the algorithm's name and `problem`.
[[noreturn]] void refuse(const Request& request, std::string_view problem);

/// Announces that an engine is about to compute the call's result into `variable`.
template <class T>
void expect_result(const Request& request, const T& variable) {
  if (request.deferral == nullptr) return;
  request.deferral->expect_result(request, device_type<T>(), std::addressof(variable));
}

/// The value that the call computes, on its way out. It means nothing if the call does not wait.
template <class T>
T result(const Request& request, T value) {
  if (request.deferral == nullptr) return value;
  request.deferral->deliver_result(request, device_type<T>(), std::addressof(value));
  return value;
}

/// Runs `body(request)` as the public call `name`, without waiting.
template <class Body>
event deferred(const no_wait& how, std::string_view name, const Body& body) {
  Deferral deferral(how);
  const Request request{
      .ctl = deferral.ctl(), .algorithm = name, .cl_code = {}, .deferral = &deferral};
  detail::observed(request.ctl, name, [&] { body(request); });
  return deferral.finish(request);
}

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

template <class Algorithm>
struct Forms {
  template <class... Arguments>
  struct Take : std::bool_constant<Accepts<Algorithm, Arguments...>> {};
};

template <class Algorithm, class... Arguments>
concept Misused = starts_with_a_range<Arguments...> && !Accepts<Algorithm, Arguments...>;

template <class Algorithm, class... Arguments>
  requires Misused<Algorithm, Arguments...>
using ProblemOf =
    typename decltype(detail::diagnose<Forms<Algorithm>::template Take, Arguments...>())::type;

template <class Algorithm, class... Arguments>
auto run_algorithm(Request request, Arguments&... arguments) {
  if constexpr (Functor<Algorithm, const Request, Arguments...>) {
    return Algorithm()(request, arguments...);
  } else {
    return [&]<std::size_t... I>(std::tuple<Arguments&...> all, std::index_sequence<I...>) {
      request.cl_code = std::get<sizeof...(I)>(all);
      return Algorithm()(request, std::get<I>(all)...);
    }(std::tie(arguments...), std::make_index_sequence<sizeof...(Arguments) - 1>());
  }
}

template <class Algorithm, class... Arguments>
auto enter(const control& ctl, Arguments&... arguments) {
  return detail::observed(ctl, Algorithm::name, [&] {
    return detail::run_algorithm<Algorithm>({ctl, Algorithm::name, {}}, arguments...);
  });
}

template <class Algorithm, class... Arguments>
event enter(const no_wait& how, Arguments&... arguments) {
  return detail::deferred(how, Algorithm::name, [&](const Request& request) {
    detail::run_algorithm<Algorithm>(request, arguments...);
  });
}

}  // namespace bolt::cl::detail

/// Publishes `detail::algorithms::NAME(request, arguments...)` as
/// `bolt::cl::NAME([control or no_wait,] arguments... [, cl_code])`. An argument such as `v[0]`
/// arrives as its value. The deleted overloads are for misuse.h.
#define BOLT_DETAIL_PUBLISH(NAME)                                                                 \
  namespace bolt::cl {                                                                            \
  namespace detail::published {                                                                   \
  struct NAME##_algorithm {                                                                       \
    static constexpr std::string_view name = #NAME;                                               \
    template <class... Arguments>                                                                 \
    auto operator()(const Request& request, Arguments&... arguments) const                        \
        -> decltype(algorithms::NAME(request, iterators::value_of(arguments)...)) {               \
      return algorithms::NAME(request, iterators::value_of(arguments)...);                        \
    }                                                                                             \
  };                                                                                              \
  }                                                                                               \
  template <class... Arguments>                                                                   \
    requires detail::Accepts<detail::published::NAME##_algorithm, Arguments...>                   \
  auto NAME(const control& ctl, Arguments... arguments) {                                         \
    return detail::enter<detail::published::NAME##_algorithm>(ctl, arguments...);                 \
  }                                                                                               \
  template <class... Arguments>                                                                   \
    requires detail::Accepts<detail::published::NAME##_algorithm, Arguments...>                   \
  event NAME(const no_wait& how, Arguments... arguments) {                                        \
    return detail::enter<detail::published::NAME##_algorithm>(how, arguments...);                 \
  }                                                                                               \
  template <class... Arguments>                                                                   \
    requires detail::Accepts<detail::published::NAME##_algorithm, Arguments...>                   \
  auto NAME(Arguments... arguments) {                                                             \
    return detail::enter<detail::published::NAME##_algorithm>(control::getDefault(),              \
                                                              arguments...);                      \
  }                                                                                               \
  template <detail::Manner How, class... Arguments,                                               \
            class Problem = detail::ProblemOf<detail::published::NAME##_algorithm, Arguments...>> \
  void NAME(const How&, Arguments...) = delete;                                                   \
  template <class... Arguments,                                                                   \
            class Problem = detail::ProblemOf<detail::published::NAME##_algorithm, Arguments...>> \
  void NAME(Arguments...) = delete;                                                               \
  misuse::the_arguments_fit_no_form_or_the_items_lack_an_operator NAME(...) = delete;             \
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
