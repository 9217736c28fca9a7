#include "runtime/allocation.h"

#include <string>

#include "runtime/buffer_pool.h"
#include "runtime/device.h"
#include "runtime/query.h"
#include "runtime/running_scratch.h"
#include "runtime/transfer.h"

namespace bolt::cl::detail {
namespace {

bool is_exhaustion(cl_int status) {
  return status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_RESOURCES ||
         status == CL_OUT_OF_HOST_MEMORY;
}

/// Drivers find the memory only on a buffer's first use, which would fail in the middle of a call.
/// A migration would say this more plainly, but crashes NVIDIA's driver when threads share a queue.
cl_int make_resident(const ::cl::CommandQueue& queue, const ::cl::Buffer& buffer) {
  ::cl::Event event;
  const cl_uchar zero = 0;
  const cl_int enqueued = clEnqueueFillBuffer(device_of(queue).side_queue(), buffer(), &zero, 1, 0,
                                              1, 0, nullptr, &event());
  if (enqueued != CL_SUCCESS) return enqueued;
  const cl_int waited = clWaitForEvents(1, &event());
  const cl_int status = status_of(event);
  return status < CL_COMPLETE ? status : waited;
}

cl_int try_allocate(const ::cl::CommandQueue& queue, std::size_t bytes, cl_mem_flags flags,
                    const void* host, ::cl::Buffer& buffer) {
  cl_int status = CL_SUCCESS;
  ::cl::Buffer made(
      clCreateBuffer(context_of(queue), flags, bytes, const_cast<void*>(host), &status));
  // A CPU device's memory is the host's, which the system hands out on first touch in any case.
  const bool on_host =
      host != nullptr || (flags & CL_MEM_ALLOC_HOST_PTR) || runs_on(queue, CL_DEVICE_TYPE_CPU);
  if (status == CL_SUCCESS && !on_host) status = make_resident(queue, made);
  if (status == CL_SUCCESS) buffer = std::move(made);
  return status;
}

std::string describe_request(const ::cl::CommandQueue& queue, std::size_t bytes) {
  return "cannot allocate " + std::to_string(bytes) + " bytes on " +
         device_info<std::string>(device_id_of(queue), CL_DEVICE_NAME);
}

}  // namespace

std::size_t max_allocation_bytes(const ::cl::CommandQueue& queue) {
  return device_info<cl_ulong>(device_id_of(queue), CL_DEVICE_MAX_MEM_ALLOC_SIZE);
}

::cl::Buffer allocate(const ::cl::CommandQueue& queue, std::size_t bytes, cl_mem_flags flags,
                      const void* host) {
  if (const std::size_t limit = max_allocation_bytes(queue); bytes > limit) {
    throw Error(CL_INVALID_BUFFER_SIZE, describe_request(queue, bytes) +
                                            ": its memory takes no buffer over " +
                                            std::to_string(limit) + " bytes");
  }
  ::cl::Buffer buffer;
  cl_int status = try_allocate(queue, bytes, flags, host, buffer);
  if (is_exhaustion(status)) {
    RunningScratch::release_finished_everywhere();
    BufferPool::free_idle_buffers_everywhere();
    status = try_allocate(queue, bytes, flags, host, buffer);
  }
  if (status == CL_SUCCESS) return buffer;
  throw Error(status,
              describe_request(queue, bytes) + (is_exhaustion(status) ? ": out of memory" : ""));
}

}  // namespace bolt::cl::detail
