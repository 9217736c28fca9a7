#include "frontend/preprocess/macros.h"

#include <algorithm>
#include <optional>
#include <string>

#include "frontend/lex/lexer.h"
#include "frontend/lex/literals.h"

namespace bolt::cl::detail::frontend {
namespace {

using Kind = Token::Kind;

/// Reads `(a, b, ...)` from the front of `line` and returns the rest.
TokenSpan read_parameters(MacroDefinition& macro, TokenSpan line) {
  macro.takes_arguments = true;
  for (std::size_t i = 1; i < line.size(); ++i) {
    const Token& token = line[i];
    if (token.is(")")) return line.subspan(i + 1);
    if (macro.is_variadic) break;
    if (token.is("...")) {
      macro.is_variadic = true;
      if (!line[i - 1].is_identifier()) macro.parameters.emplace_back("__VA_ARGS__");
    } else if (token.is_identifier()) {
      macro.parameters.push_back(token.text);
    } else if (!token.is(",")) {
      break;
    }
  }
  fail(line[0], "malformed macro parameter list");
}

/// The tokens between the parenthesis that opens `tokens` and its partner.
TokenSpan parenthesised(const Token& at, TokenSpan tokens) {
  int depth = 0;
  for (std::size_t i = 0; i < tokens.size() && tokens[0].is("("); ++i) {
    depth += tokens[i].is("(") - tokens[i].is(")");
    if (depth == 0) return tokens.subspan(1, i - 1);
  }
  fail(at, "expected parentheses after " + in_quotes(at.text));
}

class Expander {
 public:
  Expander(TokenSpan input, MacroTable& macros, Arena& arena, Budget& budget)
      : input_(input), macros_(macros), arena_(arena), budget_(budget) {}

  Tokens run() {
    Tokens output;
    output.reserve(input_.size());
    while (peek() != nullptr) {
      const Token token = take();
      if (!token.is_identifier() || token.is_inert || !replace(token)) output.push_back(token);
    }
    return output;
  }

 private:
  struct Use {
    const Token& name;
    const MacroDefinition& macro;
    std::vector<Tokens> arguments;

    const Tokens* argument(const Token& token) const {
      const auto found = std::ranges::find(macro.parameters, token.text);
      if (found == macro.parameters.end()) return nullptr;
      return &arguments[static_cast<std::size_t>(found - macro.parameters.begin())];
    }
  };

  const Token* peek() {
    for (; !pending_.empty(); pending_.pop_back()) {
      if (pending_.back().kind != Kind::end_of_macro) return &pending_.back();
      macros_.at(pending_.back().text).is_being_replaced = false;
    }
    return input_.empty() ? nullptr : input_.data();
  }

  /// Requires that `peek` has just found a token.
  Token take() {
    if (pending_.empty()) return std::exchange(input_, input_.subspan(1)).front();
    Token token = pending_.back();
    pending_.pop_back();
    const auto found = macros_.find(token.text);
    token.is_inert |= found != macros_.end() && found->second.is_being_replaced;
    return token;
  }

  Token made(Token token, Kind kind, std::string text) {
    budget_.spend(token, text.size());
    token.kind = kind;
    token.text = arena_.keep(std::move(text));
    token.is_inert = false;
    return token;
  }

  bool replace_location(const Token& name) {
    if (name.is("__LINE__")) {
      pending_.push_back(made(name, Kind::number, std::to_string(name.location.line)));
    } else if (name.is("__FILE__")) {
      pending_.push_back(made(name, Kind::string, string_literal(name.location.origin->file)));
    } else {
      return false;
    }
    return true;
  }

  bool replace(const Token& name) {
    const auto found = macros_.find(name.text);
    if (found == macros_.end()) return replace_location(name);
    MacroDefinition& macro = found->second;
    Use use{name, macro, {}};
    if (macro.takes_arguments) {
      if (const Token* next = peek(); next == nullptr || !next->is("(")) return false;
      read_arguments(use);
    }
    Tokens result = substitute(use, macro.replacement);
    if (!result.empty()) result.front().follows_space = name.follows_space;
    macro.is_being_replaced = true;
    pending_.emplace_back(name).kind = Kind::end_of_macro;
    pending_.insert(pending_.end(), result.rbegin(), result.rend());
    return true;
  }

  void read_arguments(Use& use) {
    const std::size_t expected = use.macro.parameters.size();
    take();
    use.arguments.emplace_back();
    for (int depth = 1;;) {
      if (peek() == nullptr)
        fail(use.name, "unclosed arguments of macro " + in_quotes(use.name.text));
      const Token token = take();
      budget_.spend(token);
      depth += token.is("(") - token.is(")");
      if (depth == 0) break;
      const bool is_gathering = use.macro.is_variadic && use.arguments.size() == expected;
      if (depth == 1 && token.is(",") && !is_gathering) {
        use.arguments.emplace_back();
      } else {
        use.arguments.back().push_back(token);
      }
    }
    if (use.macro.is_variadic && use.arguments.size() + 1 == expected) use.arguments.emplace_back();
    if (expected == 0 && use.arguments.size() == 1 && use.arguments[0].empty()) return;
    if (use.arguments.size() != expected) {
      fail(use.name, "wrong number of arguments for macro " + in_quotes(use.name.text));
    }
  }

  Tokens substitute(const Use& use, TokenSpan replacement) {
    const auto level = budget_.descend(use.name);
    Tokens result;
    bool left_is_empty = true;
    while (!replacement.empty()) {
      const bool pastes = replacement[0].is("##") && replacement.size() > 1;
      if (pastes) replacement = replacement.subspan(1);
      // GNU's `, ## __VA_ARGS__` drops the comma when there are no arguments.
      const bool guards_comma = pastes && !left_is_empty && result.back().is(",");
      const Tokens piece = take_piece(use, replacement, pastes);
      budget_.spend(use.name, piece.size());
      auto rest = piece.begin();
      if (guards_comma && piece.empty()) result.pop_back();
      if (pastes && !guards_comma && !left_is_empty && !piece.empty())
        paste(result.back(), *rest++);
      result.insert(result.end(), rest, piece.end());
      left_is_empty = piece.empty() && (!pastes || guards_comma || left_is_empty);
    }
    return result;
  }

  /// What the first element of `replacement` stands for. Removes that element.
  Tokens take_piece(const Use& use, TokenSpan& replacement, bool follows_paste) {
    Token token = replacement[0];
    token.location = use.name.location;
    replacement = replacement.subspan(1);
    if (token.is("#") && !replacement.empty() && use.argument(replacement[0]) != nullptr) {
      const Tokens& argument = *use.argument(replacement[0]);
      replacement = replacement.subspan(1);
      return {stringify(token, argument)};
    }
    if (token.is("__VA_OPT__") && use.macro.is_variadic) {
      const TokenSpan content = parenthesised(token, replacement);
      replacement = replacement.subspan(content.size() + 2);
      return expanded(use.arguments.back()).empty() ? Tokens() : substitute(use, content);
    }
    const Tokens* argument = use.argument(token);
    if (argument == nullptr) return {token};
    const bool is_pasted = follows_paste || (!replacement.empty() && replacement[0].is("##"));
    Tokens piece = is_pasted ? *argument : expanded(*argument);
    if (!piece.empty()) piece.front().follows_space = token.follows_space;
    return piece;
  }

  Tokens expanded(const Tokens& argument) {
    return expand_macros(argument, macros_, arena_, budget_);
  }

  Token stringify(const Token& at, const Tokens& argument) {
    std::string text;
    for (const Token& token : argument) {
      if (token.follows_space && !text.empty()) text += ' ';
      text += token.text;
    }
    return made(at, Kind::string, string_literal(text));
  }

  void paste(Token& left, const Token& right) {
    const std::string text = std::string(left.text) + std::string(right.text);
    const Tokens tokens = lex({"", text, std::nullopt}, 1, arena_);
    if (tokens.size() != 1)
      fail(left, "pasting gives " + in_quotes(text) + ", which is not a token");
    left = made(left, tokens[0].kind, text);
  }

  TokenSpan input_;
  /// Replacement tokens still to be read, last first.
  Tokens pending_;
  MacroTable& macros_;
  Arena& arena_;
  Budget& budget_;
};

}  // namespace

void define_macro(MacroTable& macros, TokenSpan line) {
  if (!line[0].is_identifier()) fail(line[0], "a macro's name must be an identifier");
  MacroDefinition macro;
  macro.replacement = line.subspan(1);
  if (line.size() > 1 && line[1].is("(") && !line[1].follows_space) {
    macro.replacement = read_parameters(macro, line.subspan(1));
  }
  macros.insert_or_assign(line[0].text, std::move(macro));
}

Tokens expand_macros(TokenSpan input, MacroTable& macros, Arena& arena, Budget& budget) {
  return Expander(input, macros, arena, budget).run();
}

}  // namespace bolt::cl::detail::frontend
