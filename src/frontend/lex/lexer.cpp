#include "frontend/lex/lexer.h"

#include <algorithm>
#include <array>
#include <string>

namespace bolt::cl::detail::frontend {
namespace {

using Kind = Token::Kind;

constexpr bool is_digit(char c) { return c >= '0' && c <= '9'; }

constexpr bool is_word_character(char c) {
  return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || is_digit(c) || c == '_' || c == '$' ||
         static_cast<unsigned char>(c) >= 0x80;
}

/// Makes each CRLF, and each CR alone, an LF.
std::string unify_line_ends(std::string_view text) {
  if (text.find('\r') == std::string_view::npos) return std::string(text);
  std::string unified;
  for (std::size_t i = 0; i < text.size(); ++i) {
    if (!text.substr(i).starts_with("\r\n")) unified += text[i] == '\r' ? '\n' : text[i];
  }
  return unified;
}

// Joins lines that end in a backslash, which blanks may follow. Their line ends follow the joined
// line, which keeps the numbers of later lines.
std::string splice_lines(std::string text) {
  if (text.find('\\') == std::string::npos) return text;
  std::string spliced;
  std::size_t joined = 0;
  for (std::size_t i = 0; i < text.size(); ++i) {
    const std::size_t next = text[i] == '\\' ? text.find_first_not_of(" \t", i + 1) : text.size();
    if (next < text.size() && text[next] == '\n') {
      i = next;
      ++joined;
      continue;
    }
    spliced += text[i];
    if (text[i] == '\n') spliced.append(std::exchange(joined, 0), '\n');
  }
  return spliced;
}

class Lexer {
 public:
  Lexer(const Origin& origin, int line) : origin_(origin), text_(origin.text), line_(line) {}

  Tokens run() {
    Tokens tokens;
    tokens.reserve(std::min(text_.size() / 4, most_tokens + 1));
    for (;;) {
      Token token;
      token.starts_line = tokens.empty();
      skip_blanks(token);
      if (at_ == text_.size() || tokens.size() > most_tokens) return tokens;
      const std::size_t begin = at_;
      token.location = {&origin_, static_cast<std::uint32_t>(begin), line_};
      token.kind = scan();
      token.text = text_.substr(begin, at_ - begin);
      tokens.push_back(token);
    }
  }

 private:
  char peek(std::size_t ahead = 0) const {
    return at_ + ahead < text_.size() ? text_[at_ + ahead] : '\0';
  }

  bool skip_past(std::string_view closer, std::size_t from) {
    const std::size_t found = text_.find(closer, from);
    if (found == std::string_view::npos) return false;
    line_ += static_cast<int>(std::ranges::count(text_.substr(at_, found - at_), '\n'));
    at_ = found + closer.size();
    return true;
  }

  void skip_blanks(Token& next) {
    for (;; next.follows_space = true) {
      const char c = peek();
      if (c == '\n') {
        next.starts_line = true;
        ++line_;
        ++at_;
      } else if (c == ' ' || (c >= '\t' && c <= '\r')) {
        ++at_;
      } else if (c == '/' && peek(1) == '/') {
        at_ = std::min(text_.find('\n', at_), text_.size());
      } else if (c != '/' || peek(1) != '*' || !skip_past("*/", at_ + 2)) {
        return;
      }
    }
  }

  /// What was searched for an end in vain is one token, so that it is not searched again.
  Kind unclosed_until(std::size_t end) {
    at_ = std::min(end, text_.size());
    return Kind::invalid;
  }

  Kind scan() {
    const char c = peek();
    if (is_digit(c) || (c == '.' && is_digit(peek(1)))) return scan_number();
    if (is_word_character(c)) return scan_word();
    if (c == '"' || c == '\'') return scan_quoted();
    if (c == '/' && peek(1) == '*') return unclosed_until(text_.size());
    return scan_punctuator();
  }

  Kind scan_number() {
    for (++at_;; ++at_) {
      const char c = peek();
      const bool signs_exponent =
          (c == '+' || c == '-') && is_among(text_.substr(at_ - 1, 1), "e E p P");
      const bool separates = c == '\'' && is_word_character(peek(1));
      if (!is_word_character(c) && c != '.' && !signs_exponent && !separates) return Kind::number;
    }
  }

  Kind scan_word() {
    const std::size_t begin = at_;
    while (is_word_character(peek())) ++at_;
    if (peek() != '"' && peek() != '\'') return Kind::identifier;
    const std::string_view prefix = text_.substr(begin, at_ - begin);
    if (peek() == '"' && is_among(prefix, "R LR uR UR u8R")) return scan_raw_string();
    return is_among(prefix, "L u U u8") ? scan_quoted() : Kind::identifier;
  }

  Kind scan_raw_string() {
    constexpr std::size_t longest_delimiter = 16;
    const std::string_view start = text_.substr(at_ + 1, longest_delimiter + 1);
    const std::size_t length = start.find('(');
    if (length == std::string_view::npos) return Kind::invalid;
    const std::string closer = ')' + std::string(start.substr(0, length)) + '"';
    return skip_past(closer, at_ + 1 + length) ? Kind::string : unclosed_until(text_.size());
  }

  Kind scan_quoted() {
    const char quote = text_[at_++];
    for (std::size_t i = at_; i < text_.size() && text_[i] != '\n'; ++i) {
      if (text_[i] == quote) {
        at_ = i + 1;
        return quote == '"' ? Kind::string : Kind::character;
      }
      if (text_[i] == '\\') ++i;
    }
    return unclosed_until(text_.find('\n', at_));
  }

  Kind scan_punctuator() {
    static constexpr std::array<std::string_view, 27> longest_first{
        "<<=", ">>=", "...", "<=>", "->*", "::", "->", "++", "--", "<<", ">>", "<=", ">=", "==",
        "!=",  "&&",  "||",  "+=",  "-=",  "*=", "/=", "%=", "&=", "|=", "^=", "##", ".*"};
    const std::string_view rest = text_.substr(at_++);
    switch (rest[0]) {
        // clang-format off
      case '(': case ')': case '{': case '}': case '[': case ']': case ';': case ',': case '?': case '~':
        // clang-format on
        return Kind::punctuator;
      default:
        break;
    }
    for (const std::string_view spelling : longest_first) {
      if (spelling[0] != rest[0] || !rest.starts_with(spelling)) continue;
      at_ += spelling.size() - 1;
      break;
    }
    constexpr std::string_view starters = ".:<>=!+-*/%&|^#";
    return starters.find(rest[0]) == std::string_view::npos ? Kind::invalid : Kind::punctuator;
  }

  const Origin& origin_;
  std::string_view text_;
  std::size_t at_ = 0;
  int line_;
};

}  // namespace

Tokens lex(Origin origin, int line, Arena& arena) {
  if (origin.text.starts_with("\xEF\xBB\xBF")) origin.text.remove_prefix(3);
  origin.text = arena.keep(splice_lines(unify_line_ends(origin.text)));
  return Lexer(arena.make(std::move(origin)), line).run();
}

bool is_keyword(std::string_view word) {
  // Never destroyed, because a static object's destructor may still translate.
  // clang-format off
  static const auto& keywords = *new WordSet{
      "alignas", "alignof", "asm", "auto", "bool", "break", "case", "catch", "char", "char8_t",
      "char16_t", "char32_t", "class", "co_await", "co_return", "co_yield", "concept", "const",
      "const_cast", "consteval", "constexpr", "constinit", "continue", "decltype", "default",
      "delete", "do", "double", "dynamic_cast", "else", "enum", "explicit", "extern", "false",
      "float", "for", "friend", "goto", "if", "inline", "int", "long", "mutable", "namespace",
      "new", "noexcept", "nullptr", "operator", "private", "protected", "public", "register",
      "reinterpret_cast", "requires", "return", "short", "signed", "sizeof", "static",
      "static_assert", "static_cast", "struct", "switch", "template", "this", "thread_local",
      "throw", "true", "try", "typedef", "typeid", "typename", "union", "unsigned", "using",
      "virtual", "void", "volatile", "wchar_t", "while", "__attribute__", "__constant", "__global",
      "__int128", "__kernel", "__local", "__private", "__restrict", "and", "and_eq", "bitand",
      "bitor", "compl", "not", "not_eq", "or", "or_eq", "xor", "xor_eq"};
  // clang-format on
  return keywords.contains(word);
}

}  // namespace bolt::cl::detail::frontend
