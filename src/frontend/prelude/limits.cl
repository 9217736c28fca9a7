// <limits>
#include <type_traits>

#pragma provides numeric_limits

namespace std {

template <class T>
struct numeric_limits {
  static constexpr bool is_specialized = is_arithmetic_v<T>;
  static constexpr bool is_integer = is_integral_v<T>;
  static constexpr bool is_signed = is_signed_v<T>;
  static constexpr bool has_infinity = is_floating_point_v<T>;
  static constexpr bool has_quiet_NaN = has_infinity;
  static constexpr int digits = has_infinity ? (sizeof(T) == 4 ? FLT_MANT_DIG : DBL_MANT_DIG)
                                : detail::is_one_of<T, bool> ? 1
                                : is_integer                 ? 8 * sizeof(T) - is_signed
                                                             : 0;
  static constexpr bool is_exact = is_integer;
  static constexpr bool is_bounded = is_specialized;
  static constexpr bool is_iec559 = has_infinity;
  static constexpr bool is_modulo = is_unsigned_v<T> && digits > 1;
  static constexpr int radix = is_specialized ? 2 : 0;
  // 30103 / 100000 is the decimal logarithm of 2.
  static constexpr int digits10 = (digits - has_infinity) * 30103 / 100000;
  static constexpr int max_digits10 = has_infinity ? 2 + digits * 30103 / 100000 : 0;
  static constexpr int max_exponent =
      has_infinity ? (sizeof(T) == 4 ? FLT_MAX_EXP : DBL_MAX_EXP) : 0;
  static constexpr int min_exponent = has_infinity ? 3 - max_exponent : 0;
  static constexpr int max_exponent10 = max_exponent * 30103 / 100000;
  static constexpr int min_exponent10 = (min_exponent - 1) * 30103 / 100000;

  static constexpr T max() {
    if constexpr (is_integer)
      return T(ULONG_MAX >> (64 - digits));
    else
      return floating(FLT_MAX, DBL_MAX);
  }
  static constexpr T lowest() {
    if constexpr (is_signed)
      return T(-max() - is_integer);
    else
      return T();
  }
  static constexpr T min() {
    if constexpr (is_integer)
      return lowest();
    else
      return floating(FLT_MIN, DBL_MIN);
  }
  static constexpr T epsilon() { return floating(FLT_EPSILON, DBL_EPSILON); }
  static constexpr T round_error() { return floating(0.5f, 0.5); }
  static constexpr T denorm_min() { return floating(0x1p-149f, 0x1p-1074); }
  static constexpr T infinity() { return floating(INFINITY, HUGE_VAL); }
  static constexpr T quiet_NaN() { return floating(NAN, __builtin_nan("")); }

 private:
  static constexpr T floating(float narrow, double wide) {
    if constexpr (!has_infinity)
      return T();
    else if constexpr (sizeof(T) == 4)
      return narrow;
    else
      return wide;
  }
};

}  // namespace std
