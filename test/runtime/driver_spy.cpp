#include "runtime/driver_spy.h"
#include "bolt/cl/control.h"

#include <dlfcn.h>

#include <cstring>

namespace {

runtime_test::DriverSpy* spy = nullptr;

/// Uses up one of the failures asked for, if any is left.
bool fails(int& left) {
  if (left == 0) return false;
  --left;
  return true;
}

}  // namespace

runtime_test::DriverSpy::DriverSpy() {
  // The vectors of earlier tests would spare this one its allocations.
  bolt::cl::control::getDefault().freeBuffers();
  spy = this;
}
runtime_test::DriverSpy::~DriverSpy() { spy = nullptr; }

#define REAL(function) reinterpret_cast<decltype(&(function))>(dlsym(RTLD_NEXT, #function))

// NOLINTBEGIN(readability-inconsistent-declaration-parameter-name): Khronos' names are long

cl_int clGetPlatformIDs(cl_uint room, cl_platform_id* platforms, cl_uint* count) {
  if (spy != nullptr) ++spy->platform_listings;
  return REAL(clGetPlatformIDs)(room, platforms, count);
}

cl_int clGetDeviceInfo(cl_device_id device, cl_device_info name, size_t room, void* value,
                       size_t* bytes) {
  const cl_int status = REAL(clGetDeviceInfo)(device, name, room, value, bytes);
  if (spy == nullptr || value == nullptr) return status;
  const auto pose = [&](cl_device_info posed, const auto& answer) {
    if (name == posed && answer) std::memcpy(value, &*answer, sizeof(*answer));
  };
  pose(CL_DEVICE_TYPE, spy->device_type);
  pose(CL_DEVICE_GLOBAL_MEM_SIZE, spy->memory_bytes);
  pose(CL_DEVICE_HOST_UNIFIED_MEMORY, spy->shares_host_memory);
  return status;
}

cl_mem clCreateBuffer(cl_context context, cl_mem_flags flags, size_t bytes, void* host,
                      cl_int* status) {
  if (spy != nullptr) {
    ++spy->allocations;
    if (fails(spy->failing_allocations)) {
      *status = CL_MEM_OBJECT_ALLOCATION_FAILURE;
      return nullptr;
    }
  }
  return REAL(clCreateBuffer)(context, flags, bytes, host, status);
}

cl_int clEnqueueFillBuffer(cl_command_queue queue, cl_mem buffer, const void* pattern,
                           size_t pattern_bytes, size_t offset, size_t bytes, cl_uint waits,
                           const cl_event* wait_list, cl_event* event) {
  if (spy != nullptr && fails(spy->failing_fills)) return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  return REAL(clEnqueueFillBuffer)(queue, buffer, pattern, pattern_bytes, offset, bytes, waits,
                                   wait_list, event);
}

cl_int clEnqueueReadBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                           size_t bytes, void* to, cl_uint waits, const cl_event* wait_list,
                           cl_event* event) {
  if (spy != nullptr) {
    ++spy->reads;
    spy->bytes_read += bytes;
  }
  return REAL(clEnqueueReadBuffer)(queue, buffer, blocking, offset, bytes, to, waits, wait_list,
                                   event);
}

cl_int clEnqueueWriteBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking, size_t offset,
                            size_t bytes, const void* from, cl_uint waits,
                            const cl_event* wait_list, cl_event* event) {
  if (spy != nullptr) {
    ++spy->writes;
    if (fails(spy->failing_writes)) return CL_OUT_OF_RESOURCES;
  }
  return REAL(clEnqueueWriteBuffer)(queue, buffer, blocking, offset, bytes, from, waits, wait_list,
                                    event);
}

void* clEnqueueMapBuffer(cl_command_queue queue, cl_mem buffer, cl_bool blocking,
                         cl_map_flags flags, size_t offset, size_t bytes, cl_uint waits,
                         const cl_event* wait_list, cl_event* event, cl_int* status) {
  if (spy != nullptr) ++spy->maps;
  return REAL(clEnqueueMapBuffer)(queue, buffer, blocking, flags, offset, bytes, waits, wait_list,
                                  event, status);
}

// NOLINTEND(readability-inconsistent-declaration-parameter-name)
