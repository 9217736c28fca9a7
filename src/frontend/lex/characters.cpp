#include "frontend/lex/characters.h"

#include <algorithm>
#include <array>
#include <bit>
#include <cstdio>

#include "frontend/support/diagnostics.h"

namespace bolt::cl::detail::frontend {
namespace {

struct Impostor {
  char32_t first;
  char32_t last;
  std::string_view name;
};

/// The first range that holds a character names it.
constexpr auto impostors = std::to_array<Impostor>({
    {0xA0, 0xA0, "a no-break space"},
    {0x202F, 0x202F, "a narrow no-break space"},
    {0x2000, 0x200A, "a typographic space"},
    {0x205F, 0x205F, "a typographic space"},
    {0x3000, 0x3000, "a full-width space"},
    {0x200B, 0x200B, "a zero-width space"},
    {0xFEFF, 0xFEFF, "a byte-order mark"},
    {0x80, 0x9F, "an invisible character"},
    {0xAD, 0xAD, "an invisible character"},
    {0x200C, 0x200F, "an invisible character"},
    {0x2028, 0x202E, "an invisible character"},
    {0x2060, 0x206F, "an invisible character"},
    {0x2010, 0x2015, "a typographic dash"},
    {0x2212, 0x2212, "a typographic minus sign"},
    {0x2018, 0x201F, "a typographic quotation mark"},
    {0xAB, 0xAB, "a typographic quotation mark"},
    {0xBB, 0xBB, "a typographic quotation mark"},
    {0xD7, 0xD7, "a typographic sign"},
    {0xF7, 0xF7, "a typographic sign"},
    {0x37E, 0x37E, "a Greek question mark"},
    {0x2016, 0x203E, "a typographic sign"},
    {0x2190, 0x22FF, "a typographic sign"},
    {0xFF01, 0xFF5E, "a full-width character"},
});

/// Takes one character off `text`; nothing if the bytes are not UTF-8.
std::optional<char32_t> take_character(std::string_view& text) {
  const auto lead = static_cast<unsigned char>(text[0]);
  const auto ones = static_cast<std::size_t>(std::countl_one(lead));
  const std::size_t length = std::max<std::size_t>(ones, 1);
  if (ones == 1 || ones > 4 || length > text.size()) return std::nullopt;
  char32_t code = lead & (0x7FU >> ones);
  for (const char c : text.substr(1, length - 1)) {
    const auto byte = static_cast<unsigned char>(c);
    if (std::countl_one(byte) != 1) return std::nullopt;
    code = code << 6U | (byte & 0x3FU);
  }
  text.remove_prefix(length);
  return code;
}

std::string code_point(char32_t code) {
  std::array<char, 16> text{};
  std::snprintf(text.data(), text.size(), "U+%04X", static_cast<unsigned>(code));
  return text.data();
}

}  // namespace

void check_encoding(const Origin& origin) {
  // Without a mark, the zero byte of the first ASCII character gives it away.
  const std::string_view start = origin.text.substr(0, 2);
  const bool is_wide = start == "\xFF\xFE" || start == "\xFE\xFF" ||
                       (start.size() == 2 && start.find('\0') != std::string_view::npos);
  if (is_wide) throw Error(origin.file + ": the file is in UTF-16 or UTF-32; save it as UTF-8");
}

void check_characters(const Token& token) {
  const auto lead = static_cast<unsigned char>(token.text[0]);
  if (lead < ' ') fail(token, "the code holds a control character (" + code_point(lead) + ')');
  if (token.kind != Token::Kind::identifier && token.kind != Token::Kind::number) return;
  if (std::ranges::all_of(token.text, [](unsigned char c) { return c < 0x80; })) return;
  for (std::string_view rest = token.text; !rest.empty();) {
    Token at = token;
    at.location.offset += static_cast<std::uint32_t>(token.text.size() - rest.size());
    const std::optional<char32_t> code = take_character(rest);
    if (!code) {
      fail(at, rest[0] == '\xA0' ? "the code holds a no-break space; retype it in ASCII"
                                 : "the code holds a byte that is not UTF-8; save it as UTF-8");
    }
    for (const auto& [first, last, name] : impostors) {
      if (*code < first || *code > last) continue;
      fail(at, "the code holds " + std::string(name) + " (" + code_point(*code) +
                   "); retype it in ASCII");
    }
  }
}

}  // namespace bolt::cl::detail::frontend
