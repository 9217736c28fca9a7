// `fma` by arithmetic on integers, for hosts and devices whose own is wrong or missing. Compiled by
// the host compiler and by the front end.
#pragma once

#include <bit>
#include <cmath>
#include <cstdint>
#include <type_traits>

#include "bolt/cl/detail/shared/bins.h"

namespace bolt::cl::detail::accessors {

template <class T>
constexpr int significand_bits = sizeof(T) == 4 ? 24 : 53;

/// That of the last bit of a denormal number.
template <class T>
constexpr int least_exponent = sizeof(T) == 4 ? -149 : -1074;

template <class T>
using BitsOfReal = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;

/// `(high * 2^64 + low) * 2^exponent`
struct LongReal {
  std::uint64_t high;
  std::uint64_t low;
  int exponent;
};

/// The size of a finite `x` other than zero, with its first bit at the place `top` of `low`.
template <class T>
LongReal unpacked_real(T x, int top) {
  constexpr int fraction_bits = significand_bits<T> - 1;
  const std::uint64_t bits = std::bit_cast<BitsOfReal<T>>(x) << 1 >> 1;
  const std::uint64_t field = bits >> fraction_bits;
  const std::uint64_t doublings = field == 0 ? 0 : field - 1;
  const std::uint64_t digits = bits - (doublings << fraction_bits);
  const int shift = std::countl_zero(digits) - (63 - top);
  return LongReal{0, digits << shift, static_cast<int>(doublings) + least_exponent<T> - shift};
}

/// Drops the bits below `exponent`, and sets the last one if any of them was set.
inline LongReal cut_at_exponent(LongReal x, int exponent) {
  const int shift = exponent - x.exponent;
  if (shift <= 0) return x;
  if (shift >= 128) return LongReal{0, 1, exponent};
  const int within = shift % 64;
  const std::uint64_t from_high = x.high << 1 << (63 - within);
  const std::uint64_t lost = shift < 64 ? x.low << (64 - within) : x.low | from_high;
  const std::uint64_t kept = shift < 64 ? from_high | x.low >> within : x.high >> within;
  return LongReal{shift < 64 ? x.high >> within : 0, kept | (lost != 0 ? 1 : 0), exponent};
}

/// The nearest `T`, or of two the even one. `x` is not zero.
template <class T>
T nearest_real(LongReal x) {
  constexpr int fraction_bits = significand_bits<T> - 1;
  const int length = x.high != 0 ? 128 - std::countl_zero(x.high) : 64 - std::countl_zero(x.low);
  const int last = x.exponent + length - significand_bits<T>;
  const int doublings = last > least_exponent<T> ? last - least_exponent<T> : 0;
  const int quarter = doublings + least_exponent<T> - 2;
  const LongReal cut = accessors::cut_at_exponent(x, quarter);
  const std::uint64_t quarters = cut.low << (cut.exponent - quarter);
  const std::uint64_t bits = (static_cast<std::uint64_t>(doublings) << fraction_bits) +
                             ((quarters + 1 + (quarters >> 2 & 1)) >> 2);
  constexpr std::uint64_t infinity = std::uint64_t{sizeof(T) == 4 ? 0xFF : 0x7FF} << fraction_bits;
  return std::bit_cast<T>(static_cast<BitsOfReal<T>>(bits < infinity ? bits : infinity));
}

/// `a * b + c`, rounded once.
template <class T>
T exact_fma(T a, T b, T c) {
  if (a == 0 || b == 0 || !std::isfinite(a) || !std::isfinite(b)) return a * b + c;
  if (!std::isfinite(c)) return c;
  if (c == 0) return a * b;

  // Both terms start at bit 124 or 125 and end in 20 zeros, so one that loses bits is far the less.
  const LongReal x = accessors::unpacked_real(a, 62);
  const LongReal y = accessors::unpacked_real(b, 62);
  const LongReal z = accessors::unpacked_real(c, 61);
  const LongReal product = accessors::cut_at_exponent(
      LongReal{accessors::high_product(x.low, y.low), x.low * y.low, x.exponent + y.exponent},
      z.exponent - 64);
  const LongReal addend =
      accessors::cut_at_exponent(LongReal{z.low, 0, z.exponent - 64}, product.exponent);

  const bool product_leads =
      product.high != addend.high ? product.high > addend.high : product.low > addend.low;
  const bool product_is_negative = std::signbit(a) != std::signbit(b);
  LongReal sum = product_leads ? product : addend;
  const LongReal less = product_leads ? addend : product;
  if (product_is_negative == std::signbit(c)) {
    sum.low += less.low;
    sum.high += less.high + (sum.low < less.low ? 1 : 0);
  } else {
    sum.high -= less.high + (sum.low < less.low ? 1 : 0);
    sum.low -= less.low;
  }
  if ((sum.high | sum.low) == 0) return 0;
  const T size = accessors::nearest_real<T>(sum);
  const bool is_negative = product_leads ? product_is_negative : std::signbit(c);
  return is_negative ? -size : size;
}

}  // namespace bolt::cl::detail::accessors
