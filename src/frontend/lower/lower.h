// From the typed form to OpenCL C.
#pragma once

#include <set>
#include <string>
#include <vector>

#include "frontend/typed/tree.h"

namespace bolt::cl::detail::frontend {

/// Emits the kernels and all that they reach. `extensions` are those that the source enabled.
Translation lower(const std::vector<KernelEntry>& kernels, Definitions& definitions,
                  const Unit& unit, std::set<std::string> extensions);

}  // namespace bolt::cl::detail::frontend
