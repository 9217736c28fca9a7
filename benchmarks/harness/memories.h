// The kinds of memory.
#pragma once

#include <memory>

#include "harness/memory.h"

namespace bench {

std::unique_ptr<Memory> make_host_memory(const Data& data);

/// On the device of Bolt's default control.
std::unique_ptr<Memory> make_opencl_memory(const Data& data);

/// False in a build without CUDA.
bool has_cuda_device();
std::unique_ptr<Memory> make_cuda_memory(const Data& data);

}  // namespace bench
