// Math functions for llvmpipe. It cannot compile `fma` of doubles, which nearly all of its
// functions of doubles call, and a few others are wrong at zeros, infinities and NaNs. Those that
// OpenCL wants exact are so, and the others keep within its bounds.

#include "kernels/arch/wide_double.cl"

namespace bolt::kernels::arch::own {

template <class T>
T fma(T a, T b, T c) {
  return exact_fma(a, b, c);
}

template <class T>
T ldexp(T x, int n) {
  if (x == 0 || !isfinite(x)) return x;
  LongReal bits = unpacked_real(x, 52);
  bits.exponent = clamp(add_sat(bits.exponent, n), -1200, 1200);
  return copysign(nearest_real<T>(bits), x);
}
template <class T>
T scalbn(T x, int n) {
  return own::ldexp(x, n);
}

template <class T>
T nextafter(T x, T y) {
  using Bits = BitsOfReal<T>;
  if (isnan(x) || isnan(y)) return x + y;
  if (x == y) return y;
  if (x == 0) return copysign(std::bit_cast<T>(Bits(1)), y);
  return std::bit_cast<T>(Bits(std::bit_cast<Bits>(x) + ((x < y) == (x > 0) ? 1 : -1)));
}

inline float lgamma(float x) { return isinf(x) ? INFINITY : ::lgamma(x); }
inline float lgamma_r(float x, int* sign) {
  const float size = ::lgamma_r(x, sign);
  return isinf(x) ? INFINITY : size;
}
inline float tgamma(float x) { return x == 0 ? copysign(INFINITY, x) : ::tgamma(x); }

/// What is left of the size of `x`, and the last bits of the quotient.
struct LongDivision {
  double rest;
  ulong quotient;
};

inline LongDivision long_division(double x, double y) {
  if (!isfinite(x) || isnan(y) || y == 0) return {no_number, 0};
  if (fabs(x) < fabs(y)) return {fabs(x), 0};
  const LongReal divisor = unpacked_real(y, 52);
  LongReal rest = unpacked_real(x, 52);
  ulong quotient = 0;
  do {
    const int step = min(rest.exponent - divisor.exponent, 11);
    const ulong digit = (rest.low << step) / divisor.low;
    quotient = (quotient << step) + digit;
    rest.low = (rest.low << step) - digit * divisor.low;
    rest.exponent -= step;
  } while (rest.exponent > divisor.exponent);
  return {doubled(double(rest.low), rest.exponent), quotient};
}

/// For a function that is odd, from its value at the size of `x`.
inline double odd_in(double x, double value) { return signbit(x) ? -value : value; }

inline double fmod(double x, double y) { return copysign(long_division(x, y).rest, x); }
inline double remquo(double x, double y, int* quotient) {
  const LongDivision down = long_division(x, y);
  const double lack = fabs(y) - down.rest;
  const bool goes_up = lack < down.rest || (lack == down.rest && down.quotient % 2 == 1);
  const int bits = int((down.quotient + goes_up) % 128);
  *quotient = signbit(x) == signbit(y) ? bits : -bits;
  return odd_in(x, goes_up ? -lack : down.rest);
}
inline double remainder(double x, double y) {
  int quotient;
  return own::remquo(x, y, &quotient);
}

inline double hypot(double x, double y) {
  if (isinf(x) || isinf(y)) return infinity;
  const double most = fmax(fabs(x), fabs(y));
  const double scale = most > 0x1p500 ? 0x1p-600 : most < 0x1p-400 ? 0x1p700 : 1;
  return sqrt((x * scale) * (x * scale) + (y * scale) * (y * scale)) / scale;
}

/// Below this size, `sin(x)` and its like round to `x`.
constexpr double negligible = 0x1p-54;

inline double exp(double x) { return isnan(x) ? x : exp_of_product(x, 1); }
inline double exp2(double x) { return isnan(x) ? x : exp_of_product(x, ln_2); }
inline double exp10(double x) { return isnan(x) ? x : exp_of_product(x, ln_10); }
inline double expm1(double x) {
  if (fabs(x) < negligible) return x;
  return fabs(x) < 700 ? wide_expm1(x).head : own::exp(x) - 1;
}

inline double log_over(double x, double addend, WideDouble divisor) {
  if (x == -addend) return -infinity;
  if (x < -addend) return no_number;
  return isfinite(x) ? (wide_log(exact_sum_of(x, addend)) / divisor).head : x;
}
inline double log(double x) { return log_over(x, 0, 1); }
inline double log2(double x) { return log_over(x, 0, ln_2); }
inline double log10(double x) { return log_over(x, 0, ln_10); }
inline double log1p(double x) { return fabs(x) < negligible ? x : log_over(x, 1, 1); }

inline bool is_odd_number(double x) { return rint(x) == x && rint(x / 2) * 2 != x; }

/// The size of `x` to the power `y / root`. Neither is a NaN, and `y` is not zero.
inline double size_to_power(double x, double y, double root) {
  if (x == 0 || isinf(x)) return (x == 0) == (y < 0) ? infinity : 0;
  return exp_of_product(y, wide_log(fabs(x)) / root);
}
inline double pow(double x, double y) {
  if (x == 1 || y == 0) return 1;
  if (isnan(x) || isnan(y) || (x < 0 && isfinite(x) && rint(y) != y)) return no_number;
  return odd_in(is_odd_number(y) ? x : 1, size_to_power(x, y, 1));
}
inline double pown(double x, int n) { return own::pow(x, n); }
inline double powr(double x, double y) {
  const bool is_open = y == 0 ? x == 0 || isinf(x) : x == 1 && !isfinite(y);
  return x >= 0 && !is_open ? own::pow(fabs(x), y) : no_number;
}
inline double rootn(double x, int n) {
  if (isnan(x) || n == 0 || (x < 0 && n % 2 == 0)) return no_number;
  return odd_in(n % 2 != 0 ? x : 1, size_to_power(x, n < 0 ? -1 : 1, fabs(double(n))));
}
inline double cbrt(double x) { return own::rootn(x, 3); }

inline double cosh(double x) {
  if (!(fabs(x) < 800)) return x * x * infinity;
  const double half_power = exp_of_product(1, fabs(x) - ln_2);
  return half_power + 0.25 / half_power;
}
inline double sinh(double x) {
  if (fabs(x) < negligible) return x;
  if (!(fabs(x) < 40)) return copysign(own::cosh(x), x);
  const WideDouble excess = wide_expm1(fabs(x));
  return copysign((excess + excess / (excess + 1)).head / 2, x);
}
inline double tanh(double x) {
  if (!(fabs(x) >= negligible)) return x;
  const WideDouble excess = wide_expm1(2 * fmin(fabs(x), 20));
  return copysign((excess / (excess + 2)).head, x);
}

/// `ln(x + sqrt(x^2 + sign))`, from `x + sqrt(x^2 + sign) - 1`, which may have overflowed.
inline double area_of(double x, double excess) {
  const bool is_large = x > 0x1p30;
  return own::log1p(is_large ? x - 1 : excess) + (is_large ? M_LN2 : 0);
}
inline double asinh(double x) {
  return copysign(area_of(fabs(x), fabs(x) + x * x / (1 + sqrt(1 + x * x))), x);
}
inline double acosh(double x) {
  return x < 1 ? no_number : area_of(x, x - 1 + sqrt((x - 1) * (x + 1)));
}
inline double atanh(double x) {
  return fabs(x) > 1 ? no_number : copysign(own::log1p(2 * fabs(x) / (1 - fabs(x))) / 2, x);
}

inline double sincos(double x, double* cosine) {
  if (!isfinite(x)) return *cosine = no_number;
  const Turns angle = turns_in_radians(fabs(x));
  *cosine = sine_of(angle, 1);
  return odd_in(x, sine_of(angle, 0));
}
inline double sin(double x) {
  double cosine;
  return own::sincos(x, &cosine);
}
inline double cos(double x) {
  double cosine;
  own::sincos(x, &cosine);
  return cosine;
}
inline double tan(double x) {
  double cosine;
  const double sine = own::sincos(x, &cosine);
  return sine / cosine;
}
inline double sinpi(double x) {
  return isfinite(x) ? odd_in(x, sine_of(turns_in_halves(fabs(x)), 0)) : no_number;
}
inline double cospi(double x) {
  return isfinite(x) ? sine_of(turns_in_halves(fabs(x)), 1) : no_number;
}
inline double tanpi(double x) { return own::sinpi(x) / own::cospi(x); }

inline double angle_over(double y, double x, WideDouble unit) {
  return isnan(x) || isnan(y) ? no_number : copysign((angle_of(y, x) / unit).head, y);
}
inline double other_leg(double x) { return sqrt((1 - x) * (1 + x)); }
inline double atan2(double y, double x) { return angle_over(y, x, 1); }
inline double atan(double x) { return angle_over(x, 1, 1); }
inline double asin(double x) { return angle_over(x, other_leg(x), 1); }
inline double acos(double x) { return angle_over(other_leg(x), x, 1); }
inline double atan2pi(double y, double x) { return angle_over(y, x, pi); }
inline double atanpi(double x) { return angle_over(x, 1, pi); }
inline double asinpi(double x) { return angle_over(x, other_leg(x), pi); }
inline double acospi(double x) { return angle_over(other_leg(x), x, pi); }

/// Up to this size a series gives `erf`, and from it on a continued fraction gives `erfc`.
constexpr double erf_limit = 0.75;

/// That of the two which suits the size `x`.
inline double erf_or_erfc(double x) {
  if (!(x < 28)) return isnan(x) ? x : 0;
  double factor = 1;
  if (x < erf_limit) {
    for (int k = 33; k >= 3; k -= 2) factor = 1 + factor * (2 * x * x) / k;
    factor *= x;
  } else {
    for (int k = 20 + int(250 / (x * x)); k >= 1; --k) factor = x + k / (2 * factor);
    factor = 0.5 / factor;
  }
  return M_2_SQRTPI * factor * exp_of_product(-x, x);
}
inline double erf(double x) {
  const double part = erf_or_erfc(fabs(x));
  return copysign(fabs(x) < erf_limit ? part : 1 - part, x);
}
inline double erfc(double x) {
  const double part = erf_or_erfc(fabs(x));
  return fabs(x) < erf_limit ? 1 - odd_in(x, part) : x < 0 ? 2 - part : part;
}

/// The logarithm of the size of gamma, by Stirling's series, for an `x` from `negligible` to 2^900
/// in size that is no pole.
inline WideDouble wide_lgamma(double x) {
  constexpr WideDouble ln_root_2_pi(0x1.d67f1c864beb5p-1, -0x1.65b5a1b7ff5dfp-55);
  WideDouble z = fabs(x);
  WideDouble steps = 1;
  for (; z.head < 16; z = z + 1) steps = steps * z;
  const double w = 1 / (z.head * z.head);
  const double late_terms = 1.0 / 1188 + w * (-691.0 / 360360 + w / 156);
  const double series =
      1.0 / 12 + w * (-1.0 / 360 + w * (1.0 / 1260 + w * (-1.0 / 1680 + w * late_terms)));
  const WideDouble stirling = (z - 0.5) * wide_log(z) - z + ln_root_2_pi + series / z.head;
  // gamma(x) gamma(-x) = -pi / (x sinpi(x))
  if (x < 0) steps = pi * steps / (WideDouble(-x) * fabs(own::sinpi(x)));
  const WideDouble change = wide_log(steps);
  return x < 0 ? change - stirling : stirling - change;
}

inline bool is_pole(double x) { return x <= 0 && rint(x) == x; }
inline double sign_of_gamma(double x) { return x < 0 && is_odd_number(floor(x)) ? -1 : 1; }

inline double lgamma(double x) {
  if (!isfinite(x)) return x * x;
  if (is_pole(x)) return infinity;
  if (x == 1 || x == 2) return 0;
  if (fabs(x) >= negligible && x < 0x1p900) return wide_lgamma(x).head;
  const double logarithm = own::log(fabs(x));
  return x > 1 ? x * (logarithm - 1) : -logarithm;
}
inline double lgamma_r(double x, int* sign) {
  *sign = is_pole(x) ? 0 : int(sign_of_gamma(x));
  return own::lgamma(x);
}
inline double tgamma(double x) {
  if (fabs(x) < negligible) return 1 / x;
  if (is_pole(x)) return no_number;
  return x < 172 ? sign_of_gamma(x) * exp_of_product(1, wide_lgamma(x)) : x * infinity;
}

template <class Vector>
auto lane_of(Vector vector, int i) {
  return vector[i];
}
template <class Vector>
auto lane_of(Vector* vector, int i) {
  return &(*vector)[i];
}

}  // namespace bolt::kernels::arch::own

#define BOLT_OWN(name)                                        \
  template <class T, class... Rest>                           \
  T __own_##name(T x, Rest... rest) {                         \
    namespace own = bolt::kernels::arch::own;                 \
    if constexpr (std::is_arithmetic_v<T>) {                  \
      return own::name(x, rest...);                           \
    } else {                                                  \
      for (int i = 0; i < int(sizeof(x) / sizeof(x[0])); ++i) \
        x[i] = own::name(x[i], own::lane_of(rest, i)...);     \
      return x;                                               \
    }                                                         \
  }

// The resolver calls these.
namespace std {
// clang-format off
BOLT_OWN(acos) BOLT_OWN(acosh) BOLT_OWN(acospi) BOLT_OWN(asin) BOLT_OWN(asinh) BOLT_OWN(asinpi)
BOLT_OWN(atan) BOLT_OWN(atan2) BOLT_OWN(atan2pi) BOLT_OWN(atanh) BOLT_OWN(atanpi) BOLT_OWN(cbrt)
BOLT_OWN(cos) BOLT_OWN(cosh) BOLT_OWN(cospi) BOLT_OWN(erf) BOLT_OWN(erfc) BOLT_OWN(exp)
BOLT_OWN(exp10) BOLT_OWN(exp2) BOLT_OWN(expm1) BOLT_OWN(fma) BOLT_OWN(fmod) BOLT_OWN(hypot)
BOLT_OWN(lgamma) BOLT_OWN(lgamma_r) BOLT_OWN(log) BOLT_OWN(log10) BOLT_OWN(log1p) BOLT_OWN(log2)
BOLT_OWN(pow) BOLT_OWN(pown) BOLT_OWN(powr) BOLT_OWN(remainder) BOLT_OWN(remquo) BOLT_OWN(rootn)
BOLT_OWN(sin) BOLT_OWN(sincos) BOLT_OWN(sinh) BOLT_OWN(sinpi) BOLT_OWN(tan) BOLT_OWN(tanh)
BOLT_OWN(tanpi) BOLT_OWN(tgamma) BOLT_OWN(ldexp) BOLT_OWN(nextafter) BOLT_OWN(scalbn)
// clang-format on
}  // namespace std

#undef BOLT_OWN
