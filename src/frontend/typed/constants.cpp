#include "frontend/typed/constants.h"

#include <algorithm>
#include <cmath>

#include "frontend/support/arithmetic.h"

namespace bolt::cl::detail::frontend {

void require(bool condition) {
  if (!condition) throw NotConstant();
}

Constant defined(std::optional<Number> number) {
  if (!number) throw NotConstant();
  return {*number, true};
}

Constant pointer_to(Constant& object) { return {{}, true, {}, &object, 1}; }

Constant& pointee(const Constant& pointer) {
  require(pointer.first != nullptr && pointer.number.bits < pointer.extent);
  return pointer.first[pointer.number.bits];
}

bool holds_pointer(const Constant& value) {
  return value.first != nullptr || std::ranges::any_of(value.parts, holds_pointer);
}

std::optional<double> apply_math(std::string_view name, double x, double y) {
  if (name == "sqrt") return std::sqrt(x);
  if (name == "fabs") return std::fabs(x);
  if (name == "floor") return std::floor(x);
  if (name == "ceil") return std::ceil(x);
  if (name == "exp") return std::exp(x);
  if (name == "log") return std::log(x);
  if (name == "sin") return std::sin(x);
  if (name == "cos") return std::cos(x);
  if (name == "acos") return std::acos(x);
  if (name == "atan") return std::atan(x);
  if (name == "pow") return std::pow(x, y);
  return std::nullopt;
}

Constant operate(std::string_view op, Type type, Constant left, const Constant& right) {
  require(left.is_defined && right.is_defined && !type.is_vector());
  if (!type.is_pointer()) return defined(apply_binary(op, type->scalar, left.number, right.number));
  if (op == "==" || op == "!=") {
    // One object can be reached both alone and as an element of its array.
    const auto target = [](const Constant& each) {
      return each.first == nullptr ? nullptr : &pointee(each);
    };

    const bool are_equal =
        left.first == right.first ? left.number == right.number : target(left) == target(right);
    return {{are_equal == (op == "==")}, true};
  }
  if (right.first != nullptr) {
    require(left.first == right.first);
    return defined(apply_binary(op, Scalar::signed_long, left.number, right.number));
  }
  require(op == "+" || op == "-");
  left.number.bits += op == "+" ? right.number.bits : -right.number.bits;
  return left;
}

Constant converted(Constant value, Type from, Type to) {
  if (to.is_void()) return {};
  require(value.is_defined);
  if (to.is_vector()) return {{}, true, std::vector(to->count, value)};
  if (from.is_number() && to.is_number()) {
    return defined(convert_number(value.number, from->scalar, to->scalar));
  }
  if (to.is_bool()) return {{value.first != nullptr}, true};
  require(to.is_pointer() && from.is_pointer() && to.element().plain() == from.element().plain());
  return value;
}

}  // namespace bolt::cl::detail::frontend
