// Divides a user's compile options between the front end and the driver.
#pragma once

#include <string>

#include "frontend/frontend.h"
#include "runtime/target.h"

namespace bolt::cl::detail {

/// Applies `-D`, `-U`, `-I` and the floating-point options to `unit`, and returns the options that
/// the driver of `target` should get.
std::string apply_compile_options(const std::string& options, const Target& target,
                                  frontend::Unit& unit);

}  // namespace bolt::cl::detail
