// How an algorithm is defined once, and becomes `bolt::cl::name([policy,] arguments [, cl_code])`.
#pragma once

#include <boost/preprocessor/punctuation/remove_parens.hpp>
#include <string_view>
#include <type_traits>
#include <utility>

#include "bolt/cl/clcode.h"
#include "bolt/cl/detail/call/adapting.h"
#include "bolt/cl/detail/call/misuse.h"
#include "bolt/cl/detail/call/parameter_lists.h"
#include "bolt/cl/detail/call/request.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are parts of a declaration

/// Starts the definition of an algorithm in `detail::algorithms`. The body that follows has the
/// parameters and a `request`; other algorithms call it as `NAME_body(request, ...)`.
///
///   HEAD       the template parameters, in parentheses
///   RESULT     the result's type, in parentheses if it has a comma
///   REQUIRED   `(Type, name)(Type, name)...`; parameters of one type share a pair of parentheses
///   the rest   up to three optional parameters, each `(Type, name, default)`
#define BOLT_DETAIL_ALGORITHM(HEAD, ...) BOLT_DETAIL_ALGORITHM_IF(HEAD, true, __VA_ARGS__)

/// Defines a further form of an algorithm, likewise.
#define BOLT_DETAIL_NEXT_FORM(HEAD, ...) BOLT_DETAIL_NEXT_FORM_IF(HEAD, true, __VA_ARGS__)

/// The same two with a requires-clause.
#define BOLT_DETAIL_ALGORITHM_IF(HEAD, IF, RESULT, NAME, ...) \
  BOLT_DETAIL_SHARED_OVERLOADS(NAME) BOLT_DETAIL_NEXT_FORM_IF(HEAD, IF, RESULT, NAME, __VA_ARGS__)
#define BOLT_DETAIL_NEXT_FORM_IF(HEAD, IF, RESULT, NAME, REQUIRED, ...)               \
  BOLT_DETAIL_DECLARE((template <BOLT_DETAIL_UNPACK HEAD> requires IF), RESULT, NAME, \
                      BOLT_DETAIL_NUMBERED(NAME##_takes_, __LINE__), REQUIRED, __VA_ARGS__)

// What all forms share: the overload of adapting.h, and the deleted ones of misuse.h. `NAME_call`
// finds the forms that follow through its `Entry`.
#define BOLT_DETAIL_SHARED_OVERLOADS(NAME)                                                        \
  struct NAME##_call {                                                                            \
    static constexpr std::string_view name = #NAME;                                               \
    template <class... Arguments>                                                                 \
    auto operator()(const Entry& entry, Arguments&... arguments) const                            \
        -> decltype(NAME##_body(entry, iterators::value_of(arguments)...)) {                      \
      return NAME##_body(entry, iterators::value_of(arguments)...);                               \
    }                                                                                             \
  };                                                                                              \
  }                                                                                               \
  namespace bolt::cl {                                                                            \
  template <class... Arguments>                                                                   \
    requires detail::Adaptable<detail::algorithms::NAME##_call, std::decay_t<Arguments>...>       \
  auto NAME(Arguments&&... arguments) {                                                           \
    return detail::adapt<detail::algorithms::NAME##_call>(std::forward<Arguments>(arguments)...); \
  }                                                                                               \
  template <detail::AnyPolicy Policy, class... Arguments,                                         \
            class Problem = detail::ProblemOf<detail::algorithms::NAME##_call, Arguments...>>     \
  void NAME(const Policy&, Arguments...) = delete;                                                \
  template <class... Arguments,                                                                   \
            class Problem = detail::ProblemOf<detail::algorithms::NAME##_call, Arguments...>>     \
  void NAME(Arguments...) = delete;                                                               \
  misuse::the_arguments_fit_no_form_or_the_items_lack_an_operator NAME(...) = delete;             \
  }                                                                                               \
  namespace bolt::cl::detail::algorithms {

/// For a name that the standard took up after Bolt 1.x. Argument-dependent lookup now finds
/// `std::NAME` for an old program's unqualified call. This form has the same shape, with `REST`
/// after the range, and wins by being constrained. It serves every form with that many arguments.
#define BOLT_DETAIL_OVER_STD(NAME, REST) BOLT_DETAIL_SHAPED_AS_STD(NAME, REST, REST)

/// The same, where an initial value follows the `FUNCTORS`. The shape includes the order of the
/// template's parameters, and libc++ declares that value's type before theirs.
#ifdef _LIBCPP_VERSION
#define BOLT_DETAIL_OVER_STD_WITH_INIT(NAME, FUNCTORS) \
  BOLT_DETAIL_SHAPED_AS_STD(NAME, (Out, out)(T, init)FUNCTORS, (Out, out)FUNCTORS(T, init))
#else
#define BOLT_DETAIL_OVER_STD_WITH_INIT(NAME, FUNCTORS) \
  BOLT_DETAIL_OVER_STD(NAME, (Out, out)FUNCTORS(T, init))
#endif

#define BOLT_DETAIL_SHAPED_AS_STD(NAME, DECLARED, REST)                                            \
  template <class In BOLT_DETAIL_EACH(CLASS, DECLARED)>                                            \
    requires detail::Accepts<detail::algorithms::NAME##_call, In, In BOLT_DETAIL_EACH(TYPE, REST)> \
  auto NAME(In first, In last BOLT_DETAIL_EACH(PARAMETER, REST)) {                                 \
    return bolt::cl::NAME(control::getDefault(), first, last BOLT_DETAIL_EACH(ARGUMENT, REST));    \
  }

// `TAKES` is never defined. It holds the constraints, whose names only `detail` can see.
#define BOLT_DETAIL_DECLARE(TEMPLATE, RESULT, NAME, TAKES, P, ...)                       \
  BOLT_DETAIL_UNPACK TEMPLATE void TAKES(BOLT_DETAIL_LIST(PARAMETER, P)                  \
                                             BOLT_DETAIL_OPTIONAL(__VA_ARGS__));         \
  }                                                                                      \
  namespace bolt::cl {                                                                   \
  BOLT_DETAIL_FORMS_0(NAME, TAKES, P, __VA_ARGS__)                                       \
  }                                                                                      \
  namespace bolt::cl::detail::algorithms {                                               \
  BOLT_DETAIL_UNPACK TEMPLATE BOOST_PP_REMOVE_PARENS(RESULT)                             \
      NAME##_body([[maybe_unused]] const Request& request BOLT_DETAIL_EACH(PARAMETER, P) \
                      BOLT_DETAIL_OPTIONAL(__VA_ARGS__))

// A `cl_code` may follow any number of the optional parameters, so each number has its own forms.
#define BOLT_DETAIL_FORMS_0(NAME, TAKES, P, ...) \
  BOLT_DETAIL_FORMS(NAME, TAKES, P) __VA_OPT__(BOLT_DETAIL_FORMS_1(NAME, TAKES, P, __VA_ARGS__))
#define BOLT_DETAIL_FORMS_1(NAME, TAKES, P, NEXT, ...)     \
  BOLT_DETAIL_FORMS(NAME, TAKES, P BOLT_DETAIL_GIVEN NEXT) \
  __VA_OPT__(BOLT_DETAIL_FORMS_2(NAME, TAKES, P BOLT_DETAIL_GIVEN NEXT, __VA_ARGS__))
#define BOLT_DETAIL_FORMS_2(NAME, TAKES, P, NEXT, ...)     \
  BOLT_DETAIL_FORMS(NAME, TAKES, P BOLT_DETAIL_GIVEN NEXT) \
  __VA_OPT__(BOLT_DETAIL_FORMS(NAME, TAKES, P BOLT_DETAIL_GIVEN NEXT BOLT_DETAIL_GIVEN __VA_ARGS__))
#define BOLT_DETAIL_GIVEN(Type, name, ...) (Type, name)

// `cl_code` is a pack, so that an unqualified call which `std::` takes too is not ambiguous. An
// argument such as `v[0]` reaches the constraints and the body as its value.
#define BOLT_DETAIL_FORMS(NAME, TAKES, P)                                                       \
  template <detail::ExecutionPolicy Policy = control BOLT_DETAIL_EACH(CLASS, P), class... Code> \
  auto NAME(const Policy& policy BOLT_DETAIL_EACH(PARAMETER, P), const Code&... cl_code)        \
      BOLT_DETAIL_FORM_CONSTRAINT(TAKES, P) {                                                   \
    return detail::enter(policy, #NAME, std::string_view(cl_code...),                           \
                         [&](const detail::algorithms::Entry& entry) {                          \
                           return NAME##_body(entry BOLT_DETAIL_EACH(VALUE, P));                \
                         });                                                                    \
  }                                                                                             \
  template <BOLT_DETAIL_LIST(CLASS, P), class... Code>                                          \
  auto NAME(BOLT_DETAIL_LIST(PARAMETER, P), const Code&... cl_code)                             \
      BOLT_DETAIL_FORM_CONSTRAINT(TAKES, P) {                                                   \
    return bolt::cl::NAME(control::getDefault() BOLT_DETAIL_EACH(ARGUMENT, P), cl_code...);     \
  }
#define BOLT_DETAIL_FORM_CONSTRAINT(TAKES, P) \
  requires detail::OptionalCode<Code...> &&   \
               requires { detail::algorithms::TAKES(BOLT_DETAIL_LIST(VALUE, P)); }

// NOLINTEND(bugprone-macro-parentheses)
