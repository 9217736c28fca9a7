// The host back end: runs a kernel's work-groups, with their barriers and local memory.
#pragma once

#include <algorithm>
#include <cstddef>

#include "bolt/cl/detail/call/dispatch.h"
#include "bolt/cl/nd_range.h"
#include "user_kernels/definition.h"

namespace bolt::cl::detail {

/// As on most GPUs.
inline constexpr std::size_t largest_host_group = 1024;

/// Of the groups of a launch that names none.
inline std::size_t default_group_width(const nd_range& range, std::size_t limit) {
  std::size_t width = std::min<std::size_t>(64, limit);
  while (range.global().sizes[0] % width != 0) --width;
  return width;
}

/// `range` is valid and not empty. The serial path runs the groups in order, on this thread.
void run_on_host(Path path, const KernelDefinition& kernel, const nd_range& range,
                 Arguments arguments);

}  // namespace bolt::cl::detail
