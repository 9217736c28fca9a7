// What the preprocessor, the parser and the printer must agree on about operators.
#pragma once

#include <array>
#include <string_view>

#include "frontend/support/token.h"

namespace bolt::cl::detail::frontend {

/// From 1 for `||` to 11 for `*`; 0 for anything else, assignment and comma included.
constexpr int binary_precedence(std::string_view op) {
  constexpr std::array<std::string_view, 11> levels{
      "||", "&&", "|", "^", "&", "== !=", "< > <= >=", "<=>", "<< >>", "+ -", "* / %"};
  if (op.find_first_of("|&^=!<>+-*/%") != 0) return 0;
  int precedence = 1;
  for (const std::string_view level : levels) {
    if (is_among(op, level)) return precedence;
    ++precedence;
  }
  return 0;
}

constexpr bool is_assignment(std::string_view op) {
  return op.ends_with('=') && is_among(op, "= += -= *= /= %= &= |= ^= <<= >>=");
}

constexpr bool is_comparison(std::string_view op) { return is_among(op, "== != < > <= >="); }
constexpr bool is_shift(std::string_view op) { return op == "<<" || op == ">>"; }
constexpr bool is_logical(std::string_view op) { return op == "&&" || op == "||"; }

}  // namespace bolt::cl::detail::frontend
