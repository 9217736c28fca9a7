// OpenCL's queries and other small calls, typed and checked.
#pragma once

#include <cstddef>
#include <string>
#include <type_traits>

#include "bolt/cl/detail/error.h"

namespace bolt::cl::detail {

/// Property `name` of `object`, through a function such as `clGetDeviceInfo`.
template <class T, class Getter, class Object>
T query(Getter get, Object object, cl_uint name) {
  constexpr std::string_view action = "asking the OpenCL driver for a property";
  T value{};
  if constexpr (std::is_same_v<T, std::string>) {
    std::size_t bytes = 0;
    check(get(object, name, 0, nullptr, &bytes), action);
    value.resize(bytes);
    check(get(object, name, bytes, value.data(), nullptr), action);
    // Drivers count the terminator, and some pad with spaces.
    value.erase(value.find_last_not_of(std::string_view(" \0", 2)) + 1);
  } else {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): OpenCL's handles are pointers
    check(get(object, name, sizeof(T), static_cast<void*>(&value), nullptr), action);
  }
  return value;
}

template <class T>
T device_info(cl_device_id device, cl_device_info name) {
  return query<T>(clGetDeviceInfo, device, name);
}

inline std::string platform_info(cl_platform_id platform, cl_platform_info name) {
  return query<std::string>(clGetPlatformInfo, platform, name);
}

template <class T>
T buffer_info(const ::cl::Buffer& buffer, cl_mem_info name) {
  return query<T>(clGetMemObjectInfo, buffer(), name);
}

inline cl_context context_of(const ::cl::CommandQueue& queue) {
  return query<cl_context>(clGetCommandQueueInfo, queue(), CL_QUEUE_CONTEXT);
}

inline cl_device_id device_id_of(const ::cl::CommandQueue& queue) {
  return query<cl_device_id>(clGetCommandQueueInfo, queue(), CL_QUEUE_DEVICE);
}

inline bool is_out_of_order(const ::cl::CommandQueue& queue) {
  return query<cl_command_queue_properties>(clGetCommandQueueInfo, queue(), CL_QUEUE_PROPERTIES) &
         CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE;
}

/// An in-order queue. Throws, naming `action`, if the driver refuses.
inline ::cl::CommandQueue create_queue(cl_context context, cl_device_id device,
                                       std::string_view action,
                                       cl_command_queue_properties properties = 0) {
  cl_int status = CL_SUCCESS;
  ::cl::CommandQueue queue(clCreateCommandQueue(context, device, properties, &status));
  check(status, action);
  return queue;
}

/// Whether the device times the commands of `queue`.
inline bool has_device_times(cl_command_queue queue) {
  return query<cl_command_queue_properties>(clGetCommandQueueInfo, queue, CL_QUEUE_PROPERTIES) &
         CL_QUEUE_PROFILING_ENABLE;
}

/// Whether the device of `queue` has the bit `type`, such as `CL_DEVICE_TYPE_GPU`.
inline bool runs_on(const ::cl::CommandQueue& queue, cl_device_type type) {
  return device_info<cl_device_type>(device_id_of(queue), CL_DEVICE_TYPE) & type;
}

}  // namespace bolt::cl::detail
