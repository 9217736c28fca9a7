// Text to preprocessing tokens.
#pragma once

#include <cstddef>
#include <string_view>

#include "frontend/support/arena.h"
#include "frontend/support/token.h"

namespace bolt::cl::detail::frontend {

/// The most that one program may hold, included files and the library too.
inline constexpr std::size_t most_source_bytes = std::size_t{8} << 20;
inline constexpr std::size_t most_tokens = 400'000;

/// Splits `origin.text`, whose first line is `line`. Never throws `Error`: what is no token comes
/// back as an `invalid` one. The arena keeps the origin and a copy of its text. It stops at the
/// first token past `most_tokens`.
Tokens lex(Origin origin, int line, Arena& arena);

/// Whether C++ reserves the word. OpenCL's unprefixed words are ordinary identifiers.
bool is_keyword(std::string_view word);

}  // namespace bolt::cl::detail::frontend
