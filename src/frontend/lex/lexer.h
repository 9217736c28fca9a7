// Text to preprocessing tokens.
#pragma once

#include <string_view>

#include "frontend/support/arena.h"
#include "frontend/support/token.h"

namespace bolt::cl::detail::frontend {

/// Splits `origin.text`, whose first line is `line`. Never throws `Error`: what is no token comes
/// back as an `invalid` one. The arena keeps the origin and a copy of its text.
Tokens lex(Origin origin, int line, Arena& arena);

/// Whether C++ reserves the word. OpenCL's unprefixed words are ordinary identifiers.
bool is_keyword(std::string_view word);

}  // namespace bolt::cl::detail::frontend
