// Gives stringified code its lines back, for the sake of an error message.
#pragma once

#include "bolt/cl/detail/code.h"

namespace bolt::cl::detail {

/// Breaks `code.text` into lines as `code.file` does, if that can be read and still holds the text.
/// No token changes.
void restore_lines(Code& code);

}  // namespace bolt::cl::detail
