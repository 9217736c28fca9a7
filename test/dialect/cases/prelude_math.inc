// The math functions of the prelude, on every pair of special and ordinary values.

namespace bounded {
  constexpr float specials[16] = {0.0f, -0.0f, INFINITY, -INFINITY, NAN, 1, -1, 0.5f, -2.5f, 3, 7.75f, -31, 1000.25f, FLT_MAX, FLT_MIN, 1e-3f};
  template <class T> void compare(T x, T y, Trace& out) {
    SEE_NEAR(std::acos(x)); SEE_NEAR(std::acosh(x)); SEE_NEAR(std::asin(x)); SEE_NEAR(std::asinh(x)); SEE_NEAR(std::atan(x));
    SEE_NEAR(std::atanh(x)); SEE_NEAR(std::cbrt(x)); SEE_NEAR(std::cos(x)); SEE_NEAR(std::cosh(x)); SEE_NEAR(std::erf(x));
    SEE_NEAR(std::erfc(x)); SEE_NEAR(std::exp(x)); SEE_NEAR(std::exp2(x)); SEE_NEAR(std::expm1(x)); SEE_NEAR(std::lgamma(x));
    SEE_NEAR(std::log(x)); SEE_NEAR(std::log10(x)); SEE_NEAR(std::log1p(x)); SEE_NEAR(std::log2(x)); SEE_NEAR(std::sin(x));
    SEE_NEAR(std::sinh(x)); SEE_NEAR(std::sqrt(x)); SEE_NEAR(std::tan(x)); SEE_NEAR(std::tanh(x)); SEE_NEAR(std::tgamma(x));
    SEE_NEAR(std::atan2(x, y)); SEE_NEAR(std::hypot(x, y)); SEE_NEAR(std::pow(x, y));
  }
  void run(const Input& in, Trace& out) {
    compare<float>(specials[in.serial % 16], specials[in.serial / 16], out);
    compare<double>(specials[in.serial % 16], specials[in.serial / 16], out);
  }
}

namespace bounded_floats {
  constexpr float specials[16] = {0.0f, -0.0f, INFINITY, -INFINITY, NAN, 1, -1, 0.5f, -2.5f, 3, 7.75f, -31, 1000.25f, FLT_MAX, FLT_MIN, 1e-3f};
  void run(const Input& in, Trace& out) {
    const float x = specials[in.serial % 16], y = specials[in.serial / 16];
    SEE_NEAR(acosf(x)); SEE_NEAR(acoshf(x)); SEE_NEAR(asinf(x)); SEE_NEAR(asinhf(x)); SEE_NEAR(atanf(x)); SEE_NEAR(atanhf(x));
    SEE_NEAR(cbrtf(x)); SEE_NEAR(cosf(x)); SEE_NEAR(coshf(x)); SEE_NEAR(erff(x)); SEE_NEAR(erfcf(x)); SEE_NEAR(expf(x));
    SEE_NEAR(exp2f(x)); SEE_NEAR(expm1f(x)); SEE_NEAR(lgammaf(x)); SEE_NEAR(logf(x)); SEE_NEAR(log10f(x)); SEE_NEAR(log1pf(x));
    SEE_NEAR(log2f(x)); SEE_NEAR(sinf(x)); SEE_NEAR(sinhf(x)); SEE_NEAR(sqrtf(x)); SEE_NEAR(tanf(x)); SEE_NEAR(tanhf(x));
    SEE_NEAR(tgammaf(x)); SEE_NEAR(atan2f(x, y)); SEE_NEAR(hypotf(x, y)); SEE_NEAR(powf(x, y));
  }
}

namespace exact {
  constexpr float specials[16] = {0.0f, -0.0f, INFINITY, -INFINITY, NAN, 1, -1, 0.5f, -2.5f, 3, 7.75f, -31, 1000.25f, FLT_MAX, FLT_MIN, 1e-3f};
  template <class T> void compare(T x, T y, Trace& out) {
    SEE(std::ceil(x)); SEE(std::fabs(x)); SEE(std::floor(x)); SEE(std::logb(x)); SEE(std::nearbyint(x)); SEE(std::rint(x));
    SEE(std::round(x)); SEE(std::trunc(x)); SEE(std::ilogb(x)); SEE(std::lround(x)); SEE(std::llround(x)); SEE(std::lrint(x));
    SEE(std::llrint(x)); SEE(std::copysign(x, y)); SEE(std::fdim(x, y)); SEE(std::fmod(x, y)); SEE(std::nextafter(x, y));
    SEE(std::remainder(x, y));
    // Either zero may be the greater.
    SEE(std::fmax(x, y) + 0); SEE(std::fmin(x, y) + 0); SEE(std::fma(x, y, x));
    SEE(std::ldexp(x, 3)); SEE(std::scalbn(x, -1)); SEE(std::scalbln(x, 1L << 40));
    int exponent = 0, quotient = 0;
    T whole;
    SEE(std::frexp(x, &exponent)); SEE(exponent); SEE(std::modf(x, &whole)); SEE(whole); SEE(std::remquo(x, y, &quotient)); SEE(quotient);
  }
  void run(const Input& in, Trace& out) {
    compare<float>(specials[in.serial % 16], specials[in.serial / 16], out);
    compare<double>(specials[in.serial % 16], specials[in.serial / 16], out);
  }
}

namespace exact_floats {
  constexpr float specials[16] = {0.0f, -0.0f, INFINITY, -INFINITY, NAN, 1, -1, 0.5f, -2.5f, 3, 7.75f, -31, 1000.25f, FLT_MAX, FLT_MIN, 1e-3f};
  void run(const Input& in, Trace& out) {
    const float x = specials[in.serial % 16], y = specials[in.serial / 16];
    SEE(ceilf(x)); SEE(fabsf(x)); SEE(floorf(x)); SEE(logbf(x)); SEE(nearbyintf(x)); SEE(rintf(x)); SEE(roundf(x)); SEE(truncf(x));
    SEE(ilogbf(x)); SEE(lroundf(x)); SEE(llroundf(x)); SEE(lrintf(x)); SEE(llrintf(x)); SEE(copysignf(x, y)); SEE(fdimf(x, y));
    SEE(fmodf(x, y)); SEE(nextafterf(x, y)); SEE(remainderf(x, y));
    // Either zero may be the greater.
    SEE(fmaxf(x, y) + 0); SEE(fminf(x, y) + 0); SEE(fmaf(x, y, x));
    SEE(ldexpf(x, 3)); SEE(scalbnf(x, -1)); SEE(scalblnf(x, 1L << 40));
    int exponent = 0, quotient = 0;
    float whole;
    SEE(frexpf(x, &exponent)); SEE(exponent); SEE(modff(x, &whole)); SEE(whole); SEE(remquof(x, y, &quotient)); SEE(quotient);
    SEE(nanf("")); SEE(std::nan(""));
    SEE(std::bit_cast<unsigned>(nanf("0x1F"))); SEE(std::bit_cast<unsigned long long>(std::nan("017")));
    SEE(std::bit_cast<unsigned>(nanf("123456789"))); SEE(std::bit_cast<unsigned>(nanf("12z")));
  }
}

namespace classes {
  constexpr float specials[16] = {0.0f, -0.0f, INFINITY, -INFINITY, NAN, 1, -1, 0.5f, -2.5f, 3, 7.75f, -31, 1000.25f, FLT_MAX, FLT_MIN, 1e-3f};
  template <class T> void compare(T x, T y, Trace& out) {
    SEE(std::isfinite(x)); SEE(std::isinf(x)); SEE(std::isnan(x)); SEE(std::isnormal(x)); SEE(std::signbit(x));
    SEE(std::fpclassify(x)); SEE(std::abs(x)); SEE(std::isgreater(x, y)); SEE(std::isgreaterequal(x, y)); SEE(std::isless(x, y));
    SEE(std::islessequal(x, y)); SEE(std::islessgreater(x, y)); SEE(std::isunordered(x, y)); SEE(std::nexttoward(x, y));
    SEE(std::midpoint(x, y)); SEE(std::min(x, y)); SEE(std::max(x, y)); SEE(std::clamp(x, T(-1), T(2)));
    SEE(std::lerp(x, y, T(0.25))); SEE_NEAR(std::hypot(T(2), T(3), std::isnan(x) ? 1 : x / 2));
  }
  void run(const Input& in, Trace& out) {
    compare<float>(specials[in.serial % 16], specials[in.serial / 16], out);
    compare<double>(specials[in.serial % 16], specials[in.serial / 16], out);
  }
}

namespace complex_floats {
  using T = float;
  constexpr T parts[8] = {0.0f, -0.0f, INFINITY, -INFINITY, NAN, 1, -1.5f, 0.25f};
  void run(const Input& in, Trace& out) {
    const std::complex<T> z(parts[in.serial % 8], parts[in.serial / 8 % 8]), w(parts[in.serial / 64 + 4], 0.5f);
    if (!HOST_FOLLOWS_ANNEX_G && !(std::isnormal(z.real()) && std::isnormal(z.imag()) && std::isnormal(w.real()))) return SEE(0);
    // Beside a NaN, and for a limit that has no direction, C leaves a sign open.
    const auto see = [&](int line, std::complex<T> r) {
      const bool is_open = r != r || z != z || std::isinf(z.real()) && std::isinf(z.imag());
      out.observe_near(line, is_open ? std::fabs(r.real()) : r.real());
      out.observe_near(line, is_open ? std::fabs(r.imag()) : r.imag());
    };
    see(__LINE__, std::exp(z));
    see(__LINE__, std::log(z));
    see(__LINE__, std::log10(z));
    see(__LINE__, std::sqrt(z));
    see(__LINE__, std::sin(z));
    see(__LINE__, std::cos(z));
    see(__LINE__, std::tan(z));
    see(__LINE__, std::sinh(z));
    see(__LINE__, std::cosh(z));
    see(__LINE__, std::tanh(z));
    see(__LINE__, std::conj(z));
    see(__LINE__, std::proj(z));
    see(__LINE__, std::pow(z, w));
    see(__LINE__, std::pow(z, T(0.5)));
    see(__LINE__, std::pow(T(2), z));
    see(__LINE__, std::complex<T>(std::pow(z, 2))); SEE(sizeof(std::pow(z, 2)));
    see(__LINE__, z * w);
    see(__LINE__, z / w + std::complex<T>());  // drops the sign of a zero, which depends on the method
    see(__LINE__, w / z + std::complex<T>());
    see(__LINE__, std::polar(T(2), z.real()));
    SEE_NEAR(std::abs(z)); SEE_NEAR(std::arg(z)); SEE(std::norm(z)); SEE(std::real(z)); SEE(std::imag(z));
  }
}

namespace complex_doubles {
  using T = double;
  constexpr T parts[8] = {0.0f, -0.0f, INFINITY, -INFINITY, NAN, 1, -1.5f, 0.25f};
  void run(const Input& in, Trace& out) {
    const std::complex<T> z(parts[in.serial % 8], parts[in.serial / 8 % 8]), w(parts[in.serial / 64 + 4], 0.5f);
    if (!HOST_FOLLOWS_ANNEX_G && !(std::isnormal(z.real()) && std::isnormal(z.imag()) && std::isnormal(w.real()))) return SEE(0);
    // Beside a NaN, and for a limit that has no direction, C leaves a sign open.
    const auto see = [&](int line, std::complex<T> r) {
      const bool is_open = r != r || z != z || std::isinf(z.real()) && std::isinf(z.imag());
      out.observe_near(line, is_open ? std::fabs(r.real()) : r.real());
      out.observe_near(line, is_open ? std::fabs(r.imag()) : r.imag());
    };
    see(__LINE__, std::exp(z));
    see(__LINE__, std::log(z));
    see(__LINE__, std::log10(z));
    see(__LINE__, std::sqrt(z));
    see(__LINE__, std::sin(z));
    see(__LINE__, std::cos(z));
    see(__LINE__, std::tan(z));
    see(__LINE__, std::sinh(z));
    see(__LINE__, std::cosh(z));
    see(__LINE__, std::tanh(z));
    see(__LINE__, std::conj(z));
    see(__LINE__, std::proj(z));
    see(__LINE__, std::pow(z, w));
    see(__LINE__, std::pow(z, T(0.5)));
    see(__LINE__, std::pow(T(2), z));
    see(__LINE__, std::pow(z, 2));
    see(__LINE__, z * w);
    see(__LINE__, z / w + std::complex<T>());  // drops the sign of a zero, which depends on the method
    see(__LINE__, w / z + std::complex<T>());
    see(__LINE__, std::polar(T(2), z.real()));
    SEE_NEAR(std::abs(z)); SEE_NEAR(std::arg(z)); SEE(std::norm(z)); SEE(std::real(z)); SEE(std::imag(z));
  }
}
