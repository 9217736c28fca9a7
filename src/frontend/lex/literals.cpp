#include "frontend/lex/literals.h"

#include <algorithm>
#include <charconv>

#include "frontend/support/diagnostics.h"

namespace bolt::cl::detail::frontend {
namespace {

[[noreturn]] void malformed(const Token& token) {
  fail(token, "the literal " + in_quotes(token.text) + " is malformed or out of range");
}

/// Reads a number from the front of `text` and removes it.
template <class T>
T take(const Token& token, std::string_view& text, auto format) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, format);
  if (error != std::errc()) malformed(token);
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return value;
}

NumericLiteral read_floating(const Token& token, std::string_view text, bool is_hex) {
  const auto format = is_hex ? std::chars_format::hex : std::chars_format::general;
  if (text.ends_with('l')) refuse(token, "'long double'");
  const bool is_narrow = text.ends_with('f') || text.ends_with('h');
  const double value =
      is_narrow ? take<float>(token, text, format) : take<double>(token, text, format);
  if (text.size() != (is_narrow ? 1 : 0)) malformed(token);
  if (!is_narrow) return {Scalar::native_double, {0, value}};
  return {text == "f" ? Scalar::single : Scalar::half, {0, value}};
}

NumericLiteral read_integer(const Token& token, std::string_view text, int base) {
  const auto value = take<std::uint64_t>(token, text, base);
  if (!text.empty() && !is_among(text, "u l ul lu ll ull llu")) malformed(token);
  const bool is_unsigned = text.find('u') != std::string_view::npos;
  const auto least_rank = traits(Scalar::signed_int).rank + std::ranges::count(text, 'l');
  using enum Scalar;
  for (const Scalar scalar : {signed_int, unsigned_int, signed_long, unsigned_long,
                              signed_long_long, unsigned_long_long}) {
    const ScalarTraits& type = traits(scalar);
    const bool is_allowed = type.is_signed ? !is_unsigned : is_unsigned || base != 10;
    const std::uint64_t largest = ~std::uint64_t{0} >> (64 - 8 * type.size + type.is_signed);
    if (is_allowed && type.rank >= least_rank && value <= largest) return {scalar, {value}};
  }
  malformed(token);
}

/// Reads what follows a backslash and removes it.
char take_escape(const Token& token, std::string_view& text) {
  constexpr std::string_view letters = "abfnrtve\\'\"?";
  constexpr std::string_view meanings = "\a\b\f\n\r\t\v\x1b\\'\"?";
  if (const std::size_t index = letters.find(text[0]); index != std::string_view::npos) {
    text.remove_prefix(1);
    return meanings[index];
  }
  if (text[0] == 'u' || text[0] == 'U') refuse(token, "a universal character name");
  if (text[0] == 'x') {
    text.remove_prefix(1);
    return static_cast<char>(take<unsigned char>(token, text, 16));
  }
  std::string_view digits = text.substr(0, 3);
  const auto value = take<unsigned char>(token, digits, 8);
  text.remove_prefix(static_cast<std::size_t>(digits.data() - text.data()));
  return static_cast<char>(value);
}

}  // namespace

NumericLiteral read_number(const Token& token) {
  std::string digits;
  for (const char c : token.text) {
    if (c != '\'') digits += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  if (digits.find('_') != std::string::npos) refuse(token, "a user-defined literal");
  const std::string_view text = digits;
  if (text.starts_with("0b")) return read_integer(token, text.substr(2), 2);
  if (text.starts_with("0x")) {
    return text.find('p') == std::string_view::npos ? read_integer(token, text.substr(2), 16)
                                                    : read_floating(token, text.substr(2), true);
  }
  if (text.find_first_of(".e") != std::string_view::npos) return read_floating(token, text, false);
  return read_integer(token, text, text[0] == '0' ? 8 : 10);
}

std::optional<long double> read_long_double(const Token& token) {
  std::string_view text = token.text;
  const bool is_candidate = token.kind == Token::Kind::number && text.ends_with('L') &&
                            text.find('.') != std::string_view::npos;
  if (!is_candidate) return std::nullopt;
  const auto value = take<long double>(token, text, std::chars_format::general);
  return text == "L" ? std::optional(value) : std::nullopt;
}

std::string read_string(const Token& token) {
  std::string_view text = token.text;
  if (text.starts_with("R\"")) {
    const std::size_t open = text.find('(');
    return std::string(text.substr(open + 1, text.size() - 2 * open - 1));
  }
  if (text[0] != '"' && text[0] != '\'') refuse(token, "a wide or Unicode literal");
  text = text.substr(1, text.size() - 2);
  std::string bytes;
  while (!text.empty()) {
    const char c = text[0];
    text.remove_prefix(1);
    bytes += c == '\\' ? take_escape(token, text) : c;
  }
  return bytes;
}

char read_character(const Token& token) {
  const std::string bytes = read_string(token);
  if (bytes.size() != 1) refuse(token, "a character literal that is not one byte");
  return bytes[0];
}

std::string string_literal(std::string_view bytes) {
  std::string literal = "\"";
  for (const char c : bytes) {
    const auto byte = static_cast<unsigned char>(c);
    if (c == '\n') {
      literal += "\\n";
    } else if (byte < ' ' || byte > '~') {
      literal += '\\';
      for (const int shift : {6, 3, 0}) literal += static_cast<char>('0' + (byte >> shift & 7));
    } else {
      // An escaped question mark cannot begin a trigraph.
      if (c == '"' || c == '\\' || c == '?') literal += '\\';
      literal += c;
    }
  }
  return literal + '"';
}

}  // namespace bolt::cl::detail::frontend
