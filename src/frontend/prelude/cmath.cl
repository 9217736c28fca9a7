// <cmath>, and the arithmetic of <cstdlib>. Most of it is OpenCL's own.

#pragma provides abs labs llabs acos acosh asin asinh atan atan2 atanh cbrt ceil copysign cos cosh
#pragma provides erf erfc exp exp2 expm1 fabs fdim floor fma fmax fmin fmod frexp hypot ilogb
#pragma provides isfinite isgreater isgreaterequal isinf isless islessequal islessgreater isnan
#pragma provides isnormal isunordered ldexp lgamma llround log log10 log1p log2 logb lrint lround
#pragma provides modf nearbyint nextafter pow remainder remquo rint round scalbn signbit sin sinh
#pragma provides sqrt tan tanh tgamma trunc acosf acoshf asinf asinhf atan2f atanf atanhf cbrtf
#pragma provides ceilf copysignf cosf coshf erfcf erff exp2f expf expm1f fabsf fdimf floorf fmaf
#pragma provides fmaxf fminf fmodf frexpf hypotf ilogbf ldexpf lgammaf log10f log1pf log2f logbf
#pragma provides logf lrintf lroundf modff nearbyintf nextafterf powf remainderf remquof rintf
#pragma provides roundf scalbnf sinf sinhf sqrtf tanf tanhf tgammaf truncf fpclassify llrint
#pragma provides llrintf llroundf nan nanf scalbln scalblnf float_t double_t lerp nexttoward div
#pragma provides div_t ldiv_t lldiv_t

namespace std {

using ::abs, ::labs, ::llabs, ::acos, ::acosh, ::asin, ::asinh, ::atan, ::atan2, ::atanh, ::cbrt,
    ::ceil, ::copysign, ::cos, ::cosh, ::erf, ::erfc, ::exp, ::exp2, ::expm1, ::fabs, ::fdim,
    ::floor, ::fma, ::fmax, ::fmin, ::fmod, ::frexp, ::hypot, ::ilogb, ::isfinite, ::isgreater,
    ::isgreaterequal, ::isinf, ::isless, ::islessequal, ::islessgreater, ::isnan, ::isnormal,
    ::isunordered, ::ldexp, ::lgamma, ::llround, ::log, ::log10, ::log1p, ::log2, ::logb, ::lrint,
    ::lround, ::modf, ::nearbyint, ::nextafter, ::pow, ::remainder, ::remquo, ::rint, ::round,
    ::scalbn, ::signbit, ::sin, ::sinh, ::sqrt, ::tan, ::tanh, ::tgamma, ::trunc;
using ::acosf, ::acoshf, ::asinf, ::asinhf, ::atan2f, ::atanf, ::atanhf, ::cbrtf, ::ceilf,
    ::copysignf, ::cosf, ::coshf, ::erfcf, ::erff, ::exp2f, ::expf, ::expm1f, ::fabsf, ::fdimf,
    ::floorf, ::fmaf, ::fmaxf, ::fminf, ::fmodf, ::frexpf, ::hypotf, ::ilogbf, ::ldexpf, ::lgammaf,
    ::log10f, ::log1pf, ::log2f, ::logbf, ::logf, ::lrintf, ::lroundf, ::modff, ::nearbyintf,
    ::nextafterf, ::powf, ::remainderf, ::remquof, ::rintf, ::roundf, ::scalbnf, ::sinf, ::sinhf,
    ::sqrtf, ::tanf, ::tanhf, ::tgammaf, ::truncf;
using ::fpclassify, ::llrint, ::llrintf, ::llroundf, ::nan, ::nanf, ::scalbln, ::scalblnf,
    ::float_t, ::double_t;

namespace detail {
/// The type in which the math functions work on these arguments.
template <class... Ts>
using Real = decltype((::fabs(Ts()) + ...));

template <class T>
struct Division {
  T quot, rem;
};
}  // namespace detail

template <class X, class Y, class Z, class T = detail::Real<X, Y, Z>>
T hypot(X x, Y y, Z z) {
  if (isinf(T(x)) || isinf(T(y)) || isinf(T(z))) return __HYPOT_OF_INFINITY__;
  return ::hypot(::hypot(T(x), T(y)), T(z));
}

/// Exact at both ends and monotonic, as the standard requires.
template <class A, class B, class C, class T = detail::Real<A, B, C>>
constexpr T lerp(A from, B to, C fraction) {
  const T a = from, b = to, t = fraction;
  const bool spans_zero = (a <= 0 && b >= 0) || (a >= 0 && b <= 0);
  if (spans_zero) return t * b + (1 - t) * a;
  const T estimate = a + t * (b - a);
  const bool lies_above = (t > 1) == (b > a);
  return t != 1 && (lies_above ? estimate > b : estimate < b) ? estimate : b;
}

template <class X, class Y, class T = detail::Real<X>>
T nexttoward(X x, Y y) {
  if (isnan(y) || T(x) == y) return T(y);
  return nextafter(T(x), T(T(x) < y ? INFINITY : -INFINITY));
}

using div_t = detail::Division<int>;
using ldiv_t = detail::Division<__host_long>;
using lldiv_t = detail::Division<long long>;
template <class A, class B>
constexpr auto div(A a, B b) {
  return detail::Division<decltype(a / b)>{a / b, a % b};
}

}  // namespace std
