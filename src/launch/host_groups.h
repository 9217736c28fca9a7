// The host back end: runs a kernel's work-groups, with their barriers and local memory.
#pragma once

#include <cstddef>

#include "bolt/cl/detail/dispatch.h"
#include "bolt/cl/nd_range.h"
#include "launch/definition.h"

namespace bolt::cl::detail {

/// As on most GPUs.
inline constexpr std::size_t largest_host_group = 1024;

/// `range` is valid and not empty. The serial path runs the groups in order, on this thread.
void run_on_host(Path path, const KernelDefinition& kernel, const nd_range& range,
                 Arguments arguments);

}  // namespace bolt::cl::detail
