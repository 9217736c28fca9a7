// Macro definitions and their replacement.
#pragma once

#include <span>
#include <string_view>
#include <vector>

#include "frontend/support/arena.h"
#include "frontend/support/diagnostics.h"

namespace bolt::cl::detail::frontend {

using TokenSpan = std::span<const Token>;

struct MacroDefinition {
  bool takes_arguments = false;
  /// The last parameter gathers the remaining arguments.
  bool is_variadic = false;
  bool is_being_replaced = false;
  std::vector<std::string_view> parameters;
  TokenSpan replacement;
};

using MacroTable = WordMap<MacroDefinition>;

/// `line` is what follows `#define`, is not empty and must outlive the table.
void define_macro(MacroTable& macros, TokenSpan line);

/// Replaces every macro in `input`. Replacements take the location of the macro's use.
Tokens expand_macros(TokenSpan input, MacroTable& macros, Arena& arena, Budget& budget);

}  // namespace bolt::cl::detail::frontend
