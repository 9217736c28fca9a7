#include "frontend/preprocess/condition.h"

#include "frontend/lex/literals.h"
#include "frontend/support/arithmetic.h"
#include "frontend/support/operators.h"

namespace bolt::cl::detail::frontend {
namespace {

struct Operand {
  Number value;
  bool is_unsigned = false;
  /// False after a division by zero or the like, which matters only if the value is used.
  bool is_defined = true;

  Scalar type() const { return is_unsigned ? Scalar::unsigned_long : Scalar::signed_long; }
  bool is_true() const { return value.bits != 0; }
};

Operand combine(std::string_view op, Operand left, Operand right) {
  if (is_logical(op)) {
    const Operand& decider = left.is_true() == (op == "||") ? left : right;
    return {{decider.is_true()}, false, left.is_defined && decider.is_defined};
  }
  left.is_unsigned |= right.is_unsigned && !is_shift(op);
  const auto result = apply_binary(op, left.type(), left.value, right.value);
  return {result.value_or(Number{}), left.is_unsigned && !is_comparison(op),
          result && left.is_defined && right.is_defined};
}

class Condition {
 public:
  Condition(const Token& directive, TokenSpan tokens, bool char_is_signed, Budget& budget)
      : directive_(directive), tokens_(tokens), char_is_signed_(char_is_signed), budget_(budget) {}

  bool run() {
    const Operand result = conditional();
    if (!tokens_.empty()) malformed();
    if (!result.is_defined) fail(directive_, "the condition overflows or divides by zero");
    return result.is_true();
  }

 private:
  [[noreturn]] void malformed() const { fail(directive_, "malformed preprocessor condition"); }

  std::string_view peek() const { return tokens_.empty() ? "" : tokens_[0].text; }

  const Token& take() {
    if (tokens_.empty()) malformed();
    return std::exchange(tokens_, tokens_.subspan(1)).front();
  }

  Operand conditional() {
    const auto level = budget_.descend(directive_);
    const Operand test = binary(1);
    if (peek() != "?") return test;
    take();
    const Operand yes = conditional();
    if (!take().is(":")) malformed();
    const Operand no = conditional();
    const Operand& chosen = test.is_true() ? yes : no;
    return {chosen.value, yes.is_unsigned || no.is_unsigned, test.is_defined && chosen.is_defined};
  }

  Operand binary(int least_precedence) {
    Operand left = unary();
    while (binary_precedence(peek()) >= least_precedence && peek() != "<=>") {
      const std::string_view op = take().text;
      left = combine(op, left, binary(binary_precedence(op) + 1));
    }
    return left;
  }

  Operand unary() {
    const auto level = budget_.descend(directive_);
    const Token& token = take();
    if (is_among(token.text, "+ - ~ !")) {
      const Operand operand = unary();
      const auto result = apply_unary(token.text, operand.type(), operand.value);
      return {result.value_or(Number{}), operand.is_unsigned && !token.is("!"),
              result && operand.is_defined};
    }
    if (token.is("(")) {
      const Operand inner = conditional();
      if (!take().is(")")) malformed();
      return inner;
    }
    if (token.is_identifier()) return {{token.is("true")}};
    if (token.kind == Token::Kind::character) {
      const auto byte = static_cast<std::uint8_t>(read_character(token));
      if (!char_is_signed_) return {{byte}, true};
      return {{static_cast<std::uint64_t>(static_cast<std::int8_t>(byte))}};
    }
    if (token.kind != Token::Kind::number) malformed();
    const NumericLiteral literal = read_number(token);
    if (is_floating(literal.scalar)) malformed();
    const bool has_suffix = token.text.find_first_of("uU") != std::string_view::npos;
    return {literal.value, has_suffix || literal.value.as_signed() < 0};
  }

  const Token& directive_;
  TokenSpan tokens_;
  bool char_is_signed_;
  Budget& budget_;
};

}  // namespace

bool evaluate_condition(const Token& directive, TokenSpan tokens, bool char_is_signed,
                        Budget& budget) {
  return Condition(directive, tokens, char_is_signed, budget).run();
}

}  // namespace bolt::cl::detail::frontend
