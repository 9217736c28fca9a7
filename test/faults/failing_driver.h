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
  /// If not zero, every device says that it has this many compute units.
  std::atomic<cl_uint> compute_units = 0;
  /// A launch that the rules allow then runs only its first group.
  std::atomic<bool> cuts_launches_short = false;
  /// If not zero, every kernel says that it allows no larger groups, and keeps to that.
  std::atomic<std::size_t> largest_group = 0;
};

extern FailingDriver driver;

}  // namespace fault_test
