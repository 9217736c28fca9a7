// Text that looks like code in an editor, but is not.
#pragma once

#include "frontend/support/token.h"

namespace bolt::cl::detail::frontend {

/// Refuses UTF-16 and UTF-32.
void check_encoding(const Origin& origin);

/// Refuses bytes that are not UTF-8, and control, invisible and typographic characters.
void check_characters(const Token& token);

}  // namespace bolt::cl::detail::frontend
