// Memory that outlasts a call, so that the next one needs no command to prepare it.
#pragma once

#include <cstddef>
#include <memory>

#include "bolt/cl/detail/opencl.h"
#include "runtime/result_buffers.h"

namespace bolt::cl::detail {

/// One call has it at a time, and all its commands go to one queue. Buffers are made on first need.
// NOLINTNEXTLINE(bugprone-exception-escape): cl::Buffer's move throws only for a broken handle
struct Workspace {
  static constexpr std::size_t counter_words = (16 << 10) + 64;
  static constexpr std::size_t words = 128 << 10;
  static constexpr cl_uint last_epoch = 255;

  /// Counters, which are zero between kernels, and then slots. None has a later epoch than `epoch`.
  ::cl::Buffer state;
  cl_uint epoch = last_epoch;
  std::unique_ptr<ResultBuffers> results;
};

}  // namespace bolt::cl::detail
