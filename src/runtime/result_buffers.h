// Memory of the host in which kernels leave a call's result.
#pragma once

#include <cstddef>
#include <span>

#include "bolt/cl/detail/opencl.h"
#include "runtime/device.h"

namespace bolt::cl::detail {

/// Two buffers take turns. One is unmapped while a kernel writes the other, and the host would only
/// wait. All commands go to one in-order queue.
class ResultBuffers {
 public:
  static constexpr std::size_t bytes = 256;

  ResultBuffers(const Device& device, ::cl::CommandQueue queue);
  ResultBuffers(const ResultBuffers&) = delete;
  ResultBuffers& operator=(const ResultBuffers&) = delete;
  ~ResultBuffers();

  /// For kernels, until the next `read`.
  cl_mem open() const { return open_(); }

  /// Waits for the queue, and ends that buffer's turn.
  cl_int read(std::size_t offset, std::span<std::byte> to);

 private:
  cl_int unmap();

  ::cl::CommandQueue queue_;
  ::cl::Buffer open_;
  ::cl::Buffer last_read_;
  void* mapped_ = nullptr;
};

}  // namespace bolt::cl::detail
