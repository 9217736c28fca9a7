// The macros of the compiler and of the C headers. Every program has them.

#define __cplusplus 202002L
#define __OPENCL_VERSION__ 120
#define __OPENCL_C_VERSION__ 120
#define CL_VERSION_1_0 100
#define CL_VERSION_1_1 110
#define CL_VERSION_1_2 120
#define __ENDIAN_LITTLE__ 1
#define BOLT_UNROLL _Pragma("unroll")
#define NULL nullptr
// What the host's own `assert` expands to. `__assert_fail` depends on the target.
#define __builtin_FILE() __FILE__
#define __builtin_LINE() __LINE__
#define __assert_rtn(function, file, line, test) __assert_fail(test, file, line, )
#define _assert(test, file, line) __assert_fail(test, file, line, )
#define _wassert(test, file, line) __assert_fail("the condition", __FILE__, line, )
#define assert(...) \
  (static_cast<bool>(__VA_ARGS__) ? void(0) : __assert_fail(#__VA_ARGS__, __FILE__, __LINE__, ))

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
// `#pragma BOLT long` defines LONG_MAX and ULONG_MAX as these, or as the host's.
#define __opencl_LONG_MAX 9223372036854775807L
#define __opencl_ULONG_MAX 18446744073709551615UL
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
#define INT64_MIN (-INT64_MAX - 1)
#define INT64_MAX INT64_C(9223372036854775807)
#define UINT64_MAX UINT64_C(18446744073709551615)
#define SIZE_MAX __opencl_ULONG_MAX
#define INTMAX_MIN (-INTMAX_MAX - 1)
#define INTMAX_MAX __opencl_LONG_MAX
#define UINTMAX_MAX __opencl_ULONG_MAX
#define PTRDIFF_MIN INTMAX_MIN
#define PTRDIFF_MAX INTMAX_MAX
#define INT8_C(n) n
#define UINT8_C(n) n
#define INT16_C(n) n
#define UINT16_C(n) n
#define INT32_C(n) n
#define UINT32_C(n) n##U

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
