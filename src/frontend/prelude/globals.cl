// The global names of the C and OpenCL headers. Every program has them, and may hide them.

typedef signed char int8_t, int_least8_t, int_fast8_t, cl_char;
typedef unsigned char uint8_t, uint_least8_t, uint_fast8_t, cl_uchar;
typedef short int16_t, int_least16_t, cl_short;
typedef unsigned short uint16_t, uint_least16_t, cl_ushort, cl_half;
typedef int int32_t, int_least32_t, cl_int;
typedef unsigned uint32_t, uint_least32_t, cl_uint, cl_bool, cl_mem_fence_flags;
typedef __INT64_TYPE__ int64_t, int_least64_t, int_fast64_t, cl_long;
typedef unsigned __INT64_TYPE__ uint64_t, uint_least64_t, uint_fast64_t, cl_ulong;
typedef __INT_FAST16_TYPE__ int_fast16_t;
typedef unsigned __INT_FAST16_TYPE__ uint_fast16_t;
typedef __INT_FAST32_TYPE__ int_fast32_t;
typedef unsigned __INT_FAST32_TYPE__ uint_fast32_t;
typedef long intmax_t, ptrdiff_t, intptr_t;
typedef unsigned long uintmax_t, size_t, uintptr_t;
#pragma BOLT long host
typedef long __host_long;
typedef unsigned long __host_ulong;
#pragma BOLT long opencl
typedef float float_t, cl_float;
typedef double double_t, cl_double;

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

/// What does not fit gives the nearest value on Arm, and the least on x86-64.
template <class Integer, class T>
Integer __whole_to(T x) {
  constexpr ulong limit = 1UL << (8 * sizeof(Integer) - 1);
#ifdef __HOST_IS_ARM__
  if (isnan(x)) return 0;
  if (x >= T(limit)) return Integer(limit - 1);
#endif
  return fabs(x) < T(limit) ? Integer(x) : Integer(limit);
}
template <class T>
__host_long lround(T x) {
  return __whole_to<__host_long>(round(x));
}
template <class T>
long long llround(T x) {
  return __whole_to<long>(round(x));
}
template <class T>
__host_long lrint(T x) {
  return __whole_to<__host_long>(rint(x));
}
template <class T>
long long llrint(T x) {
  return __whole_to<long>(rint(x));
}
template <class T>
auto scalbln(T x, __host_long n) {
  return ldexp(x, int(clamp(long(n), -65536L, 65536L)));
}
template <class T>
int fpclassify(T x) {
  if (isnan(x)) return FP_NAN;
  if (isinf(x)) return FP_INFINITE;
  return x == 0 ? FP_ZERO : isnormal(x) ? FP_NORMAL : FP_SUBNORMAL;
}
inline long long llroundf(float x) { return llround(x); }
inline long long llrintf(float x) { return llrint(x); }
inline float scalblnf(float x, __host_long n) { return scalbln(x, n); }
/// The number that the whole tag spells in C, or else 0.
constexpr ulong __nan_payload(const char* tag) {
  const uint base = tag[0] != '0' ? 10 : (tag[1] | 32) == 'x' ? 16 : 8;
  ulong payload = 0;
  for (int i = base == 16 ? 2 : 0; tag[i] != 0; ++i) {
    const uint digit = tag[i] <= '9'          ? tag[i] - '0'
                       : (tag[i] | 32) >= 'a' ? (tag[i] | 32) - 'a' + 10
                                              : base;
    if (digit >= base) return 0;
    payload = payload > (ULONG_MAX - digit) / base ? ULONG_MAX : payload * base + digit;
  }
  return payload;
}
inline float nanf(const char* tag) {
  const uint payload = __nan_payload(tag) & 0x3FFFFF;
  return payload == 0 ? NAN : as_float(0x7FC00000U | payload);
}
inline double nan(const char* tag) {
  const ulong payload = __nan_payload(tag) & 0x7FFFFFFFFFFFFUL;
  return payload == 0 ? __builtin_nan("") : as_double(0x7FF8000000000000UL | payload);
}
inline __host_long lroundf(float x) { return lround(x); }
inline __host_long lrintf(float x) { return lrint(x); }

#define BOLT_BIT_COUNTS(suffix, T)                                   \
  inline int __builtin_popcount##suffix(T x) { return popcount(x); } \
  inline int __builtin_clz##suffix(T x) { return clz(x); }           \
  inline int __builtin_ctz##suffix(T x) { return popcount(~x & (x - 1)); }
BOLT_BIT_COUNTS(, uint);
BOLT_BIT_COUNTS(l, __host_ulong);
BOLT_BIT_COUNTS(ll, ulong);
#undef BOLT_BIT_COUNTS

inline void* memcpy(void* to, const void* from, size_t bytes) {
  for (size_t i = 0; i < bytes; ++i) ((uchar*)to)[i] = ((const uchar*)from)[i];
  return to;
}

namespace std {
using ::int8_t, ::int16_t, ::int32_t, ::int64_t, ::uint8_t, ::uint16_t, ::uint32_t, ::uint64_t;
using ::size_t, ::ptrdiff_t, ::intptr_t, ::uintptr_t, ::memcpy, ::printf;
using nullptr_t = decltype(nullptr);

// The resolver calls these for `ilogb` and `remquo`.
template <class T>
int __ilogb(T x) {
  return isnan(x) ? FP_ILOGBNAN : x == 0 ? FP_ILOGB0 : ilogb(x);
}
/// OpenCL keeps seven bits of the quotient. glibc keeps three, and then rounds.
template <class T>
T __remquo(T x, T y, int* quotient) {
  int bits;
  remquo(x, y, &bits);
  const T rest = remainder(x, y);
  const int carry = rest != 0 && (rest < 0) != (x < 0);
  const int magnitude = ((abs(bits) - carry) & 7) + carry;
  if (!isnan(rest)) *quotient = signbit(x) == signbit(y) ? magnitude : -magnitude;
  return rest;
}
}  // namespace std
