// Tokens, which also serve every later stage as source locations.
#pragma once

#include <algorithm>
#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

namespace bolt::cl::detail::frontend {

/// The text that a token was read from.
struct Origin {
  std::string file;
  std::string_view text;
  /// Index into `Unit::sources`.
  std::optional<std::size_t> source{};
  bool is_library = false;
  bool is_prelude = false;
  // As in `Source`.
  bool is_host_code = false;
  /// Its `long` and its suffix `L` mean the host's type, and not OpenCL's.
  bool has_host_long = false;
  bool is_outside_templates = false;
  std::size_t packing = 0;
  std::span<const std::string> standard_calls{};
  std::size_t depth = 0;
  std::span<const std::size_t> unseen{};
  std::string_view declares{};
  bool precedes_math_h = false;
};

struct Location {
  const Origin* origin = nullptr;
  std::uint32_t offset = 0;
  int line = 0;
};

/// After preprocessing all tokens lie in one array, so their addresses give the program's order.
struct Token {
  enum class Kind : std::uint8_t {
    end,
    identifier,
    keyword,
    number,
    character,
    string,
    punctuator,
    /// `#pragma unroll`; an optional count and a `;` follow.
    unroll,
    /// A stray byte or an unclosed quote, which is harmless in skipped text.
    invalid,
    /// In the preprocessor only: the replacement of the macro `text` ends here.
    end_of_macro,
  };

  Kind kind = Kind::end;
  bool starts_line = false;
  bool follows_space = false;
  /// The name was met inside its own macro's replacement and is never replaced.
  bool is_inert = false;
  std::string_view text;
  Location location;

  bool is(std::string_view spelling) const { return text == spelling; }
  bool is_identifier() const { return kind == Kind::identifier; }
};

using Tokens = std::vector<Token>;

/// False if the host compiled `declaration` in another translation unit than `use`.
inline bool shares_unit(const Token& use, const Token& declaration) {
  const std::span<const std::size_t> unseen = use.location.origin->unseen;
  return unseen.empty() || std::ranges::count(unseen, declaration.location.origin->source) == 0;
}

/// Words are short, and the standard's hash is made for long keys. This one is after FNV-1a.
struct WordHash {
  constexpr std::size_t operator()(std::string_view word) const {
    std::size_t hash = 0;
    for (const char c : word) hash = (hash ^ static_cast<unsigned char>(c)) * 0x01000193;
    return hash;
  }
};

template <class Value>
using WordMap = std::unordered_map<std::string_view, Value, WordHash>;
using WordSet = std::unordered_set<std::string_view, WordHash>;

/// Whether `word` is in a list whose words are separated by single spaces.
constexpr bool is_among(std::string_view word, std::string_view list) {
  if (word.empty()) return false;
  for (auto at = list.find(word); at != std::string_view::npos; at = list.find(word, at + 1)) {
    const std::size_t end = at + word.size();
    if ((at == 0 || list[at - 1] == ' ') && (end == list.size() || list[end] == ' ')) return true;
  }
  return false;
}

}  // namespace bolt::cl::detail::frontend
