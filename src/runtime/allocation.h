// Device memory, with failures that show at once and name their cause.
#pragma once

#include <cstddef>

#include "bolt/cl/detail/opencl.h"

namespace bolt::cl::detail {

/// The largest buffer that the device of `queue` takes.
std::size_t max_allocation_bytes(const ::cl::CommandQueue& queue);

/// A new buffer on the device of `queue`. When memory runs out, every pool gives up its idle
/// buffers before a second and last try.
::cl::Buffer allocate(const ::cl::CommandQueue& queue, std::size_t bytes,
                      cl_mem_flags flags = CL_MEM_READ_WRITE, const void* host = nullptr);

}  // namespace bolt::cl::detail
