// The build step: preprocess, rewrite, compile, and give way wherever the compiler objects.
#pragma once

#include <optional>

#include "cxx/command.h"

namespace bolt::cl::detail::cxx {

/// Does the command's work and gives its exit status, or nothing if it should run as it is.
std::optional<int> compile(const Words& words);

}  // namespace bolt::cl::detail::cxx
