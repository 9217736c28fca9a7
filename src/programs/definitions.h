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

/// Rises, from 1, with each new definition or dependency. What was worked out from code before is
/// then out of date.
std::uint32_t code_generation();

}  // namespace bolt::cl::detail
