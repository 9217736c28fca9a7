// From what the host's preprocessor made of a macro's argument to what the device is given.
#pragma once

#include <string>

#include "bolt/cl/detail/source/code.h"

namespace bolt::cl::detail {

/// The text after all the host's macros, but for the few that mean something else on the device.
std::string device_text(const Code& code);

}  // namespace bolt::cl::detail
