// The values of literal tokens, whatever the locale.
#pragma once

#include <optional>
#include <string>

#include "frontend/support/scalars.h"
#include "frontend/support/token.h"

namespace bolt::cl::detail::frontend {

struct NumericLiteral {
  Scalar scalar;
  Number value;
};

NumericLiteral read_number(const Token& token, bool long_is_narrow = false);

/// The value of a decimal `long double` literal; nothing for any other token.
std::optional<long double> read_long_double(const Token& token);

/// The bytes between the quotes of a string literal, with escapes replaced.
std::string read_string(const Token& token);

char read_character(const Token& token);

/// A string literal that means `bytes`.
std::string string_literal(std::string_view bytes);

}  // namespace bolt::cl::detail::frontend
