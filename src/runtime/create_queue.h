// Makes an in-order command queue.
#pragma once

#include <string_view>

#include "bolt/cl/detail/error.h"
#include "bolt/cl/detail/opencl.h"

namespace bolt::cl::detail {

/// Throws, naming `action`, if the driver refuses.
inline ::cl::CommandQueue create_queue(cl_context context, cl_device_id device,
                                       std::string_view action,
                                       cl_command_queue_properties properties = 0) {
  cl_int status = CL_SUCCESS;
  ::cl::CommandQueue queue(clCreateCommandQueue(context, device, properties, &status));
  check(status, action);
  return queue;
}

}  // namespace bolt::cl::detail
