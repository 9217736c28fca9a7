// Tries the code that is marked for the device while the file is compiled.
#pragma once

#include <string>

#include "cxx/rewrite.h"

namespace bolt::cl::detail::cxx {

/// A warning for each functor, lambda or kernel that will not translate, whatever it is called
/// with.
std::string warnings_on(const Rewriting& rewriting);

}  // namespace bolt::cl::detail::cxx
