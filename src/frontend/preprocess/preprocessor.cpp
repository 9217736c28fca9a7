#include "frontend/preprocess/preprocessor.h"

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "frontend/lex/characters.h"
#include "frontend/lex/lexer.h"
#include "frontend/lex/literals.h"
#include "frontend/preprocess/condition.h"

namespace bolt::cl::detail::frontend {
namespace {

namespace fs = std::filesystem;
using Kind = Token::Kind;

bool starts_directive(const Token& token) { return token.starts_line && token.is("#"); }

/// The tokens of a directive, or of the text between two, that are not free prose.
std::span<const Token> code_in(std::span<const Token> run, bool is_skipped) {
  if (!starts_directive(run[0]) || run.size() == 1) return run.first(is_skipped ? 0 : run.size());
  return is_skipped || is_among(run[1].text, "error warning") ? run.first(2) : run;
}

Token respelled(Token token, Kind kind, std::string_view text) {
  token.kind = kind;
  token.text = text;
  return token;
}

/// One name for a file, however a directive spells it.
std::string identity_of(const fs::path& path) {
  std::error_code ignored;
  return fs::weakly_canonical(path, ignored).string();
}

/// Turns `and`, `not` and their kin into the operators they stand for.
void translate_alternative_spelling(Token& token) {
  static constexpr std::array<std::pair<std::string_view, std::string_view>, 11> spellings{
      {{"and", "&&"},
       {"or", "||"},
       {"not", "!"},
       {"xor", "^"},
       {"bitand", "&"},
       {"bitor", "|"},
       {"compl", "~"},
       {"not_eq", "!="},
       {"and_eq", "&="},
       {"or_eq", "|="},
       {"xor_eq", "^="}}};
  if (!token.is_identifier()) return;
  for (const auto& [word, op] : spellings) {
    if (token.is(word)) token = respelled(token, Kind::punctuator, op);
  }
}

}  // namespace

void Preprocessor::define(const Macro& macro) {
  const std::string text = macro.name + ' ' + macro.value;
  const Tokens& line = arena_.make(lex({"<macro definition>", text, std::nullopt}, 1, arena_));
  if (line.empty()) throw Error("a macro definition has no name");
  define_macro(macros_, line);
}

void Preprocessor::add(Origin origin, int line) {
  source_bytes_ += origin.text.size();
  if (source_bytes_ > most_source_bytes) {
    throw Error(origin.file + ": the source exceeds the size limit of " +
                std::to_string(most_source_bytes) + " bytes");
  }
  check_encoding(origin);
  Tokens tokens = lex(std::move(origin), line, arena_);
  std::span<Token> rest = tokens;
  if (rest.empty()) return;
  const auto level = budget_.descend(rest.front());
  budget_.spend(rest.front(), rest.size());
  const Token& last = rest.back();
  Conditionals open;
  Numbering numbering{last.location.origin};
  while (!rest.empty()) {
    const bool is_directive = starts_directive(rest[0]);
    const auto end = std::find_if(rest.begin() + 1, rest.end(), [&](const Token& token) {
      return is_directive ? token.starts_line : starts_directive(token);
    });
    for (Token& token : std::span(rest.begin(), end)) {
      token.location.origin = numbering.origin;
      token.location.line += numbering.shift;
    }
    const TokenSpan run(rest.begin(), end);
    rest = rest.subspan(run.size());
    const bool is_skipped = !open.empty() && !open.back().is_active;
    std::ranges::for_each(code_in(run, is_skipped), check_characters);
    if (is_directive && (run.size() == 1 || run_conditional(run.subspan(1), open))) continue;
    if (is_skipped) continue;
    is_directive ? run_directive(run.subspan(1), numbering) : emit_text(run);
  }
  if (!open.empty()) fail(*open.back().opener, "this conditional has no #endif");
  end_of_text_ = last.location;
  end_of_text_.offset += static_cast<std::uint32_t>(last.text.size());
}

void Preprocessor::insert(std::size_t position, std::vector<Origin> origins) {
  Tokens whole = std::exchange(output_, {});
  for (Origin& origin : origins) add(std::move(origin), 1);
  whole.insert(whole.begin() + static_cast<std::ptrdiff_t>(position), output_.begin(),
               output_.end());
  output_ = std::move(whole);
}

void Preprocessor::end_section() { output_.emplace_back().location = end_of_text_; }

bool Preprocessor::run_conditional(TokenSpan line, Conditionals& open) {
  const Token& directive = line[0];
  if (is_among(directive.text, "if ifdef ifndef")) {
    const bool is_skipped = !open.empty() && !open.back().is_active;
    const bool is_taken = !is_skipped && holds(line);
    open.push_back({&directive, is_taken, is_taken || is_skipped});
    return true;
  }
  if (!is_among(directive.text, "elif elifdef elifndef else endif")) return false;
  if (open.empty() || (open.back().has_else && !directive.is("endif"))) {
    fail(directive, '#' + std::string(directive.text) + " has no matching #if");
  }
  if (directive.is("endif")) {
    open.pop_back();
    return true;
  }
  Conditional& current = open.back();
  current.has_else = directive.is("else");
  current.is_active = !current.is_settled && (current.has_else || holds(line));
  current.is_settled |= current.is_active;
  return true;
}

bool Preprocessor::holds(TokenSpan line) {
  const Token& directive = line[0];
  const auto is_defined = [&](std::size_t i) {
    if (i >= line.size() || !line[i].is_identifier()) fail(directive, "expected a macro's name");
    return macros_.contains(line[i].text);
  };
  if (directive.text.ends_with("def")) return is_defined(1) != directive.text.ends_with("ndef");
  Tokens tokens;
  for (std::size_t i = 1; i < line.size(); ++i) {
    if (!line[i].is("defined")) {
      tokens.push_back(line[i]);
      continue;
    }
    // The parentheses of `defined(X)` stay, around the answer.
    ++i;
    if (i < line.size() && line[i].is("(")) tokens.push_back(line[i++]);
    tokens.push_back(respelled(directive, Kind::number, is_defined(i) ? "1" : "0"));
  }
  tokens = expanded(tokens);
  for (Token& token : tokens) translate_alternative_spelling(token);
  return evaluate_condition(directive, tokens, char_is_signed_, budget_);
}

void Preprocessor::run_directive(TokenSpan line, Numbering& numbering) {
  const Token& directive = line[0];
  const TokenSpan operand = line.subspan(1);
  if (is_among(directive.text, "define undef include line") && operand.empty()) {
    fail(directive, '#' + std::string(directive.text) + " needs an operand");
  }
  if (directive.is("define")) {
    define_macro(macros_, arena_.make(Tokens(operand.begin(), operand.end())));
  } else if (directive.is("undef")) {
    macros_.erase(operand[0].text);
  } else if (directive.is("include")) {
    include(directive, expanded(operand));
  } else if (line.size() == 4 && directive.is("pragma") && line[1].is("BOLT") &&
             line[2].is("long")) {
    Origin& origin = arena_.make(*directive.location.origin);
    origin.has_host_long = line[3].is("host");
    numbering.origin = &origin;
    for (const std::string limit : {"LONG_MAX", "ULONG_MAX"}) {
      macros_.erase(limit);
      define({limit, (origin.has_host_long ? "__host_" : "__opencl_") + limit});
    }
  } else if (directive.is("pragma")) {
    run_pragma(directive, operand);
  } else if (directive.is("line") || directive.kind == Kind::number) {
    renumber(directive, expanded(directive.is("line") ? operand : line), numbering);
  } else if (directive.is("error")) {
    std::string message = "#error";
    for (const Token& word : operand) (message += word.follows_space ? " " : "") += word.text;
    fail(directive, message);
  } else if (!directive.is("warning")) {
    refuse(directive, "the directive #" + std::string(directive.text));
  }
}

std::optional<std::string> text_of_file(const std::string& path) {
  if (std::error_code ignored; !fs::is_regular_file(path, ignored)) return std::nullopt;
  std::ifstream file(path, std::ios::binary);
  if (!file) return std::nullopt;
  // What is cut off here would not be translated anyway.
  std::string text;
  for (std::istreambuf_iterator<char> next(file), end;
       next != end && text.size() <= most_source_bytes; ++next)
    text += *next;
  return text;
}

void Preprocessor::include(const Token& directive, TokenSpan operand) {
  // The prelude stands in for the standard headers, and Bolt's own hold host code only.
  if (!operand.empty() && operand[0].is("<")) return;
  if (operand.empty() || operand[0].kind != Kind::string) fail(directive, "expected a file name");
  const std::string_view name = operand[0].text.substr(1, operand[0].text.size() - 2);
  if (name.starts_with("bolt/")) return;

  Origin origin = *directive.location.origin;
  std::vector<fs::path> directories{fs::path(origin.file).parent_path()};
  directories.insert(directories.end(), include_directories_.begin(), include_directories_.end());
  for (const fs::path& directory : directories) {
    const fs::path path = directory / name;
    const std::optional<std::string> text = text_of_file(path.string());
    if (files_ != nullptr) files_->push_back({path.string(), text});
    if (std::error_code ignored; !text && !fs::is_regular_file(path, ignored)) continue;
    if (included_once_.contains(identity_of(path))) return;
    if (!text) fail(operand[0], "cannot read the included file " + in_quotes(path.string()));
    origin.file = path.string();
    origin.text = *text;
    add(std::move(origin), 1);
    return;
  }
  fail(operand[0], "cannot find the included file " + in_quotes(name));
}

void Preprocessor::renumber(const Token& directive, TokenSpan operand, Numbering& numbering) {
  constexpr std::uint64_t last_line = 1'000'000'000;
  const bool has_number = !operand.empty() && operand[0].kind == Kind::number;
  const std::uint64_t line = has_number ? read_number(operand[0]).value.bits : last_line;
  if (line >= last_line) fail(directive, "#line needs a line number");
  Origin& origin = arena_.make(*directive.location.origin);
  if (operand.size() > 1 && operand[1].kind == Kind::string) origin.file = read_string(operand[1]);
  budget_.spend(directive, origin.file.size() / sizeof(Token));
  numbering = {&origin, numbering.shift + static_cast<int>(line) - directive.location.line - 1};
}

void Preprocessor::run_pragma(const Token& at, TokenSpan words) {
  if (words.empty()) return;
  if (words[0].is("pack")) refuse(at, "#pragma pack");
  if (words[0].is("once")) included_once_.insert(identity_of(at.location.origin->file));
  if (words.size() == 5 && words[1].is("EXTENSION") && words[4].is("enable")) {
    extensions_.emplace(words[2].text);
  }
  if (words[0].is("unroll") || words[0].is("nounroll")) {
    emit(respelled(at, Kind::unroll, "#pragma unroll"));
    if (words[0].is("nounroll")) emit(respelled(at, Kind::number, "1"));
    for (const Token& token : expanded(words.subspan(1))) emit(token);
    emit(respelled(at, Kind::punctuator, ";"));
  }
}

Tokens Preprocessor::expanded(TokenSpan tokens) {
  return expand_macros(tokens, macros_, arena_, budget_);
}

void Preprocessor::emit_text(TokenSpan text) {
  const Tokens tokens = expanded(text);
  for (std::size_t i = 0; i < tokens.size(); ++i) {
    if (!tokens[i].is("_Pragma")) {
      emit(tokens[i]);
      continue;
    }
    if (i + 3 >= tokens.size() || tokens[i + 2].kind != Kind::string) {
      fail(tokens[i], "_Pragma needs a string in parentheses");
    }
    Tokens words = lex({"", read_string(tokens[i + 2]), std::nullopt}, 1, arena_);
    for (Token& word : words) word.location = tokens[i].location;
    run_pragma(tokens[i], words);
    i += 3;
  }
}

void Preprocessor::emit(Token token) {
  if (token.kind == Kind::invalid) {
    fail(token, token.text.starts_with("/*")
                    ? "unclosed comment"
                    : "stray or unclosed " + in_quotes(token.text.substr(0, 16)));
  }
  if (token.is_identifier() && is_keyword(token.text)) {
    translate_alternative_spelling(token);
    if (token.is_identifier()) token.kind = Kind::keyword;
  }
  if (token.is(">")) token.follows_space = true;
  if (token.is(">>")) {
    token.text = ">";
    token.follows_space = true;
    output_.push_back(token);
    token.follows_space = false;
  }
  output_.push_back(token);
}

}  // namespace bolt::cl::detail::frontend
