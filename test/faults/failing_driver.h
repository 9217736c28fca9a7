// Stands between the library and the OpenCL loader. It makes any one call fail, keeps the rules of
// stricter drivers, and counts the references that the program holds. The test program defines the
// OpenCL functions itself.
//
// Two of AMD's rules always hold: no transfer of 0 bytes, and no launch of 2^32 work-items. The
// library asks about a device once for each context, so a pose needs a context of its own.
#pragma once

#include <atomic>
#include <cstddef>

#include "bolt/cl/detail/opencl.h"

namespace fault_test {

struct FailingDriver {
  /// Calls other than retains and releases, which fail only on an object that is not valid.
  std::atomic<long> calls = 0;
  /// The number of the call that gives `CL_OUT_OF_RESOURCES` and does nothing.
  std::atomic<long> failing_call = -1;
  std::atomic<const char*> failed_function = nullptr;

  /// To buffers, events, kernels, programs and queues.
  std::atomic<long> references = 0;

  std::atomic<long> builds = 0;
  /// A build then waits, for a few seconds at most, until `builds` has reached this.
  std::atomic<long> holds_builds_until = 0;
  std::atomic<bool> has_held_in_vain = false;

  /// Every device then says that it is a GPU with memory of its own.
  std::atomic<bool> poses_as_gpu = false;
  /// Every device then offers no `cl_khr_fp64`, and builds no source that names `double`.
  std::atomic<bool> lacks_double = false;
  /// As PoCL on CUDA does, every device then answers NVIDIA's queries, but builds neither with
  /// NVIDIA's options nor with PTX.
  std::atomic<bool> poses_as_nvidia = false;
  /// As Intel's GPUs do at 4 GB, every device then takes a buffer over `intels_limit` only with a
  /// flag, and serves it only to programs that were built with an option.
  std::atomic<bool> poses_as_intel_gpu = false;
  static constexpr std::size_t intels_limit = 1 << 20;
  /// Every device then says that it takes denormal floats for zero, and does so.
  std::atomic<bool> flushes_denormals = false;
  std::atomic<bool> poses_as_mesa = false;
  std::atomic<bool> lacks_compiler = false;
  /// If not null, what every device or platform answers to the question `posed_question`.
  std::atomic<const char*> posed_text = nullptr;
  std::atomic<cl_uint> posed_question = 0;
  /// If not zero, every device says that it has this many compute units.
  std::atomic<cl_uint> compute_units = 0;
  /// A launch that the rules allow then runs only its first group.
  std::atomic<bool> cuts_launches_short = false;
  /// If not zero, every kernel says that it allows no larger groups, and keeps to that.
  std::atomic<std::size_t> largest_group = 0;
};

extern FailingDriver driver;

}  // namespace fault_test
