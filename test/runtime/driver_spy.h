// Stands between the library and the OpenCL loader, to count calls and to make some fail. The test
// program defines the OpenCL functions itself and passes each on.
#pragma once

#include <atomic>
#include <optional>

#include "bolt/cl/detail/opencl.h"

namespace runtime_test {

/// Watches while it lives. One at a time.
struct DriverSpy {
  DriverSpy();
  DriverSpy(const DriverSpy&) = delete;
  DriverSpy& operator=(const DriverSpy&) = delete;
  ~DriverSpy();

  std::atomic<int> platform_listings = 0;
  std::atomic<int> allocations = 0;
  std::atomic<int> reads = 0;
  std::atomic<std::size_t> bytes_read = 0;
  std::atomic<int> writes = 0;
  std::atomic<int> maps = 0;

  /// So many of the next calls fail for want of memory.
  int failing_allocations = 0;
  int failing_fills = 0;
  int failing_writes = 0;

  /// What every device says it is, so that the paths for a GPU run without one too.
  std::optional<cl_device_type> device_type;
  std::optional<cl_ulong> memory_bytes;
  std::optional<cl_bool> shares_host_memory;
};

}  // namespace runtime_test
