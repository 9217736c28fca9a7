// bolt::cl::vec. Compiled by the host compiler and by the front end, so that both compute alike.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>
#include <type_traits>

#include "bolt/cl/clcode.h"
#include "bolt/cl/detail/shared/half.h"

namespace bolt::cl {

namespace detail::lanes {

// NOLINTBEGIN(readability-avoid-nested-conditional-operator,modernize-avoid-c-arrays): device code
template <class T, int N>
struct Lanes {
  T s[N];
  template <class Self>
  static auto& at(Self& self, std::size_t i) {
    return self.s[i];
  }
};

template <class T>
struct Lanes<T, 2> {
  T x, y;
  template <class Self>
  static auto& at(Self& self, std::size_t i) {
    return i == 0 ? self.x : self.y;
  }
};

template <class T>
struct Lanes<T, 3> {
  T x, y, z;
  template <class Self>
  static auto& at(Self& self, std::size_t i) {
    return i == 0 ? self.x : i == 1 ? self.y : self.z;
  }
};

template <class T>
struct Lanes<T, 4> {
  T x, y, z, w;
  template <class Self>
  static auto& at(Self& self, std::size_t i) {
    return i == 0 ? self.x : i == 1 ? self.y : i == 2 ? self.z : self.w;
  }
};
// NOLINTEND(readability-avoid-nested-conditional-operator,modernize-avoid-c-arrays)

/// An integer as an unsigned one, whose arithmetic wraps.
template <class T>
auto wrapping(T value) {
  if constexpr (std::is_integral_v<T>) {
    using Unsigned = std::conditional_t<sizeof(T) == 8, std::uint64_t, std::uint32_t>;
    return static_cast<Unsigned>(value);  // NOLINT(bugprone-signed-char-misuse): a number
  } else {
    return value;
  }
}

/// As in OpenCL, only the low bits of a shift's count matter.
template <class T>
std::uint32_t shift_count(T count) {
  return static_cast<std::uint32_t>(wrapping(count) % (8 * sizeof(T)));
}

}  // namespace detail::lanes

/// `N` numbers with the size and alignment of OpenCL's vector: three take the room of four. Up to
/// four are named `x`, `y`, `z` and `w`.
template <class T, int N>
struct alignas(sizeof(T) * (N == 3 ? 4 : N)) vec : detail::lanes::Lanes<T, N> {
  static_assert(N == 2 || N == 3 || N == 4 || N == 8 || N == 16,
                "a vec has 2, 3, 4, 8 or 16 components");

  using value_type = T;

  vec() = default;

  explicit vec(T every) {
    BOLT_UNROLL
    for (std::size_t i = 0; i < size(); ++i) (*this)[i] = every;
  }

  template <class... Values>
    requires(sizeof...(Values) == N)
  vec(Values... values) {
    std::size_t i = 0;
    (((*this)[i++] = static_cast<T>(values)), ...);
  }

  explicit vec(const T (&values)[N]) {  // NOLINT(modernize-avoid-c-arrays): device code
    BOLT_UNROLL
    for (std::size_t i = 0; i < size(); ++i) (*this)[i] = values[i];
  }

  /// Converts each component as `static_cast` does.
  template <class U>
  explicit vec(const vec<U, N>& other) {
    BOLT_UNROLL
    for (std::size_t i = 0; i < size(); ++i) (*this)[i] = static_cast<T>(other[i]);
  }

  static constexpr std::size_t size() { return N; }

  T& operator[](std::size_t i) { return detail::lanes::Lanes<T, N>::at(*this, i); }
  const T& operator[](std::size_t i) const { return detail::lanes::Lanes<T, N>::at(*this, i); }
};

namespace detail::lanes {

template <class T, int N, class F>
vec<T, N> zip(vec<T, N> a, const vec<T, N>& b, F f) {
  BOLT_UNROLL
  for (std::size_t i = 0; i < a.size(); ++i) a[i] = static_cast<T>(f(a[i], b[i]));
  return a;
}

}  // namespace detail::lanes

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are operators and names

/// Component by component. A scalar operand is first converted to the components' type.
#define BOLT_DETAIL_VEC_OPERATOR(op, of_p_and_q)                                \
  template <class T, int N>                                                     \
  vec<T, N> operator op(const vec<T, N>& a, const vec<T, N>& b) {               \
    using namespace detail::lanes;                                              \
    return zip(a, b, [](T p, T q) { return of_p_and_q; });                      \
  }                                                                             \
  template <class T, int N>                                                     \
  vec<T, N> operator op(const vec<T, N>& a, typename vec<T, N>::value_type b) { \
    return a op vec<T, N>(b);                                                   \
  }                                                                             \
  template <class T, int N>                                                     \
  vec<T, N> operator op(typename vec<T, N>::value_type a, const vec<T, N>& b) { \
    return vec<T, N>(a) op b;                                                   \
  }                                                                             \
  template <class T, int N, class Operand>                                      \
  vec<T, N>& operator op## = (vec<T, N> & a, const Operand& b) {                \
    return a = a op b;                                                          \
  }
// clang-format off
BOLT_DETAIL_VEC_OPERATOR(+, wrapping(p) + wrapping(q))
BOLT_DETAIL_VEC_OPERATOR(-, wrapping(p) - wrapping(q))
BOLT_DETAIL_VEC_OPERATOR(*, wrapping(p) * wrapping(q))
BOLT_DETAIL_VEC_OPERATOR(/, p / q)
BOLT_DETAIL_VEC_OPERATOR(%, p % q)
BOLT_DETAIL_VEC_OPERATOR(&, p & q)
BOLT_DETAIL_VEC_OPERATOR(|, p | q)
BOLT_DETAIL_VEC_OPERATOR(^, p ^ q)
BOLT_DETAIL_VEC_OPERATOR(<<, wrapping(p) << shift_count(q))
BOLT_DETAIL_VEC_OPERATOR(>>, p >> shift_count(q))
// clang-format on
#undef BOLT_DETAIL_VEC_OPERATOR

#define BOLT_DETAIL_VEC_NAMES(name, T) \
  using name##2 = vec<T, 2>;           \
  using name##3 = vec<T, 3>;           \
  using name##4 = vec<T, 4>;           \
  using name##8 = vec<T, 8>;           \
  using name##16 = vec<T, 16>;
BOLT_DETAIL_VEC_NAMES(char, std::int8_t)
BOLT_DETAIL_VEC_NAMES(uchar, std::uint8_t)
BOLT_DETAIL_VEC_NAMES(short, std::int16_t)
BOLT_DETAIL_VEC_NAMES(ushort, std::uint16_t)
BOLT_DETAIL_VEC_NAMES(int, std::int32_t)
BOLT_DETAIL_VEC_NAMES(uint, std::uint32_t)
BOLT_DETAIL_VEC_NAMES(long, std::int64_t)
BOLT_DETAIL_VEC_NAMES(ulong, std::uint64_t)
BOLT_DETAIL_VEC_NAMES(half, half)
BOLT_DETAIL_VEC_NAMES(float, float)
BOLT_DETAIL_VEC_NAMES(double, double)
#undef BOLT_DETAIL_VEC_NAMES

// NOLINTEND(bugprone-macro-parentheses)

template <class T, int N>
vec<T, N> operator-(const vec<T, N>& a) {
  return detail::lanes::zip(a, a, [](T p, T /*same*/) { return -detail::lanes::wrapping(p); });
}

template <class T, int N>
vec<T, N> operator~(const vec<T, N>& a) {
  return detail::lanes::zip(a, a, [](T p, T /*same*/) { return ~p; });
}

/// Whether all components are equal.
template <class T, int N>
bool operator==(const vec<T, N>& a, const vec<T, N>& b) {
  BOLT_UNROLL
  for (std::size_t i = 0; i < a.size(); ++i) {
    if (a[i] != b[i]) return false;
  }
  return true;
}

template <class T, int N>
vec<T, N> min(const vec<T, N>& a, const vec<T, N>& b) {
  return detail::lanes::zip(a, b, [](T p, T q) { return q < p ? q : p; });
}

template <class T, int N>
vec<T, N> max(const vec<T, N>& a, const vec<T, N>& b) {
  return detail::lanes::zip(a, b, [](T p, T q) { return p < q ? q : p; });
}

/// Adds the products from the first to the last.
template <class T, int N>
T dot(const vec<T, N>& a, const vec<T, N>& b) {
  const vec<T, N> products = a * b;
  auto sum = detail::lanes::wrapping(products[0]);
  BOLT_UNROLL
  for (std::size_t i = 1; i < a.size(); ++i) sum += detail::lanes::wrapping(products[i]);
  return static_cast<T>(sum);
}

template <class T>
vec<T, 3> cross(const vec<T, 3>& a, const vec<T, 3>& b) {
  using V = vec<T, 3>;
  return V(a.y, a.z, a.x) * V(b.z, b.x, b.y) - V(a.z, a.x, a.y) * V(b.y, b.z, b.x);
}

template <class T, int N>
T length(const vec<T, N>& a) {
  static_assert(!std::is_integral_v<T>, "length takes floating-point components");
  return std::sqrt(+cl::dot(a, a));
}

template <class T, int N>
vec<T, N> normalize(const vec<T, N>& a) {
  return a / cl::length(a);
}

}  // namespace bolt::cl
