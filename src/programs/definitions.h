// What all pieces of code have in common, and the count of changes to them.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "bolt/cl/detail/source/code.h"

namespace bolt::cl::detail {

inline constexpr std::string_view guard_prefix = "BOLT_GUARD_";

/// The macro that `guarded_text` tests.
std::string guard_of(const Code& code);

/// `text` in the namespace and at the file and line of `code`. Guarded copies after it are skipped.
std::string placed_text(const Code& code, const std::string& text);

inline bool is_same_code(const Code& a, const Code& b) {
  return a.text == b.text && a.expanded == b.expanded && a.scope == b.scope;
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
