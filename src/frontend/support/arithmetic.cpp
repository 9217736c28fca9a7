#include "frontend/support/arithmetic.h"

#include <algorithm>
#include <cmath>
#include <limits>

#include "frontend/support/operators.h"

namespace bolt::cl::detail::frontend {
namespace {

int width_of(Scalar type) { return static_cast<int>(8 * traits(type).size); }

Number wrapped(std::uint64_t bits, Scalar type) {
  const int spare = 64 - width_of(type);
  if (!traits(type).is_signed) return {bits << spare >> spare};
  return {static_cast<std::uint64_t>(static_cast<std::int64_t>(bits << spare) >> spare)};
}

double rounded_to_half(double value) {
  if (!std::isfinite(value)) return value;
  const int last_bit = std::max(std::ilogb(value), -14) - 10;
  const double nearest = std::ldexp(std::nearbyint(std::ldexp(value, -last_bit)), last_bit);
  return std::fabs(nearest) > 65504 ? nearest * std::numeric_limits<double>::infinity() : nearest;
}

/// Rounds once, straight from the source's type.
Number rounded(auto value, Scalar type) {
  if (type == Scalar::half) return {0, rounded_to_half(static_cast<double>(value))};
  return {0, traits(type).size == 4 ? static_cast<float>(value) : static_cast<double>(value)};
}

std::optional<Number> truncated(double value, Scalar type) {
  const bool is_signed = traits(type).is_signed;
  const double whole = std::trunc(value);
  const double limit = std::ldexp(1.0, width_of(type) - is_signed);
  if (std::isnan(whole) || whole >= limit || whole < (is_signed ? -limit : 0)) return std::nullopt;
  if (!is_signed) return Number{static_cast<std::uint64_t>(whole)};
  return Number{static_cast<std::uint64_t>(static_cast<std::int64_t>(whole))};
}

template <class T>
bool compare(std::string_view op, T left, T right) {
  if (op == "==") return left == right;
  if (op == "!=") return left != right;
  if (op == "<") return left < right;
  if (op == ">") return left > right;
  return op == "<=" ? left <= right : left >= right;
}

template <class T>
T calculate(char op, T left, T right) {
  if (op == '+') return left + right;
  if (op == '-') return left - right;
  return op == '*' ? left * right : left / right;
}

/// Whether `result`, which has wrapped around if need be, is the true one.
bool is_exact(char op, std::int64_t left, std::int64_t right, std::int64_t result) {
  if (op == '+') return (result < left) == (right < 0);
  if (op == '-') return (result > left) == (right < 0);
  if (right == -1) return left != std::numeric_limits<std::int64_t>::min();
  return right == 0 || result / right == left;
}

std::optional<Number> apply_signed(char op, Scalar type, std::int64_t left, std::int64_t right) {
  std::int64_t result = 0;
  if (op == '/' || op == '%') {
    if (right == -1 && left == std::numeric_limits<std::int64_t>::min()) return std::nullopt;
    result = op == '/' ? left / right : left % right;
  } else {
    result = static_cast<std::int64_t>(
        calculate(op, static_cast<std::uint64_t>(left), static_cast<std::uint64_t>(right)));
    if (!is_exact(op, left, right, result)) return std::nullopt;
  }
  const Number number = wrapped(static_cast<std::uint64_t>(result), type);
  return number.as_signed() == result ? std::optional(number) : std::nullopt;
}

std::optional<Number> apply_integer(std::string_view op, Scalar type, Number left, Number right) {
  const bool is_signed = traits(type).is_signed;
  if (op == "&") return Number{left.bits & right.bits};
  if (op == "|") return Number{left.bits | right.bits};
  if (op == "^") return Number{left.bits ^ right.bits};
  if (is_shift(op)) {
    if (right.bits >= 8 * traits(type).size) return std::nullopt;
    if (op == "<<") return wrapped(left.bits << right.bits, type);
    if (!is_signed) return Number{left.bits >> right.bits};
    return Number{static_cast<std::uint64_t>(left.as_signed() >> right.bits)};
  }
  if ((op == "/" || op == "%") && right.bits == 0) return std::nullopt;
  if (is_signed) return apply_signed(op[0], type, left.as_signed(), right.as_signed());
  return wrapped(op == "%" ? left.bits % right.bits : calculate(op[0], left.bits, right.bits),
                 type);
}

}  // namespace

std::optional<Number> convert_number(Number value, Scalar from, Scalar to) {
  if (to == Scalar::boolean) return Number{is_floating(from) ? value.real != 0 : value.bits != 0};
  if (is_floating(from))
    return is_floating(to) ? rounded(value.real, to) : truncated(value.real, to);
  if (!is_floating(to)) return wrapped(value.bits, to);
  return traits(from).is_signed ? rounded(value.as_signed(), to) : rounded(value.bits, to);
}

std::optional<Number> apply_unary(std::string_view op, Scalar type, Number value) {
  if (op == "+") return value;
  if (op == "!") return Number{value.bits == 0};
  if (op == "~") return wrapped(~value.bits, type);
  return is_floating(type) ? Number{0, -value.real} : apply_integer("-", type, {}, value);
}

std::optional<Number> apply_binary(std::string_view op, Scalar type, Number left, Number right) {
  if (type == Scalar::half) return std::nullopt;
  if (is_comparison(op)) {
    if (is_floating(type)) return Number{compare(op, left.real, right.real)};
    return Number{traits(type).is_signed ? compare(op, left.as_signed(), right.as_signed())
                                         : compare(op, left.bits, right.bits)};
  }
  if (!is_floating(type)) return apply_integer(op, type, left, right);
  const double result = calculate(op[0], left.real, right.real);
  // Processors differ on the sign of a new NaN. The prelude's NAN, which is 0 / 0, must be
  // positive.
  if (std::isnan(result)) return Number{0, std::numeric_limits<double>::quiet_NaN()};
  // A double is wide enough that rounding its result to float equals rounding the exact one.
  return rounded(result, type);
}

}  // namespace bolt::cl::detail::frontend
