// Device memory, with failures that show at once and name their cause.
#pragma once

#include <cstddef>

#include "bolt/cl/detail/opencl.h"
#include "runtime/device.h"

namespace bolt::cl::detail {

/// Whether a status means that memory has run out.
bool is_exhaustion(cl_int status);

/// A new buffer on `device`. When memory runs out, every pool gives up its idle
/// buffers before a second and last try.
::cl::Buffer allocate(const Device& device, std::size_t bytes,
                      cl_mem_flags flags = CL_MEM_READ_WRITE, const void* host = nullptr);

/// Memory of the host that the kernels of a device with `cl_nv_create_buffer` reach over the bus.
::cl::Buffer allocate_in_host(const Device& device, std::size_t bytes);

}  // namespace bolt::cl::detail
