#include "frontend/lex/literals.h"

#include <algorithm>
#include <cerrno>
#include <charconv>
#include <cmath>
#include <cstdlib>

#include "frontend/support/diagnostics.h"

namespace bolt::cl::detail::frontend {
namespace {

[[noreturn]] void malformed(const Token& token) {
  fail(token, "the literal " + in_quotes(token.text) + " is malformed or out of range");
}

/// Reads an integer from the front of `text` and removes it.
template <class T>
T take(const Token& token, std::string_view& text, int base) {
  T value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value, base);
  if (error != std::errc()) malformed(token);
  text.remove_prefix(static_cast<std::size_t>(end - text.data()));
  return value;
}

/// The same for a floating-point number, for which libc++ has no `from_chars`. C's `convert` would
/// want the locale's decimal point, so the point goes into the exponent.
template <class Real>
Real take_real(const Token& token, std::string_view& text, bool is_hex,
               Real (*convert)(const char*, char**)) {
  const auto take_any = [&](std::string_view characters, std::size_t most) {
    const auto taken = text.substr(0, std::min(text.find_first_not_of(characters), most));
    text.remove_prefix(taken.size());
    return std::string(taken);
  };
  const std::string_view figures = is_hex ? "0123456789abcdef" : "0123456789";
  const std::string whole = take_any(figures, text.size());
  const std::string fraction = take_any(".", 1).empty() ? "" : take_any(figures, text.size());
  if (whole.empty() && fraction.empty()) malformed(token);
  std::int64_t exponent = -std::ssize(fraction) * (is_hex ? 4 : 1);
  if (!take_any(is_hex ? "p" : "eE", 1).empty()) {
    const std::int64_t sign = take_any("+-", 1) == "-" ? -1 : 1;
    exponent += sign * take<std::uint32_t>(token, text, 10);
  }
  const std::string plain =
      (is_hex ? "0x" : "") + whole + fraction + (is_hex ? 'p' : 'e') + std::to_string(exponent);
  errno = 0;
  const Real value = convert(plain.c_str(), nullptr);
  if (errno == ERANGE && (value == 0 || std::isinf(value))) malformed(token);
  return value;
}

NumericLiteral read_floating(const Token& token, std::string_view text, bool is_hex) {
  if (text.ends_with('l')) refuse(token, "'long double'");
  const bool is_narrow = text.ends_with('f') || text.ends_with('h');
  const double value = is_narrow ? take_real(token, text, is_hex, std::strtof)
                                 : take_real(token, text, is_hex, std::strtod);
  if (text.size() != (is_narrow ? 1 : 0)) malformed(token);
  if (!is_narrow) return {Scalar::native_double, {0, value}};
  return {text == "f" ? Scalar::single : Scalar::half, {0, value}};
}

NumericLiteral read_integer(const Token& token, std::string_view text, int base,
                            bool long_is_narrow) {
  const auto value = take<std::uint64_t>(token, text, base);
  if (!text.empty() && !is_among(text, "u l ul lu ll ull llu")) malformed(token);
  const bool is_unsigned = text.find('u') != std::string_view::npos;
  const auto least_rank = traits(Scalar::signed_int).rank + std::ranges::count(text, 'l');
  using enum Scalar;
  for (const Scalar scalar : {signed_int, unsigned_int, signed_long, unsigned_long,
                              signed_long_long, unsigned_long_long}) {
    const ScalarTraits& type = traits(scalar);
    const bool is_allowed = type.is_signed ? !is_unsigned : is_unsigned || base != 10;
    const std::size_t size = long_is_narrow && scalar < signed_long_long ? 4 : type.size;
    const std::uint64_t largest = ~std::uint64_t{0} >> (64 - 8 * size + type.is_signed);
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

NumericLiteral read_number(const Token& token, bool long_is_narrow) {
  std::string digits;
  for (const char c : token.text) {
    if (c != '\'') digits += c >= 'A' && c <= 'Z' ? static_cast<char>(c - 'A' + 'a') : c;
  }
  if (digits.find('_') != std::string::npos) refuse(token, "a user-defined literal");
  const std::string_view text = digits;
  if (text.starts_with("0b")) return read_integer(token, text.substr(2), 2, long_is_narrow);
  if (text.starts_with("0x")) {
    return text.find('p') == std::string_view::npos
               ? read_integer(token, text.substr(2), 16, long_is_narrow)
               : read_floating(token, text.substr(2), true);
  }
  if (text.find_first_of(".e") != std::string_view::npos) return read_floating(token, text, false);
  return read_integer(token, text, text[0] == '0' ? 8 : 10, long_is_narrow);
}

std::optional<long double> read_long_double(const Token& token) {
  std::string_view text = token.text;
  const bool is_candidate = token.kind == Token::Kind::number && text.ends_with('L') &&
                            text.find('.') != std::string_view::npos;
  if (!is_candidate) return std::nullopt;
  const auto value = take_real(token, text, false, std::strtold);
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
