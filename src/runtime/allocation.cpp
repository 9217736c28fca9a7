#include "runtime/allocation.h"

#include <mutex>
#include <new>
#include <string>

#include "runtime/buffer_pool.h"
#include "runtime/device.h"
#include "runtime/known_devices.h"
#include "runtime/process.h"
#include "runtime/query.h"
#include "runtime/transfer.h"

namespace bolt::cl::detail {
namespace {

/// Drivers find the memory only on a buffer's first use, which would fail in the middle of a call.
/// A migration would say this more plainly, but crashes NVIDIA's driver when threads share a queue.
cl_int make_resident(const Device& device, const ::cl::Buffer& buffer) {
  ::cl::Event event;
  const cl_uchar zero = 0;
  const cl_int enqueued =
      clEnqueueFillBuffer(device.side_queue(), buffer(), &zero, 1, 0, 1, 0, nullptr, &event());
  if (enqueued != CL_SUCCESS) return enqueued;
  const cl_int waited = clWaitForEvents(1, &event());
  const cl_int status = status_of(event);
  return status < CL_COMPLETE ? status : waited;
}

/// PoCL aborts if the system refuses it memory, for a buffer or for its compiler.
bool host_has_room(std::size_t bytes) {
  constexpr std::size_t for_the_driver = std::size_t{64} << 20;
  void* const trial = ::operator new(bytes + for_the_driver, std::nothrow);
  const bool has_room = trial != nullptr;
  ::operator delete(trial);
  return has_room;
}

cl_int try_allocate(const Device& device, std::size_t bytes, cl_mem_flags flags, const void* host,
                    ::cl::Buffer& buffer) {
  const bool is_lazy = host == nullptr && !(flags & CL_MEM_ALLOC_HOST_PTR);
  static auto& taking_host_memory = *new std::mutex;
  std::unique_lock lock(taking_host_memory, std::defer_lock);
  if (is_lazy && (device.type & CL_DEVICE_TYPE_CPU)) {
    lock.lock();
    if (!host_has_room(bytes)) return CL_MEM_OBJECT_ALLOCATION_FAILURE;
  }
  constexpr cl_mem_flags allow_unrestricted_size_intel = 1 << 23;
  if (bytes > device.soft_allocation_limit.value_or(bytes)) flags |= allow_unrestricted_size_intel;
  cl_int status = CL_SUCCESS;
  ::cl::Buffer made(
      clCreateBuffer(device.context(), flags, bytes, const_cast<void*>(host), &status));
  if (status == CL_SUCCESS && is_lazy) status = make_resident(device, made);
  if (status == CL_SUCCESS) buffer = std::move(made);
  return status;
}

std::string describe_request(const Device& device, std::size_t bytes) {
  return "cannot allocate " + std::to_string(bytes) + " bytes on " + device.name;
}

}  // namespace

bool is_exhaustion(cl_int status) {
  return status == CL_MEM_OBJECT_ALLOCATION_FAILURE || status == CL_OUT_OF_RESOURCES ||
         status == CL_OUT_OF_HOST_MEMORY;
}

::cl::Buffer allocate_in_host(const Device& device, std::size_t bytes) {
  using Create = cl_mem (*)(cl_context, cl_mem_flags, cl_bitfield, std::size_t, void*, cl_int*);
  constexpr cl_bitfield location_host = 1;
  const auto create = reinterpret_cast<Create>(clGetExtensionFunctionAddressForPlatform(
      query<cl_platform_id>(clGetDeviceInfo, device.handle(), CL_DEVICE_PLATFORM),
      "clCreateBufferNV"));
  cl_int status = CL_SUCCESS;
  ::cl::Buffer buffer(
      create(device.context(), CL_MEM_READ_WRITE, location_host, bytes, nullptr, &status));
  check(status, describe_request(device, bytes));
  return buffer;
}

::cl::Buffer allocate(const Device& device, std::size_t bytes, cl_mem_flags flags,
                      const void* host) {
  require_driver();
  if (const std::size_t limit = device.memory.max_allocation_bytes; bytes > limit) {
    throw Error(CL_INVALID_BUFFER_SIZE, describe_request(device, bytes) +
                                            ": its memory takes no buffer over " +
                                            std::to_string(limit) + " bytes");
  }
  release_abandoned_contexts();
  ::cl::Buffer buffer;
  cl_int status = try_allocate(device, bytes, flags, host, buffer);
  if (is_exhaustion(status)) {
    BufferPool::free_idle_buffers_everywhere();
    status = try_allocate(device, bytes, flags, host, buffer);
  }
  if (status == CL_SUCCESS) return buffer;
  throw Error(status,
              describe_request(device, bytes) + (is_exhaustion(status) ? ": out of memory" : ""));
}

}  // namespace bolt::cl::detail
