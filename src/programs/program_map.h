// The cache of built programs.
#pragma once

#include <cstdint>

#include "bolt/cl/bolt.h"
#include "runtime/device.h"

namespace bolt::cl::detail {

/// The program for this OpenCL C, from the map or built now. The build runs outside the lock, and
/// threads that want the same program wait for one build. Throws with the build log if it fails.
::cl::Program built_program(const Device& device, const std::string& options,
                            const std::string& opencl_c);

/// Rises when the user is seen to have changed the map.
std::uint32_t program_map_generation();

}  // namespace bolt::cl::detail
