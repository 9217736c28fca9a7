// `std::complex`
#include <cmath>

#pragma provides complex real imag arg norm conj proj polar

#define BOLT_ARITHMETIC(op, real_on_the_left)                    \
  template <class T>                                             \
  constexpr complex<T> operator op(complex<T> a, complex<T> b) { \
    return a op## = b;                                           \
  }                                                              \
  template <class T>                                             \
  constexpr complex<T> operator op(complex<T> z, T x) {          \
    return z op## = x;                                           \
  }                                                              \
  template <class T>                                             \
  constexpr complex<T> operator op(T x, complex<T> z) {          \
    return real_on_the_left;                                     \
  }

namespace std {

template <class T>
class complex {
 public:
  using value_type = T;

  constexpr complex(T re = T(), T im = T()) : re_(re), im_(im) {}
  template <class U>
  constexpr explicit(sizeof(U) > sizeof(T)) complex(const complex<U>& other)
      : re_(other.real()), im_(other.imag()) {}

  constexpr T real() const { return re_; }
  constexpr T imag() const { return im_; }
  constexpr void real(T re) { re_ = re; }
  constexpr void imag(T im) { im_ = im; }

  template <class U>
  constexpr complex& operator=(const complex<U>& z) {
    return *this = complex(z);
  }
  constexpr complex& operator+=(T x) { return *this = {re_ + x, im_}; }
  constexpr complex& operator-=(T x) { return *this = {re_ - x, im_}; }
  constexpr complex& operator*=(T x) { return *this = {re_ * x, im_ * x}; }
  constexpr complex& operator/=(T x) { return *this = {re_ / x, im_ / x}; }
  template <class U>
  constexpr complex& operator+=(const complex<U>& z) {
    return *this = complex(re_ + z.real(), im_ + z.imag());
  }
  template <class U>
  constexpr complex& operator-=(const complex<U>& z) {
    return *this = complex(re_ - z.real(), im_ - z.imag());
  }

  template <class U>
  constexpr complex& operator*=(const complex<U>& z) {
    using Wide = complex<decltype(T() + U())>;
    return *this = Wide(*this).times(Wide(z));
  }
  template <class U>
  constexpr complex& operator/=(const complex<U>& z) {
    using Wide = complex<decltype(T() + U())>;
    return *this = Wide(*this).over(Wide(z));
  }

 private:
  // Infinite operands can make both parts of a result NaN. It is then found again from their
  // directions.
  constexpr bool is_lost() const { return re_ != re_ && im_ != im_; }
  bool is_infinite() const { return isinf(re_) || isinf(im_); }
  bool is_finite() const { return isfinite(re_) && isfinite(im_); }
  complex direction() const {
    if (is_infinite()) return {copysign(T(isinf(re_)), re_), copysign(T(isinf(im_)), im_)};
    return {isnan(re_) ? copysign(T(), re_) : re_, isnan(im_) ? copysign(T(), im_) : im_};
  }

  constexpr complex product(complex z) const {
    return {re_ * z.re_ - im_ * z.im_, re_ * z.im_ + im_ * z.re_};
  }

  constexpr complex times(complex z) const {
    const complex result = product(z);
    if (!result.is_lost() || !(is_infinite() || z.is_infinite())) return result;
    return direction().product(z.direction()) *= T(INFINITY);
  }

  /// Scales by the divisor's larger part, so that its square cannot overflow.
  constexpr complex quotient(complex z) const {
    if ((z.re_ < 0 ? -z.re_ : z.re_) < (z.im_ < 0 ? -z.im_ : z.im_)) {
      const T ratio = z.re_ / z.im_;
      return complex(re_ * ratio + im_, im_ * ratio - re_) /= z.re_ * ratio + z.im_;
    }
    const T ratio = z.im_ / z.re_;
    return complex(im_ * ratio + re_, im_ - re_ * ratio) /= z.im_ * ratio + z.re_;
  }

  constexpr complex over(complex z) const {
    const complex result = quotient(z);
    if (!result.is_lost()) return result;
    if (z.re_ == 0 && z.im_ == 0) return complex(*this) *= copysign(T(INFINITY), z.re_);
    const complex conjugate{z.re_, -z.im_};
    if (is_infinite() && z.is_finite()) return direction().product(conjugate) *= T(INFINITY);
    if (is_finite() && z.is_infinite()) return product(conjugate.direction()) *= T();
    return result;
  }

  T re_;
  T im_;
};

template <class T>
constexpr complex<T> operator+(complex<T> z) {
  return z;
}
template <class T>
constexpr complex<T> operator-(complex<T> z) {
  return {-z.real(), -z.imag()};
}

BOLT_ARITHMETIC(+, z += x)
BOLT_ARITHMETIC(-, -z += x)
BOLT_ARITHMETIC(*, z *= x)
BOLT_ARITHMETIC(/, complex<T>(x) /= z)

template <class T>
constexpr bool operator==(complex<T> a, complex<T> b) {
  return a.real() == b.real() && a.imag() == b.imag();
}
template <class T>
constexpr bool operator==(complex<T> z, T x) {
  return z == complex<T>(x);
}

template <class T>
constexpr T real(complex<T> z) {
  return z.real();
}
template <class T>
constexpr T imag(complex<T> z) {
  return z.imag();
}
template <class T>
constexpr T norm(complex<T> z) {
  return z.real() * z.real() + z.imag() * z.imag();
}
template <class T>
constexpr complex<T> conj(complex<T> z) {
  return {z.real(), -z.imag()};
}
template <class X, class T = detail::Real<X>>
constexpr T real(X x) {
  return x;
}
template <class X, class T = detail::Real<X>>
constexpr T imag(X) {
  return 0;
}
template <class X, class T = detail::Real<X>>
constexpr T norm(X x) {
  return T(x) * T(x);
}
template <class X, class T = detail::Real<X>>
constexpr complex<T> conj(X x) {
  return conj(complex<T>(x));
}
template <class T>
T abs(complex<T> z) {
  return hypot(z.real(), z.imag());
}
template <class T>
T arg(complex<T> z) {
  return atan2(z.imag(), z.real());
}
template <class T>
complex<T> polar(T radius, T angle = T()) {
  return {radius * cos(angle), radius * sin(angle)};
}
template <class T>
complex<T> proj(complex<T> z) {
  return isinf(z.real()) || isinf(z.imag()) ? complex<T>(INFINITY, copysign(T(), z.imag())) : z;
}

// Infinities, NaNs and zeros follow Annex G of the C standard, as they do on the host.

namespace detail {
/// `factor * exp(x) / divisor`, which may be finite where `exp(x)` is not.
template <class T>
T times_exp(T factor, T x, int divisor = 1) {
  if (x < 80) return factor * exp(x) / divisor;
  const T root = exp(x / 2);
  return factor * root / divisor * root;
}
template <class T>
T times_cosh(T factor, T x) {
  return fabs(x) < 80 ? factor * cosh(x) : times_exp(factor, fabs(x), 2);
}
template <class T>
T times_sinh(T factor, T x) {
  return fabs(x) < 80 ? factor * sinh(x) : times_exp(x < 0 ? -factor : factor, fabs(x), 2);
}
}  // namespace detail

template <class T>
complex<T> exp(complex<T> z) {
  const T x = z.real(), y = z.imag();
  if (y == 0) return {exp(x), y};
  if (isinf(x) && !isfinite(y)) return x < 0 ? complex<T>(0, copysign(T(), y)) : complex<T>(x, NAN);
  return {detail::times_exp(cos(y), x), detail::times_exp(sin(y), x)};
}
template <class T>
complex<T> log(complex<T> z) {
  const T radius = abs(z);
  return {isinf(radius) ? log(abs(z / T(2))) + T(M_LN2) : log(radius), arg(z)};
}
template <class T>
complex<T> log10(complex<T> z) {
  return log(z) / T(M_LN10);
}

template <class T>
complex<T> sqrt(complex<T> z) {
  if (z == T()) return {T(), z.imag()};
  if (isinf(z.imag())) return {T(INFINITY), z.imag()};
  // The scale keeps the sum from overflowing, and the least numbers from vanishing.
  const T scale = abs(z) < 1 ? 0x1p24f : 0.5f;
  const complex<T> scaled = z * (scale * scale);
  const T large = sqrt((abs(scaled) + fabs(scaled.real())) / 2) / scale;
  const T small = fabs(z.imag()) / (2 * large);
  return {z.real() < 0 ? small : large, copysign(z.real() < 0 ? large : small, z.imag())};
}

template <class T>
complex<T> pow(complex<T> z, complex<T> w) {
  return exp(w * log(z));
}
// libstdc++ has shortcuts for real operands, and keeps the type for an integer power.
#ifdef __HOST_HAS_LIBSTDCXX__
template <class T>
complex<T> pow(complex<T> z, T y) {
  if (z.imag() == 0 && z.real() > 0) return pow(z.real(), y);
  const complex<T> exponent = y * log(z);
  return polar(exp(exponent.real()), exponent.imag());
}
template <class T>
complex<T> pow(T x, complex<T> w) {
  return x > 0 ? polar(pow(x, w.real()), w.imag() * log(x)) : pow(complex<T>(x), w);
}
template <class T>
complex<T> pow(complex<T> z, int n) {
  unsigned rest = n < 0 ? 0U - n : n;
  complex<T> power = rest % 2 != 0 ? z : T(1);
  while ((rest /= 2) != 0) {
    z *= z;
    if (rest % 2 != 0) power *= z;
  }
  return n < 0 ? T(1) / power : power;
}
#else
template <class T>
complex<T> pow(complex<T> z, T y) {
  return pow(z, complex<T>(y));
}
template <class T>
complex<T> pow(T x, complex<T> w) {
  return pow(complex<T>(x), w);
}
template <class T>
complex<double> pow(complex<T> z, int n) {
  return pow(complex<double>(z), complex<double>(n));
}
#endif

template <class T>
complex<T> sinh(complex<T> z) {
  const T x = z.real(), y = z.imag();
  if (y == 0) return {sinh(x), y};
  if (!isfinite(y) && (x == 0 || isinf(x))) return {x == 0 ? x : fabs(x), T(NAN)};
  return {detail::times_sinh(cos(y), x), detail::times_cosh(sin(y), x)};
}
template <class T>
complex<T> cosh(complex<T> z) {
  const T x = z.real(), y = z.imag();
  if (y == 0) return {cosh(x), isnan(x) ? y : y * copysign(T(1), x)};
  if (!isfinite(y) && x == 0) return {T(NAN), T()};
  if (!isfinite(y) && isinf(x)) return {T(INFINITY), T(NAN)};
  return {detail::times_cosh(cos(y), x), detail::times_sinh(sin(y), x)};
}
template <class T>
complex<T> tanh(complex<T> z) {
  const T x = z.real(), y = z.imag();
  if (y == 0) return {tanh(x), y};
  if (x == 0) return {x, tan(y)};
  if (isinf(x)) return {tanh(x), copysign(T(), isfinite(y) ? sin(y) * cos(y) : y)};
  const T p = tanh(x), q = tan(y), secant = 1 / cosh(x);
  return complex<T>(p * (1 + q * q), q * secant * secant) / (1 + p * q * p * q);
}

namespace detail {
/// `z` times the imaginary unit, and divided by it.
template <class T>
complex<T> turned(complex<T> z) {
  return {-z.imag(), z.real()};
}
template <class T>
complex<T> turned_back(complex<T> z) {
  return {z.imag(), -z.real()};
}
}  // namespace detail

template <class T>
complex<T> sin(complex<T> z) {
  return detail::turned_back(sinh(detail::turned(z)));
}
template <class T>
complex<T> cos(complex<T> z) {
  return cosh(detail::turned(z));
}
template <class T>
complex<T> tan(complex<T> z) {
  return detail::turned_back(tanh(detail::turned(z)));
}

}  // namespace std

#undef BOLT_ARITHMETIC
