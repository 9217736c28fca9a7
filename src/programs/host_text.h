// From what the host's preprocessor made of a macro's argument to what the device is given.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "bolt/cl/detail/source/code.h"
#include "programs/declarations.h"

namespace bolt::cl::detail {

/// The text after all the host's macros, but for the few that mean something else on the device.
std::string device_text(const Code& code);

/// `text` less the expansions of `assert` that mention a name, or less all if that is empty.
std::string without_asserts(const std::string& text, std::string_view mentioned);

/// As `frontend::Source::standard_calls`, for a text with these mentions.
std::vector<std::string> standard_calls_among(const Names& mentions, StandardCalls calls);

}  // namespace bolt::cl::detail
