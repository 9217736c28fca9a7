// The math functions and the division that take the place of llvmpipe's.
#include <array>
#include <bit>
#include <cfloat>
#include <cmath>
#include <numbers>
#include <random>
#include <sstream>

#include "bolt/cl/detail/shared/exact_fma.h"
#include "bolt/cl/function.h"
#include "bolt/cl/transform.h"
#include "faults/posing.h"

namespace fault_test::own_math {
namespace {

using Real = long double;
/// `x`, `y`, `z` and the number of a function.
using Arguments = std::array<double, 4>;
constexpr Real pi = std::numbers::pi_v<Real>;
constexpr Real open_result = NAN;

Real sine_of_halves(Real x) {
  const Real within = std::remainder(x, 2);
  const Real sine =
      std::sin(pi * (std::fabs(within) > 0.5 ? std::copysign(1, within) - within : within));
  return sine == 0 ? std::copysign(0, x) : sine;
}
Real cosine_of_halves(Real x) { return sine_of_halves(0.5 - std::fabs(std::remainder(x, 2))); }

Real root(Real x, int n) {
  if (n == 0 || (x < 0 && n % 2 == 0)) return open_result;
  return std::copysign(std::pow(std::fabs(x), Real{1} / n), n % 2 == 0 ? 1 : x);
}

struct Function {
  const char* call;
  /// OpenCL's bound, in units of the last place.
  double bound;
  Real (*expected)(Real x, Real y, Real z);
  /// Results nearer to zero may be as far off as this one.
  double least_size = DBL_MIN;
};

// clang-format off
#define AS(...) []([[maybe_unused]] Real x, [[maybe_unused]] Real y, [[maybe_unused]] Real z) -> Real { return __VA_ARGS__; }
#define STANDARD(call, bound) {#call, bound, AS(std::call)}
constexpr auto functions = std::to_array<Function>({
  STANDARD(acos(x), 4), STANDARD(acosh(x), 4), STANDARD(asin(x), 4), STANDARD(asinh(x), 4),
  STANDARD(atan(x), 5), STANDARD(atan2(x, y), 6), STANDARD(atanh(x), 5), STANDARD(cbrt(x), 2),
  STANDARD(cos(x), 4), STANDARD(cosh(x), 4), STANDARD(erf(x), 16), STANDARD(erfc(x), 16),
  STANDARD(exp(x), 3), STANDARD(exp2(x), 3), STANDARD(expm1(x), 3), STANDARD(hypot(x, y), 4),
  STANDARD(log(x), 3), STANDARD(log10(x), 3), STANDARD(log1p(x), 2), STANDARD(log2(x), 3),
  STANDARD(pow(x, y), 16), STANDARD(sin(x), 4), STANDARD(sinh(x), 4), STANDARD(tan(x), 5),
  STANDARD(tanh(x), 5), STANDARD(tgamma(x), 16), STANDARD(fmod(x, y), 0), STANDARD(remainder(x, y), 0),
  {"fma(x, y, z)", 0, AS(std::fma(double(x), double(y), double(z)))},
  {"lgamma(x)", 4, AS(std::lgamma(x)), 0.125},  // NOLINT(concurrency-mt-unsafe): one thread
  {"acospi(x)", 5, AS(std::acos(x) / pi)},
  {"asinpi(x)", 5, AS(std::asin(x) / pi)},
  {"atanpi(x)", 5, AS(std::atan(x) / pi)},
  {"atan2pi(x, y)", 6, AS(std::atan2(x, y) / pi)},
  {"sinpi(x)", 4, AS(sine_of_halves(x))},
  {"cospi(x)", 4, AS(cosine_of_halves(x))},
  {"tanpi(x)", 6, AS(sine_of_halves(x) / cosine_of_halves(x))},
  {"exp10(x)", 3, AS(std::pow(10, x))},
  {"powr(x, y)", 16, AS(!(x >= 0) || (y == 0 && (x == 0 || std::isinf(x))) || (x == 1 && !std::isfinite(y)) ? open_result : std::pow(std::fabs(x), y))},
  {"pown(x, fabs(y) < 99 ? int(y) : 0)", 16, AS(std::pow(x, std::fabs(y) < 99 ? int(y) : 0))},
  {"rootn(x, fabs(y) < 99 ? int(y) : 0)", 16, AS(root(x, std::fabs(y) < 99 ? int(y) : 0))},
  {"(sincos((double3)(z, y, x), &cosines), cosines.z)", 4, AS(std::cos(x))},
  {"(lgamma_r(fabs(x) < 99 ? x : 1, &n), n)", 0, AS(!(std::fabs(x) < 99) ? 1 : x <= 0 && std::rint(x) == x ? 0 : std::copysign(1, std::tgamma(x)))},
  {"(remquo((double2)(1, x), (double2)(3), &ns), fabs(x) < 99 ? ns.y : 0)", 0, AS(std::fabs(x) < 99 ? std::rint(x / 3) + 0 : 0)},
  {"nextafter(x, y)", 0, AS(std::nextafter(double(x), double(y)))},
  {"ldexp(x, fabs(y) < 2e9 ? int(y) : 0)", 0, AS(std::ldexp(double(x), std::fabs(y) < 2e9 ? int(y) : 0))},
  {"x / y", 0, AS(double(x) / double(y))},
  {"x / zero", 0, AS(x * INFINITY)},
  {"((double2)(zero) / (double2)(y, x)).y", 0, AS(0 / x)},
  {"(cosines = x, cosines /= zero, cosines.z)", 0, AS(x * INFINITY)},
  {"constant_e", 0, AS(std::numbers::e)},
});
#undef STANDARD
#undef AS
// clang-format on

/// Every three of the special values with the last two alike, then numbers of any size. Many a
/// third nearly cancels the product of the others.
std::vector<Arguments> arguments(std::size_t count) {
  std::vector<double> specials;
  for (const double x : {0.0, DBL_TRUE_MIN, DBL_MIN, 0.5, 0.75, 1 - DBL_EPSILON / 2, 1.0, 1.5, 2.0,
                         3.0, 171.5, 709.5, 710.25, 745.0, 0x1p53, 0x1.6ac5b262ca1ffp+849, DBL_MAX,
                         double{INFINITY}, double{NAN}}) {
    specials.insert(specials.end(), {x, -x});
  }
  std::vector<Arguments> all;
  for (const double x : specials)
    for (const double y : specials) all.push_back({{x, y, y, 0}});

  std::mt19937_64 random(count);
  const auto any = [&](unsigned spread) {
    const std::uint64_t digits = random() >> 11 >> random() % 4 * 15;
    const double fraction =
        std::ldexp(static_cast<double>(digits), std::countl_zero(digits | 1) - 64);
    const int exponent = static_cast<int>(random() % spread) - static_cast<int>(spread / 2);
    return std::ldexp(random() % 2 == 0 ? fraction : -fraction, exponent);
  };
  for (std::size_t i = 0; i < count; ++i) {
    const unsigned spread = std::array{4U, 22U, 130U, 2150U}[i % 4];
    const double x = any(spread);
    const double y = any(spread);
    all.push_back({{x, y, i % 3 == 0 ? -x * y : any(spread), 0}});
  }
  return all;
}

double error_of(const Function& function, double found, Real expected) {
  const auto rounded = static_cast<double>(expected);
  if (std::isnan(rounded)) return std::isnan(found) ? 0 : INFINITY;
  if (std::isnan(found) || std::signbit(found) != std::signbit(rounded)) return INFINITY;
  if (found == rounded) return 0;
  const int exponent = std::ilogb(std::clamp(std::fabs(rounded), function.least_size, DBL_MAX));
  return static_cast<double>(std::ldexp(std::fabs(found - expected), DBL_MANT_DIG - 1 - exponent));
}

TEST(Mesa, GetsMathOfDoublesWithinOpenClsBounds) {
  const Pose mesa(driver.poses_as_mesa);
  const PosedText version(CL_DRIVER_VERSION, "26.2.0");
  const support::control ctl = fresh_control(bolt::cl::detail::Strategy::cpu);
  if (ctl.getDevice().getInfo<CL_DEVICE_TYPE>() != CL_DEVICE_TYPE_CPU)
    GTEST_SKIP() << "a GPU keeps its driver's functions";

  std::string code =
      "double evaluate(const std::array<double, 4>& in) {\n"
      "  const double x = in[0], y = in[1], z = in[2];\n"
      "  constexpr double constant_e = exp(1.0);\n"
      "  double zero = 0; double3 cosines; int2 ns; int n;\n";
  const std::vector<Arguments> each = arguments(4000);
  std::vector<Arguments> all;
  for (int index = 0; const Function& function : functions) {
    code += "  if (in[3] == " + std::to_string(index) + ") return " + function.call + ";\n";
    for (Arguments in : each) {
      in[3] = index;
      all.push_back(in);
    }
    ++index;
  }
  const bolt::cl::function<double(const Arguments&)> evaluate("evaluate", code + "  return 0;\n}");
  std::vector<double> results(all.size());
  bolt::cl::transform(ctl, all.begin(), all.end(), results.begin(), evaluate);

  for (auto found = results.begin(); const Function& function : functions) {
    double worst = -1;
    std::ostringstream where;
    for (const Arguments& in : each) {
      const auto [x, y, z, unused] = in;
      const Real expected = function.expected(x, y, z);
      if (const double error = error_of(function, *found, expected); error > worst) {
        worst = error;
        where.str("");
        where << std::hexfloat << x << ", " << y << ", " << z << " gives " << *found;
      }
      ++found;
    }
    EXPECT_LE(worst, function.bound) << function.call << " of " << where.str();
  }
}

template <class T>
void expect_exact_fma() {
  for (const Arguments& in : arguments(200'000)) {
    const auto x = static_cast<T>(in[0]);
    const auto y = static_cast<T>(in[1]);
    const auto z = static_cast<T>(in[2]);
    const T found = bolt::cl::detail::accessors::exact_fma(x, y, z);
    const T expected = std::fma(x, y, z);
    ASSERT_TRUE(std::isnan(expected)
                    ? std::isnan(found)
                    : found == expected && std::signbit(found) == std::signbit(expected))
        << std::hexfloat << x << " * " << y << " + " << z << " gives " << found;
  }
}

TEST(ExactFma, RoundsOnce) {
  expect_exact_fma<float>();
  expect_exact_fma<double>();
}

}  // namespace
}  // namespace fault_test::own_math
