// C++ arithmetic on constants. There is no result where C++ leaves it undefined, nor where the
// host cannot compute exactly what the device would.
#pragma once

#include <optional>
#include <string_view>

#include "frontend/support/scalars.h"

namespace bolt::cl::detail::frontend {

std::optional<Number> convert_number(Number value, Scalar from, Scalar to);

/// `-`, `+`, `~` or `!`.
std::optional<Number> apply_unary(std::string_view op, Scalar type, Number value);

/// Both operands have `type`, except for a shift's count. Comparisons give 0 or 1.
std::optional<Number> apply_binary(std::string_view op, Scalar type, Number left, Number right);

}  // namespace bolt::cl::detail::frontend
