// From OpenCL C to a program, through the disk cache or the driver's compiler.
#pragma once

#include <string>

#include "runtime/device.h"

namespace bolt::cl::detail {

/// Throws with the build log if the driver refuses the source.
::cl::Program build_with_driver(const Device& device, const std::string& options,
                                const std::string& opencl_c, const std::string& built_ins);

/// Empty if the driver gives none.
std::string binary_of(const ::cl::Program& program);

}  // namespace bolt::cl::detail
