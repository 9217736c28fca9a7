// What programs do with an element of a device_vector, besides reading and assigning it.
#pragma once

#include <cstddef>
#include <iosfwd>
#include <tuple>
#include <type_traits>
#include <utility>

#include "bolt/cl/detail/container/device_reference.h"

namespace bolt::cl::detail::iterators {

// NOLINTBEGIN(bugprone-exception-escape,performance-noexcept-swap): a transfer can fail

template <class A, class B>
concept ElementAndVariable = Proxy<A> && std::is_same_v<B, ValueOf<A>&>;

template <class A, class B>
  requires(Proxy<B> && ProxyFor<A, ValueOf<B>>) || ElementAndVariable<A, B> ||
          ElementAndVariable<B, A>
void swap(A&& a, B&& b) {
  const auto kept = iterators::value_of(a);
  a = b;
  b = kept;
}

template <class A, class B>
void swap_rows(A& a, B& b) {
  const auto swap_members = [](auto& x, auto& y) {
    if constexpr (Proxy<decltype(x)> || Proxy<decltype(y)>) {
      iterators::swap(x, y);
    } else if constexpr (requires { std::tuple_size<std::remove_cvref_t<decltype(x)>>(); } &&
                         !std::is_same_v<decltype(x), decltype(y)>) {
      iterators::swap_rows(x, y);
    } else {
      std::ranges::swap(x, y);
    }
  };
  std::apply([&](auto&... x) { std::apply([&](auto&... y) { (swap_members(x, y), ...); }, b); }, a);
}

// The rows of a zip iterator are temporary tuples of references.
template <class... A, class... B>
  requires(Proxy<A> || ...)
void swap(std::tuple<A...>&& a, std::tuple<B...>&& b) {
  iterators::swap_rows(a, b);
}
template <class... A, class... B>
  requires(Proxy<A> || ...)
void swap(std::tuple<A...>&& a, std::tuple<B...>& b) {
  iterators::swap_rows(a, b);
}
template <class... A, class... B>
  requires(Proxy<B> || ...)
void swap(std::tuple<A...>& a, std::tuple<B...>&& b) {
  iterators::swap_rows(a, b);
}

// NOLINTEND(bugprone-exception-escape,performance-noexcept-swap)

template <class Char, class Traits, Proxy P>
  requires requires(std::basic_ostream<Char, Traits>& out, P& element) {
    out << iterators::value_of(element);
  }
std::basic_ostream<Char, Traits>& operator<<(std::basic_ostream<Char, Traits>& out, P&& element) {
  out << iterators::value_of(element);  // NOLINT(bugprone-unintended-char-ostream-output)
  return out;
}

template <class Char, class Traits, Proxy P>
  requires requires(std::basic_istream<Char, Traits>& in, ValueOf<P>& item) { in >> item; }
std::basic_istream<Char, Traits>& operator>>(std::basic_istream<Char, Traits>& in, P&& element) {
  element.bolt_update([&](ValueOf<P>& item) { in >> item; });
  return in;
}

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is an operator

// The operand keeps its type, so that `v[i] *= 0.5` means for an `int` what it does on a variable.
// The compiler cannot see here that an operand is a constant which fits.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Wconversion"
#pragma GCC diagnostic ignored "-Wsign-conversion"
#pragma GCC diagnostic ignored "-Wfloat-conversion"
#define BOLT_DETAIL_COMPOUND_ASSIGNMENT(op)                                                   \
  template <Proxy P, class V>                                                                 \
    requires requires(ValueOf<P>& item, V& operand) { item op iterators::value_of(operand); } \
  P&& operator op(P&& element, V&& operand) {                                                 \
    const auto& value = iterators::value_of(operand);                                         \
    element.bolt_update([&](ValueOf<P>& item) { item op value; });                            \
    return std::forward<P>(element);                                                          \
  }
BOLT_DETAIL_COMPOUND_ASSIGNMENT(+=)
BOLT_DETAIL_COMPOUND_ASSIGNMENT(-=)
BOLT_DETAIL_COMPOUND_ASSIGNMENT(*=)
BOLT_DETAIL_COMPOUND_ASSIGNMENT(/=)
BOLT_DETAIL_COMPOUND_ASSIGNMENT(%=)
BOLT_DETAIL_COMPOUND_ASSIGNMENT(&=)
BOLT_DETAIL_COMPOUND_ASSIGNMENT(|=)
BOLT_DETAIL_COMPOUND_ASSIGNMENT(^=)
BOLT_DETAIL_COMPOUND_ASSIGNMENT(<<=)
BOLT_DETAIL_COMPOUND_ASSIGNMENT(>>=)
#undef BOLT_DETAIL_COMPOUND_ASSIGNMENT

#define BOLT_DETAIL_STEP(op)                                       \
  template <Proxy P>                                               \
    requires requires(ValueOf<P>& item) { op item; }               \
  P&& operator op(P&& element) {                                   \
    element.bolt_update([](ValueOf<P>& item) { op item; });        \
    return std::forward<P>(element);                               \
  }                                                                \
  template <Proxy P>                                               \
    requires requires(ValueOf<P>& item) { item op; }               \
  ValueOf<P> operator op(P&& element, int) {                       \
    return element.bolt_update([](ValueOf<P>& item) { item op; }); \
  }
BOLT_DETAIL_STEP(++)
BOLT_DETAIL_STEP(--)
#undef BOLT_DETAIL_STEP

// A conversion does not reach a class's member or template operators, and std::sort and its kin
// compare proxies directly. These forward to whichever operators the class has. They take
// forwarding references, or a member operator that is not const would tie with them.

template <class P>
concept ClassProxy = Proxy<P> && std::is_class_v<ValueOf<P>>;

#define BOLT_DETAIL_FORWARD(Result, op)                                                \
  template <class A, class B>                                                          \
    requires(ClassProxy<A> || ClassProxy<B>) &&                                        \
            requires(A& a, B& b) { iterators::value_of(a) op iterators::value_of(b); } \
  Result operator op(A&& a, B&& b) {                                                   \
    return iterators::value_of(a) op iterators::value_of(b);                           \
  }
BOLT_DETAIL_FORWARD(bool, ==)
BOLT_DETAIL_FORWARD(bool, !=)
BOLT_DETAIL_FORWARD(bool, <)
BOLT_DETAIL_FORWARD(bool, >)
BOLT_DETAIL_FORWARD(bool, <=)
BOLT_DETAIL_FORWARD(bool, >=)
BOLT_DETAIL_FORWARD(auto, +)
BOLT_DETAIL_FORWARD(auto, -)
BOLT_DETAIL_FORWARD(auto, *)
BOLT_DETAIL_FORWARD(auto, /)
#undef BOLT_DETAIL_FORWARD
#pragma GCC diagnostic pop

// NOLINTEND(bugprone-macro-parentheses)

template <ClassProxy P>
  requires requires(P& element) { -iterators::value_of(element); }
auto operator-(P&& element) {
  return -iterators::value_of(element);
}

}  // namespace bolt::cl::detail::iterators
