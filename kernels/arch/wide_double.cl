// Arithmetic of about 75 bits on pairs of doubles, with its logarithm, exponential, sine and angle.
// It needs no `fma`, and a compiler that fuses products with sums does it no harm.

#include "bolt/cl/detail/shared/exact_fma.h"

namespace bolt::kernels::arch::own {

/// `head` is the sum, rounded. Both are finite.
struct WideDouble {
  double head;
  double tail;
  constexpr WideDouble(double head, double tail = 0) : head(head), tail(tail) {}
};

constexpr WideDouble pi(0x1.921fb54442d18p+1, 0x1.1a62633145c07p-53);
constexpr WideDouble ln_2(0x1.62e42fefa39efp-1, 0x1.abc9e3b39803fp-56);
constexpr WideDouble ln_10(0x1.26bb1bbb55516p+1, -0x1.f48ad494ea3e9p-53);
constexpr double infinity = INFINITY;
constexpr double no_number = NAN;

inline WideDouble exact_sum_of(double a, double b) {
  const double sum = a + b;
  const double from_b = sum - a;
  return {sum, (a - (sum - from_b)) + (b - from_b)};
}

inline WideDouble operator-(WideDouble a) { return {-a.head, -a.tail}; }
inline WideDouble operator+(WideDouble a, WideDouble b) {
  const WideDouble heads = exact_sum_of(a.head, b.head);
  return exact_sum_of(heads.head, heads.tail + (a.tail + b.tail));
}
inline WideDouble operator-(WideDouble a, WideDouble b) { return a + -b; }
inline WideDouble operator*(WideDouble a, WideDouble b) {
  // The product of the first 26 bits of each is exact.
  const double x = as_double(as_ulong(a.head) >> 27 << 27);
  const double y = as_double(as_ulong(b.head) >> 27 << 27);
  return exact_sum_of(x * y, x * (b.head - y + b.tail) + (a.head - x + a.tail) * b.head);
}
inline WideDouble operator/(WideDouble a, WideDouble b) {
  const double guess = a.head / b.head;
  return exact_sum_of(guess, (a - b * guess).head / b.head);
}

/// `x * 2^n`, for an `n` of less than 2,044 in size.
inline double doubled(double x, int n) {
  return x * as_double(ulong(1023 + n / 2) << 52) * as_double(ulong(1023 + n - n / 2) << 52);
}
inline WideDouble doubled(WideDouble x, int n) { return {doubled(x.head, n), doubled(x.tail, n)}; }

/// The sum of `x^(k - first) / (2k + 1)`, for `k` from `first` to `last`.
inline double odd_series(double x, int first, int last) {
  double sum = 0;
  for (int k = last; k >= first; --k) sum = sum * x + 1.0 / (2 * k + 1);
  return sum;
}

/// Of a positive number.
inline WideDouble wide_log(WideDouble x) {
  const LongReal bits = unpacked_real(x.head, 52);
  const int n = bits.exponent + (bits.low < ulong(M_SQRT2 * 0x1p52) ? 52 : 53);
  const WideDouble near_one = doubled(x, -n);
  const WideDouble s = (near_one - 1) / (near_one + 1);
  const WideDouble square = s * s;
  const WideDouble series = square / 3 + square.head * square.head * odd_series(square.head, 2, 13);
  return ln_2 * n + doubled(s + s * series, 1);
}

/// `(1 + excess) * 2^doublings`
struct Exponential {
  WideDouble excess;
  int doublings;
};

/// For an `x` of less than 1,400 in size.
inline Exponential exponential_of(WideDouble x) {
  const double n = rint(x.head * M_LOG2E);
  const WideDouble r = x - ln_2 * n;
  double series = 1;
  for (int k = 16; k >= 3; --k) series = 1 + series * r.head / k;
  return {r + r.head * r.head * series / 2, int(n)};
}

/// `e^(a * b)`, for any `a` that is a number.
inline double exp_of_product(double a, WideDouble b) {
  const double estimate = b.head == 0 ? 0 : a * b.head;
  if (estimate == 0) return 1;
  if (fabs(estimate) > 800) return estimate > 0 ? infinity : 0;
  const Exponential power = exponential_of(b * a);
  return doubled((power.excess + 1).head, power.doublings);
}

/// `e^x - 1`, for an `x` of less than 700 in size.
inline WideDouble wide_expm1(double x) {
  const Exponential power = exponential_of(x);
  return doubled(power.excess, power.doublings) + exact_sum_of(doubled(1.0, power.doublings), -1);
}

/// Some quarters of a turn, and at most an eighth more or less, in radians.
struct Turns {
  int quarters;
  WideDouble rest;
};

/// The bits of 2 / pi, from the place 2^63 down.
constexpr ulong two_over_pi[20] = {
    0x0000000000000000, 0xA2F9836E4E441529, 0xFC2757D1F534DDC0, 0xDB6295993C439041,
    0xFE5163ABDEBBC561, 0xB7246E3A424DD2E0, 0x06492EEA09D1921C, 0xFE1DEB1CB129A73E,
    0xE88235F52EBB4484, 0xE99C7026B45F7E41, 0x3991D639835339F4, 0x9C845F8BBDF9283B,
    0x1FF897FFDE05980F, 0xEF2F118B5A0A6D1F, 0x6D367ECF27CB09B7, 0x4F463F669E5FEA2D,
    0x7527BAC7EBE5F17B, 0x3D0739F78A5292EA, 0x6BFB5FB11F8D5D08, 0x56033046FC7B6BAB};

/// For a finite `x` without a sign. By Payne and Hanek's method, it is multiplied only with the 192
/// bits of 2 / pi that give neither whole turns nor too little to matter.
inline Turns turns_in_radians(double x) {
  if (x < M_PI_4) return {0, x};
  const LongReal bits = unpacked_real(x, 52);
  const auto times = [](int at) {
    return two_over_pi[at / 64] << at % 64 | two_over_pi[at / 64 + 1] >> 1 >> (63 - at % 64);
  };
  const int first = bits.exponent + 62;
  const ulong middle = times(first + 64);
  const ulong carried = mul_hi(bits.low, times(first + 128));
  const ulong low = bits.low * middle + carried;
  const ulong high = bits.low * times(first) + mul_hi(bits.low, middle) + (low < carried);
  const long fraction = long(high << 2) >> 2;
  const WideDouble rest = exact_sum_of((fraction >> 32) * 0x1p-31, uint(fraction) * 0x1p-63) +
                          exact_sum_of((low >> 32) * 0x1p-95, uint(low) * 0x1p-127);
  return {int((high - fraction) >> 62), rest * pi};
}

/// Likewise for `pi * x`.
inline Turns turns_in_halves(double x) {
  if (x >= 0x1p53) return {0, 0};
  const double quarters = rint(2 * x);
  return {int(long(quarters) & 3), pi * (x - quarters / 2)};
}

inline double sine_of(Turns angle, int more_quarters) {
  const int quarters = angle.quarters + more_quarters;
  const int is_sine = 1 - (quarters & 1);
  const double square = angle.rest.head * angle.rest.head;
  double series = 0;
  for (int k = 18; k >= 2; k -= 2)
    series = (1 + series) * -square / ((k + is_sine) * (k + is_sine - 1));
  const double size = is_sine ? angle.rest.head + (angle.rest.tail + angle.rest.head * series)
                              : 1 + (series - angle.rest.head * angle.rest.tail);
  return quarters & 2 ? 0 - size : size;
}

/// From 0 to pi, for a point without NaNs.
inline WideDouble angle_of(double y, double x) {
  const double least = fmin(fabs(x), fabs(y));
  const double ratio = least == 0 ? 0 : isinf(least) ? 1 : least / fmax(fabs(x), fabs(y));
  const bool is_large = ratio > M_SQRT2 - 1;
  const WideDouble t = is_large ? exact_sum_of(ratio, -1) / exact_sum_of(ratio, 1) : ratio;
  const double square = t.head * t.head;
  WideDouble angle = t - t.head * square * odd_series(-square, 1, 22);
  if (is_large) angle = doubled(pi, -2) + angle;
  if (fabs(y) > fabs(x)) angle = doubled(pi, -1) - angle;
  return signbit(x) ? pi - angle : angle;
}

}  // namespace bolt::kernels::arch::own
