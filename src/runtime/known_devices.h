// How long the library holds a context.
//
// Controls and vectors hold their device. When the last has gone, only what is cached for it does:
// entries of the program map, and idle scratch. Those stay while the program still has the context
// or a queue in it, so that a new control there builds nothing, and go once it has neither.
#pragma once

#include <memory>

#include "runtime/device.h"

namespace bolt::cl::detail {

using DeviceHold = std::shared_ptr<const Device>;

/// The device and context of `queue`, or null for a null queue. Drop the hold after your own
/// handles to the context's objects, or those will be taken for the program's.
DeviceHold hold_device_of(const ::cl::CommandQueue& queue);

/// OpenCL does not tell when a program drops a handle, so the library looks from time to time.
void release_abandoned_contexts() noexcept;

}  // namespace bolt::cl::detail
