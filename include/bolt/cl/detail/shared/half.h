// bolt::cl::half. Compiled by the host compiler and by the front end. It needs no `cl_khr_fp16`.
#pragma once

#include <bit>
#include <cstdint>
#include <limits>
#include <type_traits>

namespace bolt::cl {

namespace detail {

#ifdef BOLT_ON_DEVICE

inline float float_of_half(std::uint16_t bits) {
  return vload_half(0, reinterpret_cast<const ::half*>(&bits));
}

inline std::uint16_t half_of_float(float value) {
  std::uint16_t bits;
  vstore_half_rte(value, 0, reinterpret_cast<::half*>(&bits));
  return bits;
}

#else

constexpr float float_of_half(std::uint16_t bits) {
  const std::uint32_t sign = (bits & 0x8000U) << 16;
  const std::uint32_t rest = bits & 0x7FFFU;
  if (rest >= 0x7C00) return std::bit_cast<float>(sign | 0x7F800000U | rest << 13);
  const float magnitude = rest < 0x400 ? static_cast<float>(rest) * 0x1p-24F
                                       : std::bit_cast<float>((rest << 13) + ((127U - 15U) << 23));
  return sign != 0 ? -magnitude : magnitude;
}

constexpr std::uint16_t half_of_float(float value) {
  const auto bits = std::bit_cast<std::uint32_t>(value);
  const std::uint32_t rest = bits & 0x7FFFFFFFU;
  std::uint32_t magnitude = rest > 0x7F800000U ? 0x7E00 : 0x7C00;
  if (rest < std::bit_cast<std::uint32_t>(0x1p-14F)) {
    // Next to 0.5 a float's last place is that of a subnormal half, so the addition rounds.
    magnitude = std::bit_cast<std::uint32_t>(std::bit_cast<float>(rest) + 0.5F) & 0x7FFU;
  } else if (rest < std::bit_cast<std::uint32_t>(0x1p16F)) {
    magnitude = (rest - ((127U - 15U) << 23) + 0xFFFU + (rest >> 13 & 1U)) >> 13;
  }
  return static_cast<std::uint16_t>((bits >> 16 & 0x8000U) | magnitude);
}

#endif

/// Rounds to odd, after which rounding to half gives what rounding `value` itself would.
template <class T>
constexpr float float_for_half(T value) {
  const auto near = static_cast<float>(value);
  if constexpr (std::is_floating_point_v<T> && sizeof(T) > sizeof(float)) {
    const bool went_up = near > value;
    if (!went_up && !(near < value)) return near;
    const std::uint32_t overshoot = went_up == (value > 0) ? 1 : 0;
    return std::bit_cast<float>((std::bit_cast<std::uint32_t>(near) - overshoot) | 1U);
  } else {
    return near;
  }
}

}  // namespace detail

/// An IEEE 754 number of 16 bits. Two of them give a correctly rounded `half`; with any other
/// operand it counts as a `float`.
class half {
 public:
  half() = default;

  template <class T>
    requires std::is_arithmetic_v<T>
  constexpr half(T value) : bits_(detail::half_of_float(detail::float_for_half(value))) {}

  constexpr operator float() const { return detail::float_of_half(bits_); }

  constexpr half operator-() const { return -static_cast<float>(*this); }

 private:
  friend struct std::numeric_limits<half>;
  struct Bits {};
  constexpr half(Bits /*unused*/, std::uint16_t bits) : bits_(bits) {}

  std::uint16_t bits_;
};

// NOLINTBEGIN(bugprone-macro-parentheses): the argument is an operator
#define BOLT_DETAIL_HALF_OPERATOR(op)                                \
  template <class H>                                                 \
    requires std::is_same_v<H, half>                                 \
  constexpr H operator op(H a, H b) {                                \
    return static_cast<float>(a) op static_cast<float>(b);           \
  }                                                                  \
  template <class H, class Integer>                                  \
    requires(std::is_same_v<H, half> && std::is_integral_v<Integer>) \
  constexpr float operator op(H a, Integer b) {                      \
    return static_cast<float>(a) op static_cast<float>(b);           \
  }                                                                  \
  template <class T>                                                 \
  constexpr half& operator op## = (half & a, T b) {                  \
    return a = a op b;                                               \
  }
// NOLINTEND(bugprone-macro-parentheses)
BOLT_DETAIL_HALF_OPERATOR(+)
BOLT_DETAIL_HALF_OPERATOR(-)
BOLT_DETAIL_HALF_OPERATOR(*)
BOLT_DETAIL_HALF_OPERATOR(/)
#undef BOLT_DETAIL_HALF_OPERATOR

constexpr half& operator++(half& a) { return a += 1; }
constexpr half& operator--(half& a) { return a -= 1; }
constexpr half operator++(half& a, int) {
  const half before = a;
  ++a;
  return before;
}
constexpr half operator--(half& a, int) {
  const half before = a;
  --a;
  return before;
}

}  // namespace bolt::cl

namespace std {

template <>
struct numeric_limits<bolt::cl::half> {
 private:
  using T = bolt::cl::half;

 public:
  static constexpr bool is_specialized = true;
  static constexpr bool is_signed = true;
  static constexpr bool is_integer = false;
  static constexpr bool is_exact = false;
  static constexpr bool is_iec559 = true;
  static constexpr bool is_bounded = true;
  static constexpr bool is_modulo = false;
  static constexpr bool has_infinity = true;
  static constexpr bool has_quiet_NaN = true;
  static constexpr bool has_signaling_NaN = true;
  static constexpr bool has_denorm_loss = false;
  static constexpr bool traps = false;
  static constexpr bool tinyness_before = false;
  static constexpr int radix = 2;
  static constexpr int digits = 11;
  static constexpr int digits10 = 3;
  static constexpr int max_digits10 = 5;
  static constexpr int min_exponent = -13;
  static constexpr int min_exponent10 = -4;
  static constexpr int max_exponent = 16;
  static constexpr int max_exponent10 = 4;
#ifndef BOLT_ON_DEVICE
  static constexpr auto has_denorm = numeric_limits<float>::has_denorm;
  static constexpr auto round_style = round_to_nearest;
#endif

  static constexpr T min() { return T(T::Bits{}, 0x0400); }
  static constexpr T max() { return T(T::Bits{}, 0x7BFF); }
  static constexpr T lowest() { return T(T::Bits{}, 0xFBFF); }
  static constexpr T epsilon() { return T(T::Bits{}, 0x1400); }
  static constexpr T round_error() { return T(T::Bits{}, 0x3800); }
  static constexpr T denorm_min() { return T(T::Bits{}, 0x0001); }
  static constexpr T infinity() { return T(T::Bits{}, 0x7C00); }
  static constexpr T quiet_NaN() { return T(T::Bits{}, 0x7E00); }
  static constexpr T signaling_NaN() { return T(T::Bits{}, 0x7D00); }
};

}  // namespace std
