// The library's device source, as a strategy configures it.
#pragma once

#include "programs/library_files.h"
#include "runtime/device.h"

namespace bolt::cl::detail {

/// `portable_unit` with the macros of the strategy.
frontend::Unit library_unit(frontend::Target target, Strategy strategy = Strategy::gpu,
                            Subgroups subgroups = {});

}  // namespace bolt::cl::detail
