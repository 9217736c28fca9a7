// Why Bolt passes a device over. Each reason is a phrase that can follow the device's name.
#pragma once

#include <string>

#include "bolt/cl/detail/opencl.h"

namespace bolt::cl::detail {

/// Whether the driver is rusticl.
bool has_mesas_driver(cl_device_id device);

/// What keeps Bolt from running there at all. Empty if nothing does.
std::string lack_of(cl_device_id device);

/// What is known to make its answers wrong, and cannot be avoided. Empty if nothing is.
std::string defect_of(cl_device_id device);

/// For a device that the program has chosen nonetheless. Prints each text once.
void warn_of_defect(cl_device_id device);

}  // namespace bolt::cl::detail
