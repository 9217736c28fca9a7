// Converts the numbers of one device_vector into those of another.
#pragma once

#include "bolt/cl/detail/container/device_storage.h"

namespace bolt::cl::detail {

class DeviceType;

/// The two have one size, above zero. Returns false, and does nothing, if the host is to do it.
bool convert_on_device(const control& ctl, const DeviceStorage& from, const DeviceType& from_type,
                       DeviceStorage& to, const DeviceType& to_type);

}  // namespace bolt::cl::detail
