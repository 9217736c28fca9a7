// What the macros have defined so far, by name.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "bolt/cl/detail/code.h"

namespace bolt::cl::detail {

/// Nothing if there is no definition of `name`, or several that differ.
std::optional<Code> find_definition(std::string_view name);

/// All that `code` may mention, as written and after the host's macros.
inline std::string both_texts(const Code& code) { return code.text + '\n' + code.expanded; }

inline bool is_same_code(const Code& a, const Code& b) {
  return a.text == b.text && a.scope == b.scope;
}

inline std::string place_of(const Code& code) {
  return code.file + ":" + std::to_string(code.line);
}

/// The front end takes a mark only at the very start of a source, where a guard will stand.
inline std::string_view without_byte_order_mark(std::string_view text) {
  constexpr std::string_view mark = "\xEF\xBB\xBF";
  return text.substr(text.starts_with(mark) ? mark.size() : 0);
}

/// Whether a macro gave the text to the host's compiler too.
inline bool is_host_code(const Code& code) { return !code.expanded.empty(); }

void note_new_code();

/// Rises, from 1, with each new definition or dependency. What was worked out from code before is
/// then out of date.
std::uint32_t code_generation();

}  // namespace bolt::cl::detail
