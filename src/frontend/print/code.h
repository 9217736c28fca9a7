// OpenCL C expressions and statements, and their text.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "frontend/support/token.h"

namespace bolt::cl::detail::frontend {

/// An expression. Parentheses are added only where precedence or the reader needs them.
struct Code {
  static constexpr int conditional_level = 0;
  static constexpr int prefix_level = 12;
  static constexpr int postfix_level = 13;

  std::string text;
  /// Between the named levels lie those of `binary_precedence`.
  int level = postfix_level;
  /// For an lvalue, its address; for a pointer, what it points to. Empty unless that is simpler
  /// than, or not expressible by, `&` or `*`.
  std::string inverse{};
  int inverse_level = postfix_level;

  std::string at_least(int needed) const { return level >= needed ? text : '(' + text + ')'; }
};

namespace c {

Code prefix(std::string_view op, const Code& operand);
Code cast(std::string_view type, const Code& operand);
Code binary(const Code& left, std::string_view op, const Code& right);
Code conditional(const Code& test, const Code& yes, const Code& no);
Code call(std::string_view function, const std::vector<Code>& arguments);
Code member(const Code& object, std::string_view name);
Code subscript(const Code& pointer, const Code& index);
Code dereference(const Code& pointer);
Code address(const Code& object);

std::string join(const std::vector<std::string>& items);

struct Statement {
  enum class Kind : std::uint8_t {
    /// `text;`, which may also stand in a `for` header.
    expression,
    /// `text;`
    simple,
    /// `text { body } trailer`
    compound,
    directive,
  };

  Kind kind = Kind::simple;
  std::string text;
  /// Where it came from, for `#line`.
  const Token* at = nullptr;
  std::vector<Statement> body{};
  std::string trailer{};
};

using Block = std::vector<Statement>;

std::string print(const Block& program);

}  // namespace c
}  // namespace bolt::cl::detail::frontend
