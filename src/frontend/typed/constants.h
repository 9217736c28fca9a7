// Operations on the values of constant evaluation. Each throws `NotConstant` if it has no result.
#pragma once

#include <exception>
#include <optional>

#include "frontend/typed/tree.h"

namespace bolt::cl::detail::frontend {

struct NotConstant : std::exception {};

void require(bool condition);
Constant defined(std::optional<Number> number);
Constant pointer_to(Constant& object);
Constant& pointee(const Constant& pointer);
bool holds_pointer(const Constant& value);

/// A binary operator whose left operand has `type`.
Constant operate(std::string_view op, Type type, Constant left, const Constant& right);
Constant converted(Constant value, Type from, Type to);
/// The math functions that programs use to define constants; nothing for any other.
std::optional<double> apply_math(std::string_view name, double x, double y);

}  // namespace bolt::cl::detail::frontend
