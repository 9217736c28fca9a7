// What every program may use without declaring it: the part of the standard library that functors
// need. A program's own declaration of one of these names hides it.

#define __cplusplus 202002L
#define __OPENCL_VERSION__ 120
#define __OPENCL_C_VERSION__ 120
#define CL_VERSION_1_0 100
#define CL_VERSION_1_1 110
#define CL_VERSION_1_2 120
#define __ENDIAN_LITTLE__ 1
#define BOLT_UNROLL _Pragma("unroll")
#define NULL nullptr
// A device cannot abort. The second is what the host's own `assert` expands to.
#define assert(...) void(0)
#define __assert_fail(...) void(0)

#define __alignof__ alignof
#define __asm asm
#define __asm__ asm
#define __extension__
#define __inline inline
#define __inline__ inline
#define __null nullptr
#define __restrict__ __restrict
#define __volatile__ volatile

#define CHAR_BIT 8
#define SCHAR_MIN (-128)
#define SCHAR_MAX 127
#define UCHAR_MAX 255
#ifdef __CHAR_UNSIGNED__
#define CHAR_MIN 0
#define CHAR_MAX UCHAR_MAX
#else
#define CHAR_MIN SCHAR_MIN
#define CHAR_MAX SCHAR_MAX
#endif
#define SHRT_MIN (-32768)
#define SHRT_MAX 32767
#define USHRT_MAX 65535
#define INT_MIN (-INT_MAX - 1)
#define INT_MAX 2147483647
#define UINT_MAX 4294967295U
#define LONG_MIN (-LONG_MAX - 1)
#define LONG_MAX 9223372036854775807L
#define ULONG_MAX 18446744073709551615UL
#define LLONG_MIN (-LLONG_MAX - 1)
#define LLONG_MAX 9223372036854775807LL
#define ULLONG_MAX 18446744073709551615ULL
#define INT8_MIN SCHAR_MIN
#define INT8_MAX SCHAR_MAX
#define UINT8_MAX UCHAR_MAX
#define INT16_MIN SHRT_MIN
#define INT16_MAX SHRT_MAX
#define UINT16_MAX USHRT_MAX
#define INT32_MIN INT_MIN
#define INT32_MAX INT_MAX
#define UINT32_MAX UINT_MAX
#define INT64_MIN LONG_MIN
#define INT64_MAX LONG_MAX
#define UINT64_MAX ULONG_MAX
#define SIZE_MAX ULONG_MAX
#define INT32_C(n) n
#define UINT32_C(n) n##U
#define INT64_C(n) n##L
#define UINT64_C(n) n##UL

#define FLT_RADIX 2
#define FLT_DIG 6
#define FLT_MANT_DIG 24
#define FLT_MIN_EXP (-125)
#define FLT_MAX_EXP 128
#define FLT_MIN 0x1p-126f
#define FLT_MAX 0x1.fffffep127f
#define FLT_EPSILON 0x1p-23f
#define DBL_DIG 15
#define DBL_MANT_DIG 53
#define DBL_MIN_EXP (-1021)
#define DBL_MAX_EXP 1024
#define DBL_MIN 0x1p-1022
#define DBL_MAX 0x1.fffffffffffffp1023
#define DBL_EPSILON 0x1p-52
#define MAXFLOAT FLT_MAX

#define __builtin_inff() (1.0f / 0.0f)
#define __builtin_inf() (1.0 / 0.0)
#define __builtin_huge_valf() __builtin_inff()
#define __builtin_huge_val() __builtin_inf()
#define __builtin_nanf(tag) (0.0f / 0.0f)
#define __builtin_nan(tag) (0.0 / 0.0)
#define __builtin_expect(value, expected) long(value)
#define INFINITY __builtin_inff()
#define HUGE_VALF __builtin_inff()
#define HUGE_VAL __builtin_inf()
#define NAN __builtin_nanf("")

#define M_E 2.7182818284590452354
#define M_LOG2E 1.4426950408889634074
#define M_LOG10E 0.43429448190325182765
#define M_LN2 0.69314718055994530942
#define M_LN10 2.30258509299404568402
#define M_PI 3.14159265358979323846
#define M_PI_2 1.57079632679489661923
#define M_PI_4 0.78539816339744830962
#define M_1_PI 0.31830988618379067154
#define M_2_PI 0.63661977236758134308
#define M_2_SQRTPI 1.12837916709551257390
#define M_SQRT2 1.41421356237309504880
#define M_SQRT1_2 0.70710678118654752440
#define M_E_F float(M_E)
#define M_LOG2E_F float(M_LOG2E)
#define M_LOG10E_F float(M_LOG10E)
#define M_LN2_F float(M_LN2)
#define M_LN10_F float(M_LN10)
#define M_PI_F float(M_PI)
#define M_PI_2_F float(M_PI_2)
#define M_PI_4_F float(M_PI_4)
#define M_1_PI_F float(M_1_PI)
#define M_2_PI_F float(M_2_PI)
#define M_2_SQRTPI_F float(M_2_SQRTPI)
#define M_SQRT2_F float(M_SQRT2)
#define M_SQRT1_2_F float(M_SQRT1_2)

typedef signed char int8_t, cl_char;
typedef unsigned char uint8_t, cl_uchar;
typedef short int16_t, cl_short;
typedef unsigned short uint16_t, cl_ushort, cl_half;
typedef int int32_t, cl_int;
typedef unsigned uint32_t, cl_uint, cl_bool, cl_mem_fence_flags;
typedef long int64_t, cl_long, ptrdiff_t, intptr_t;
typedef unsigned long uint64_t, cl_ulong, size_t, uintptr_t;
typedef float cl_float;
typedef double cl_double;

// On the host a vector of three is the same type as one of four.
#define BOLT_VECTOR_NAMES(T)         \
  typedef T##2 cl_##T##2;            \
  typedef T##4 cl_##T##3, cl_##T##4; \
  typedef T##8 cl_##T##8;            \
  typedef T##16 cl_##T##16
BOLT_VECTOR_NAMES(char);
BOLT_VECTOR_NAMES(uchar);
BOLT_VECTOR_NAMES(short);
BOLT_VECTOR_NAMES(ushort);
BOLT_VECTOR_NAMES(int);
BOLT_VECTOR_NAMES(uint);
BOLT_VECTOR_NAMES(long);
BOLT_VECTOR_NAMES(ulong);
BOLT_VECTOR_NAMES(float);
BOLT_VECTOR_NAMES(double);
#undef BOLT_VECTOR_NAMES

template <class T>
long lround(T x) {
  return long(round(x));
}
template <class T>
long long llround(T x) {
  return (long long)round(x);
}
template <class T>
long lrint(T x) {
  return long(rint(x));
}
inline long lroundf(float x) { return lround(x); }
inline long lrintf(float x) { return lrint(x); }

#define BOLT_BIT_COUNTS(suffix, T)                                   \
  inline int __builtin_popcount##suffix(T x) { return popcount(x); } \
  inline int __builtin_clz##suffix(T x) { return clz(x); }           \
  inline int __builtin_ctz##suffix(T x) { return popcount(~x & (x - 1)); }
BOLT_BIT_COUNTS(, uint);
BOLT_BIT_COUNTS(l, ulong);
BOLT_BIT_COUNTS(ll, ulong);
#undef BOLT_BIT_COUNTS

inline void* memcpy(void* to, const void* from, size_t bytes) {
  for (size_t i = 0; i < bytes; ++i) ((uchar*)to)[i] = ((const uchar*)from)[i];
  return to;
}

namespace std {

using ::int8_t, ::int16_t, ::int32_t, ::int64_t, ::uint8_t, ::uint16_t, ::uint32_t, ::uint64_t;
using ::size_t, ::ptrdiff_t, ::intptr_t, ::uintptr_t;
using nullptr_t = decltype(nullptr);

using ::abs, ::labs, ::llabs, ::acos, ::acosh, ::asin, ::asinh, ::atan, ::atan2, ::atanh, ::cbrt,
    ::ceil, ::copysign, ::cos, ::cosh, ::erf, ::erfc, ::exp, ::exp2, ::expm1, ::fabs, ::fdim,
    ::floor, ::fma, ::fmax, ::fmin, ::fmod, ::frexp, ::hypot, ::ilogb, ::isfinite, ::isgreater,
    ::isgreaterequal, ::isinf, ::isless, ::islessequal, ::islessgreater, ::isnan, ::isnormal,
    ::isunordered, ::ldexp, ::lgamma, ::llround, ::log, ::log10, ::log1p, ::log2, ::logb, ::lrint,
    ::lround, ::modf, ::nearbyint, ::nextafter, ::pow, ::remainder, ::remquo, ::rint, ::round,
    ::scalbn, ::signbit, ::sin, ::sinh, ::sqrt, ::tan, ::tanh, ::tgamma, ::trunc, ::printf;
using ::acosf, ::acoshf, ::asinf, ::asinhf, ::atan2f, ::atanf, ::atanhf, ::cbrtf, ::ceilf,
    ::copysignf, ::cosf, ::coshf, ::erfcf, ::erff, ::exp2f, ::expf, ::expm1f, ::fabsf, ::fdimf,
    ::floorf, ::fmaf, ::fmaxf, ::fminf, ::fmodf, ::frexpf, ::hypotf, ::ilogbf, ::ldexpf, ::lgammaf,
    ::log10f, ::log1pf, ::log2f, ::logbf, ::logf, ::lrintf, ::lroundf, ::modff, ::nearbyintf,
    ::nextafterf, ::powf, ::remainderf, ::remquof, ::rintf, ::roundf, ::scalbnf, ::sinf, ::sinhf,
    ::sqrtf, ::tanf, ::tanhf, ::tgammaf, ::truncf;
using ::memcpy;

template <class T, T V>
struct integral_constant {
  using value_type = T;
  static constexpr T value = V;
  constexpr operator T() const { return V; }
  constexpr T operator()() const { return V; }
};
template <bool V>
using bool_constant = integral_constant<bool, V>;
using true_type = bool_constant<true>;
using false_type = bool_constant<false>;

template <class...>
using void_t = void;
template <bool, class T = void>
struct enable_if {};
template <class T>
struct enable_if<true, T> {
  using type = T;
};
template <bool C, class T = void>
using enable_if_t = typename enable_if<C, T>::type;
template <bool, class T, class>
struct conditional {
  using type = T;
};
template <class T, class F>
struct conditional<false, T, F> {
  using type = F;
};
template <bool C, class T, class F>
using conditional_t = typename conditional<C, T, F>::type;
template <class T>
struct remove_reference {
  using type = T;
};
template <class T>
struct remove_reference<T&> {
  using type = T;
};
template <class T>
struct remove_reference<T&&> {
  using type = T;
};
template <class T>
using remove_reference_t = typename remove_reference<T>::type;
template <class T>
struct remove_cv {
  using type = T;
};
template <class T>
struct remove_cv<const T> {
  using type = T;
};
template <class T>
struct remove_cv<volatile T> {
  using type = T;
};
template <class T>
struct remove_cv<const volatile T> {
  using type = T;
};
template <class T>
using remove_cv_t = typename remove_cv<T>::type;
template <class T>
struct remove_const {
  using type = T;
};
template <class T>
struct remove_const<const T> {
  using type = T;
};
template <class T>
using remove_const_t = typename remove_const<T>::type;
template <class T>
using remove_cvref_t = remove_cv_t<remove_reference_t<T>>;

template <class T>
T&& declval();
template <class T>
constexpr remove_reference_t<T>&& move(T&& x) {
  return static_cast<remove_reference_t<T>&&>(x);
}
template <class T>
constexpr T&& forward(remove_reference_t<T>& x) {
  return static_cast<T&&>(x);
}

namespace detail {
template <class T, class... Us>
constexpr bool is_one_of = (__is_same(remove_cv_t<T>, Us) || ...);
template <class T>
T by_value(T);
}  // namespace detail

template <class T>
using decay_t = decltype(detail::by_value(std::declval<T>()));
template <class A, class B>
using common_type_t = decay_t<decltype(true ? std::declval<A>() : std::declval<B>())>;
template <class A, class B>
constexpr bool is_same_v = __is_same(A, B);
template <class T>
constexpr bool is_floating_point_v = detail::is_one_of<T, float, double>;
template <class T>
constexpr bool is_unsigned_v =
    detail::is_one_of<T, bool, uchar, ushort, uint, ulong, unsigned long long> ||
    (detail::is_one_of<T, char> && CHAR_MIN == 0);
template <class T>
constexpr bool is_integral_v =
    is_unsigned_v<T> || detail::is_one_of<T, char, signed char, short, int, long, long long>;
template <class T>
constexpr bool is_arithmetic_v = is_integral_v<T> || is_floating_point_v<T>;
template <class T>
constexpr bool is_signed_v = is_arithmetic_v<T> && !is_unsigned_v<T>;
template <class T>
constexpr bool is_class_v = __is_class(T);
template <class T>
constexpr bool is_enum_v = __is_enum(T);
template <class A, class B>
using is_same = bool_constant<is_same_v<A, B>>;
template <class T>
using is_floating_point = bool_constant<is_floating_point_v<T>>;
template <class T>
using is_integral = bool_constant<is_integral_v<T>>;
template <class T>
using is_arithmetic = bool_constant<is_arithmetic_v<T>>;
template <class T>
using is_signed = bool_constant<is_signed_v<T>>;
template <class T>
using is_unsigned = bool_constant<is_unsigned_v<T>>;

template <class T>
constexpr const T& min(const T& a, const T& b) {
  return b < a ? b : a;
}
template <class T>
constexpr const T& max(const T& a, const T& b) {
  return a < b ? b : a;
}
template <class T, class Less>
constexpr const T& min(const T& a, const T& b, Less less) {
  return less(b, a) ? b : a;
}
template <class T, class Less>
constexpr const T& max(const T& a, const T& b, Less less) {
  return less(a, b) ? b : a;
}
template <class T, size_t N>
constexpr T min(const T (&list)[N]) {
  size_t least = 0;
  for (size_t i = 1; i < N; ++i)
    if (list[i] < list[least]) least = i;
  return list[least];
}
template <class T, size_t N>
constexpr T max(const T (&list)[N]) {
  size_t greatest = 0;
  for (size_t i = 1; i < N; ++i)
    if (list[greatest] < list[i]) greatest = i;
  return list[greatest];
}
template <class T>
constexpr const T& clamp(const T& x, const T& low, const T& high) {
  return x < low ? low : high < x ? high : x;
}
template <class T>
constexpr void swap(T& a, T& b) {
  T first = std::move(a);
  a = std::move(b);
  b = std::move(first);
}
template <class T, size_t N>
constexpr void swap(T (&a)[N], T (&b)[N]) {
  for (size_t i = 0; i < N; ++i) swap(a[i], b[i]);
}
template <class T, size_t N>
constexpr size_t size(const T (&)[N]) {
  return N;
}
template <class T, size_t N>
constexpr T* begin(T (&array)[N]) {
  return array;
}
template <class T, size_t N>
constexpr T* end(T (&array)[N]) {
  return array + N;
}
template <class T, class U = T>
constexpr T exchange(T& object, U&& value) {
  T old = std::move(object);
  object = std::forward<U>(value);
  return old;
}

template <class To, class From>
To bit_cast(const From& from) {
  static_assert(sizeof(To) == sizeof(From), "bit_cast needs types of one size");
  union Both {
    From from;
    To to;
  };
  return Both{from}.to;
}
template <class T>
int popcount(T x) {
  return ::popcount(x);
}
template <class T>
int countl_zero(T x) {
  return clz(x);
}
template <class T>
int countr_zero(T x) {
  return ::popcount(T(~x & (x - 1)));
}
template <class T>
int bit_width(T x) {
  return 8 * sizeof(T) - clz(x);
}
template <class T>
T rotl(T x, int by) {
  return rotate(x, T(by));
}
template <class T>
T rotr(T x, int by) {
  return rotate(x, T(0U - by));
}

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
