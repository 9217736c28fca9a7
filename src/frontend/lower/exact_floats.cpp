#include "frontend/lower/exact_floats.h"

namespace bolt::cl::detail::frontend {
namespace {

/// The result relates to 0 as `a` does to `b`.
constexpr std::string_view comparing =
    R"(static inline __attribute__((always_inline))
float bolt_compare_floats(float a, float b) {
  const int x = as_int(a) & 0x7FFFFFFF, y = as_int(b) & 0x7FFFFFFF;
  const int left = as_int(a) < 0 ? -x : x, right = as_int(b) < 0 ? -y : y;
  return x > 0x7F800000 || y > 0x7F800000 ? as_float(0x7FC00000) : left < right ? -1.0f : left > right ? 1.0f : 0.0f;
})";

constexpr std::string_view widening = R"(static inline __attribute__((always_inline))
double bolt_widen_float(float a) {
  const int x = as_int(a) & 0x7FFFFFFF;
  return x >= 0x800000 ? (double)a : x * (as_int(a) < 0 ? -0x1p-149 : 0x1p-149);
})";

constexpr std::string_view widening_halves = R"(static inline __attribute__((always_inline))
float bolt_widen_half(ushort bits) {
  const uint x = bits & 0x7FFFu;
  const uint wide = x < 0x400 ? as_uint(x * 0x1p-24f) : (x << 13) + (x < 0x7C00 ? 0x38000000u : 0x70000000u);
  return as_float(wide | (bits & 0x8000u) << 16);
})";

/// `type` may be a vector.
std::string dividing(const std::string& type) {
  return "static inline __attribute__((always_inline))\n" + type + " bolt_divide_" + type + '(' +
         type + " a, " + type + " b) {\n  const " + type + R"( one = 1, huge = INFINITY;
  return b == 0 ? a * copysign(huge, b) : a == 0 ? a * (b != b ? b : copysign(one, b)) : a / b;
})";
}

}  // namespace

Code ExactFloats::compare(const Code& a, std::string_view relation, const Code& b) {
  compares_ = true;
  return c::binary(c::call("bolt_compare_floats", {a, b}), relation, {"0.0f"});
}

Code ExactFloats::widen(const Code& x) {
  widens_ = true;
  return c::call("bolt_widen_float", {x});
}

Code ExactFloats::widen_half(const Code& bits) {
  widens_halves_ = true;
  return c::call("bolt_widen_half", {bits});
}

Code ExactFloats::divide(const std::string& type, const Code& a, const Code& b) {
  divided_types_.insert(type);
  return c::call("bolt_divide_" + type, {a, b});
}

c::Block ExactFloats::definitions() const {
  c::Block block;
  if (compares_) block.push_back({c::Statement::Kind::directive, std::string(comparing)});
  if (widens_) block.push_back({c::Statement::Kind::directive, std::string(widening)});
  if (widens_halves_)
    block.push_back({c::Statement::Kind::directive, std::string(widening_halves)});
  for (const std::string& type : divided_types_)
    block.push_back({c::Statement::Kind::directive, dividing(type)});
  return block;
}

}  // namespace bolt::cl::detail::frontend
