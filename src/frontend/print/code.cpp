#include "frontend/print/code.h"

#include "frontend/lex/literals.h"
#include "frontend/support/operators.h"

namespace bolt::cl::detail::frontend::c {
namespace {

Code inverted(std::string_view op, const Code& operand) {
  Code result =
      operand.inverse.empty() ? prefix(op, operand) : Code{operand.inverse, operand.inverse_level};
  result.inverse = operand.text;
  result.inverse_level = operand.level;
  return result;
}

class Printer {
 public:
  std::string run(const Block& program) {
    for (const Statement& statement : program) {
      if (statement.kind == Statement::Kind::compound) write(0, "");
      print(statement, 0);
    }
    return std::move(text_);
  }

 private:
  void write(std::size_t depth, std::string_view line) {
    ((text_.append(2 * depth, ' ')) += line) += '\n';
    ++next_line_;
  }

  /// The statements of one source line share one directive: stringified code is a single line.
  void mark(const Location& location) {
    const bool is_same_file =
        marked_.origin != nullptr && marked_.origin->file == location.origin->file;
    if (location.line > 0 &&
        (!is_same_file || (location.line != marked_.line && location.line != next_line_))) {
      text_ += "#line " + std::to_string(location.line);
      text_ += (is_same_file ? "" : ' ' + string_literal(location.origin->file)) + '\n';
      next_line_ = location.line;
    }
    if (location.line > 0) marked_ = location;
  }

  void print(const Statement& statement, std::size_t depth) {
    if (statement.at != nullptr) mark(statement.at->location);
    if (statement.kind != Statement::Kind::compound) {
      write(depth, statement.text + (statement.kind == Statement::Kind::directive ? "" : ";"));
      return;
    }
    write(depth, statement.text + (statement.text.empty() ? "{" : " {"));
    for (const Statement& inner : statement.body) print(inner, depth + 1);
    write(depth, '}' + statement.trailer);
  }

  std::string text_;
  Location marked_;
  int next_line_ = 0;
};

}  // namespace

Code prefix(std::string_view op, const Code& operand) {
  const bool would_merge = operand.text.starts_with(op) && op != "*";
  return {std::string(op) + operand.at_least(Code::prefix_level + would_merge), Code::prefix_level};
}

Code cast(std::string_view type, const Code& operand) {
  return {'(' + std::string(type) + ')' + operand.at_least(Code::prefix_level), Code::prefix_level};
}

Code binary(const Code& left, std::string_view op, const Code& right) {
  const int level = binary_precedence(op);
  const int needed = is_among(op, "& | ^ << >>") ? Code::prefix_level : level + 1 + (op == "||");
  const bool chains = left.level == level && !is_comparison(op);
  return {
      left.at_least(chains ? level : needed) + ' ' + std::string(op) + ' ' + right.at_least(needed),
      level};
}

Code conditional(const Code& test, const Code& yes, const Code& no) {
  return {test.at_least(1) + " ? " + yes.at_least(1) + " : " + no.text, Code::conditional_level};
}

Code call(std::string_view function, const std::vector<Code>& arguments) {
  std::vector<std::string> texts;
  texts.reserve(arguments.size());
  for (const Code& argument : arguments) texts.push_back(argument.text);
  return {std::string(function) + '(' + join(texts) + ')'};
}

Code member(const Code& object, std::string_view name) {
  if (object.text.starts_with('*') && !object.inverse.empty()) {
    return {address(object).at_least(Code::postfix_level) + "->" + std::string(name)};
  }
  return {object.at_least(Code::postfix_level) + '.' + std::string(name)};
}

Code subscript(const Code& pointer, const Code& index) {
  return {pointer.at_least(Code::postfix_level) + '[' + index.text + ']'};
}

Code dereference(const Code& pointer) { return inverted("*", pointer); }
Code address(const Code& object) { return inverted("&", object); }

std::string join(const std::vector<std::string>& items) {
  std::string text;
  for (const std::string& item : items) (text += &item == items.data() ? "" : ", ") += item;
  return text;
}

std::string print(const Block& program) { return Printer().run(program); }

}  // namespace bolt::cl::detail::frontend::c
