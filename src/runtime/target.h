// Where and how a control's calls run on the device.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>

#include "bolt/cl/control.h"
#include "bolt/cl/detail/opencl.h"
#include "runtime/device.h"

namespace bolt::cl::detail {

struct Target {
  const Device* device = nullptr;
  /// The control's own. Releasing a copy would flush it, which takes NVIDIA's driver 2 µs.
  const ::cl::CommandQueue& queue;
  bool out_of_order = false;
  Strategy strategy = Strategy::gpu;
  DeviceLimits limits;
  DeviceMemory memory;
  int silent_tiles_every = 0;
  /// None but under the `subgroup` strategy.
  Subgroups subgroups{};
  std::size_t compute_units = 1;
  std::int64_t shortest_guessed_sort = 0;
  const TileShapes* tile_shapes = nullptr;

  /// Whether a group that has started is sure to finish while others wait for it.
  bool has_forward_progress() const { return strategy == Strategy::nvidia; }
  /// Whether kernels can leave a result in memory that the host maps without a copy.
  bool writes_to_host() const { return strategy == Strategy::nvidia && device->has_host_buffers; }
};

/// Whether `ctl` has a queue that this process can use. May start the OpenCL driver.
bool has_device(const control& ctl);

/// Whether `has_device` would answer at once.
bool has_started_driver(const control& ctl);

/// Throws, naming the cause, if `ctl` has no device or its forced strategy cannot run there.
Target target_of(const control& ctl);

/// Lets tests and benchmarks stand in for other devices. Copies of a control keep them.
struct Overrides {
  /// Outranks `BOLT_STRATEGY`.
  std::optional<Strategy> strategy;
  /// Lowers the device's own limits.
  std::optional<DeviceLimits> limits;
  /// Replaces what the device says of its memory.
  std::optional<DeviceMemory> memory{};
  /// If not zero, tiles at this distance publish nothing for a look-back, as if they had stalled.
  int silent_tiles_every = 0;
  /// Replaces the kind and width that the `subgroup` strategy would take.
  std::optional<Subgroups> subgroups{};
  /// Replaces the number for which launchers cut up their work.
  std::optional<std::size_t> compute_units{};
  /// From so many keys on, a radix sort estimates its first bins. It is 2^17 or more.
  std::int64_t shortest_guessed_sort = 1 << 25;
  /// Replaces those of the disk cache.
  std::optional<TileShapes> tile_shapes{};
};

void set_overrides(control& ctl, const Overrides& overrides);

/// At least `bytes` of read-write device memory from the pool of `ctl`. Keep the handle until the
/// commands that use it have finished. Throws, naming the cause, if the device cannot supply it.
control::buffPointer acquire_scratch(const control& ctl, std::size_t bytes,
                                     cl_command_queue next_on = nullptr);

/// Flushes the queue of `event` and waits by the wait mode of `ctl`. Throws if the event failed.
void wait_for(const control& ctl, const ::cl::Event& event);

}  // namespace bolt::cl::detail
