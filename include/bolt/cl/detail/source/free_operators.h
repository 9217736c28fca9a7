// Asks the host's compiler which free operators a type has. The device would not miss one that lies
// outside the macros if it had another way to apply the operator.
#pragma once

#include <array>
#include <atomic>
#include <compare>
#include <cstdint>
#include <string>
#include <string_view>
#include <type_traits>

namespace bolt::cl::detail::operator_probes {

/// The rivals below win over none, and tie with any that would convert the operands.
struct Rival {
  template <class T>
  Rival(const T&);  // NOLINT(google-explicit-constructor)
};

template <class Result>
concept Users = !std::is_same_v<Result, Rival>;

template <class T>
concept ActsAsNumber = std::is_enum_v<T> || std::is_convertible_v<T&, double>;

template <class T>
concept Orders = requires(T& a) { a <=> a; };

template <class T>
concept Equates = requires(T& a) { a == a; };

// The last column says whether C++ can rewrite the operator into another.
// clang-format off
#define BOLT_DETAIL_FOR_EACH_OPERATOR(X)     \
  X(less,          <,   BINARY, Orders<T>)   \
  X(greater,       >,   BINARY, Orders<T>)   \
  X(less_equal,    <=,  BINARY, Orders<T>)   \
  X(greater_equal, >=,  BINARY, Orders<T>)   \
  X(not_equal,     !=,  BINARY, Equates<T>)  \
  X(equal,         ==,  BINARY, false)       \
  X(three_way,     <=>, BINARY, false)       \
  X(plus,          +,   BINARY, false)       \
  X(minus,         -,   BINARY, false)       \
  X(times,         *,   BINARY, false)       \
  X(divide,        /,   BINARY, false)       \
  X(modulus,       %,   BINARY, false)       \
  X(bit_and,       &,   BINARY, false)       \
  X(bit_or,        |,   BINARY, false)       \
  X(bit_xor,       ^,   BINARY, false)       \
  X(shift_left,    <<,  BINARY, false)       \
  X(shift_right,   >>,  BINARY, false)       \
  X(logical_and,   &&,  BINARY, false)       \
  X(logical_or,    ||,  BINARY, false)       \
  X(promote,       +,   UNARY,  false)       \
  X(negate,        -,   UNARY,  false)       \
  X(bit_not,       ~,   UNARY,  false)       \
  X(logical_not,   !,   UNARY,  false)
// clang-format on

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators
#define BOLT_DETAIL_BINARY_OF(first, second) (first, second)
#define BOLT_DETAIL_UNARY_OF(first, second) (first)
#define BOLT_DETAIL_BINARY_REST(second) (second)
#define BOLT_DETAIL_UNARY_REST(second) ()
#define BOLT_DETAIL_BINARY_MARK ""
#define BOLT_DETAIL_UNARY_MARK "u"

// The rivals have a namespace to themselves, where no expression with an operator can see them.
#define BOLT_DETAIL_PROBE(name, op, ARITY, rewrites)              \
  namespace called {                                              \
  Rival operator op BOLT_DETAIL_##ARITY##_OF(Rival, Rival);       \
  template <class A, class B>                                     \
  concept name = requires(A& a, B& b) {                           \
    { operator op BOLT_DETAIL_##ARITY##_OF(a, b) } -> Users;      \
  };                                                              \
  }                                                               \
  template <class T>                                              \
  concept name = (ActsAsNumber<T> || rewrites || requires(T& a) { \
                   a.operator op BOLT_DETAIL_##ARITY##_REST(a);   \
                 }) && called::name<T, T>;
#define BOLT_DETAIL_SYMBOL(name, op, ARITY, rewrites) BOLT_DETAIL_##ARITY##_MARK #op,
#define BOLT_DETAIL_ANSWER(name, op, ARITY, rewrites) found = found << 1U | (name<T> ? 1U : 0U);
#define BOLT_DETAIL_MIXED_ANSWER(name, op, ARITY, rewrites) \
  found = found << 1U | (called::name<A, B> ? 1U : 0U);
// NOLINTEND(bugprone-macro-parentheses)

BOLT_DETAIL_FOR_EACH_OPERATOR(BOLT_DETAIL_PROBE)

inline constexpr auto symbols =
    std::to_array<std::string_view>({BOLT_DETAIL_FOR_EACH_OPERATOR(BOLT_DETAIL_SYMBOL)});

/// A bit for each of `symbols`, the last one lowest.
template <class T>
consteval std::uint32_t declared_here() {
  std::uint32_t found = 0;
  BOLT_DETAIL_FOR_EACH_OPERATOR(BOLT_DETAIL_ANSWER)
  return found;
}

template <class A, class B>
consteval std::uint32_t declared_between() {
  std::uint32_t found = 0;
  BOLT_DETAIL_FOR_EACH_OPERATOR(BOLT_DETAIL_MIXED_ANSWER)
  return found;
}

#undef BOLT_DETAIL_FOR_EACH_OPERATOR
#undef BOLT_DETAIL_BINARY_OF
#undef BOLT_DETAIL_UNARY_OF
#undef BOLT_DETAIL_BINARY_REST
#undef BOLT_DETAIL_UNARY_REST
#undef BOLT_DETAIL_BINARY_MARK
#undef BOLT_DETAIL_UNARY_MARK
#undef BOLT_DETAIL_PROBE
#undef BOLT_DETAIL_SYMBOL
#undef BOLT_DETAIL_ANSWER
#undef BOLT_DETAIL_MIXED_ANSWER

// The linker keeps one unit's answer, which may not be that of the unit with the operator. So each
// unit that has any reports them as it starts.
template <class A, class B>
constinit inline std::atomic<std::uint32_t> declared_anywhere = 0;

template <class A, class B, std::uint32_t Found>
inline const std::uint32_t reported = declared_anywhere<A, B> |= Found;

template <class A, class B, std::uint32_t Here>
std::uint32_t with_other_units() {
  if constexpr (Here != 0) static_cast<void>(&reported<A, B, Here>);
  return Here | declared_anywhere<A, B>;
}

/// Those of the type alone, of the type and a number, and of a number and the type.
std::string symbols_of(std::uint32_t own, std::uint32_t left = 0, std::uint32_t right = 0);

/// As `FreeOperators::symbols`.
template <class T>
std::string free_operators_of() {
  const std::uint32_t own = with_other_units<T, T, declared_here<T>()>();
  if constexpr (std::is_convertible_v<T&, double>) {
    return symbols_of(own, with_other_units<T, int, declared_between<T, int>()>(),
                      with_other_units<int, T, declared_between<int, T>()>());
  } else {
    return symbols_of(own);
  }
}

}  // namespace bolt::cl::detail::operator_probes
