// Gives stringified code its lines back, for the sake of an error message.
#pragma once

#include <optional>
#include <string>

#include "bolt/cl/detail/source/code.h"

namespace bolt::cl::detail {

struct Lines {
  /// The number of the first.
  int first;
  std::string text;
};

/// Breaks `expansion`, which is `code.text` after the macros, into lines as `code.file` does, if
/// that can be read and still holds the text. No token changes.
std::optional<Lines> lines_of(const Code& code, std::string expansion);

}  // namespace bolt::cl::detail
