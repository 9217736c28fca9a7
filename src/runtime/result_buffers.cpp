#include "runtime/result_buffers.h"

#include <cstring>
#include <utility>

#include "runtime/allocation.h"
#include "runtime/process.h"

namespace bolt::cl::detail {

ResultBuffers::ResultBuffers(const Device& device, ::cl::CommandQueue queue)
    : queue_(std::move(queue)),
      open_(allocate_in_host(device, bytes)),
      last_read_(allocate_in_host(device, bytes)) {}

ResultBuffers::~ResultBuffers() {
  if (!is_forked() && !is_exiting()) unmap();
}

cl_int ResultBuffers::read(std::size_t offset, std::span<std::byte> to) {
  cl_int status = unmap();
  if (status != CL_SUCCESS) return status;
  mapped_ = clEnqueueMapBuffer(queue_(), open_(), CL_TRUE, CL_MAP_READ, offset, to.size(), 0,
                               nullptr, nullptr, &status);
  if (status != CL_SUCCESS) return status;
  std::memcpy(to.data(), mapped_, to.size());
  std::swap(open_(), last_read_());
  return CL_SUCCESS;
}

cl_int ResultBuffers::unmap() {
  if (mapped_ == nullptr) return CL_SUCCESS;
  return clEnqueueUnmapMemObject(queue_(), last_read_(), std::exchange(mapped_, nullptr), 0,
                                 nullptr, nullptr);
}

}  // namespace bolt::cl::detail
