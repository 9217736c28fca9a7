// What the library knows about a device, asked once.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <memory>
#include <mutex>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "bolt/cl/detail/opencl.h"
#include "runtime/belongings.h"
#include "runtime/subgroups.h"
#include "runtime/tile_shapes.h"

namespace bolt::cl::detail {

enum class Strategy : std::uint8_t { nvidia, subgroup, gpu, cpu };

/// Who made the hardware, whatever the driver.
enum class Vendor : std::uint8_t { nvidia, amd, intel, other };

/// The limits that tile policies must respect.
struct DeviceLimits {
  std::size_t group_size = 1;
  std::size_t local_memory_bytes = 0;
  bool has_fp64 = false;
};

struct DeviceMemory {
  std::size_t bytes = 0;
  std::size_t max_allocation_bytes = 0;
  /// Whether kernels can work on the host's data where it is.
  bool is_the_hosts = false;
};

/// One device in one context. known_devices.h says how long it lives.
struct Device : std::enable_shared_from_this<Device> {
  ::cl::Context context;
  ::cl::Device handle;
  /// For commands that must not wait for what a program has enqueued.
  ::cl::CommandQueue side_queue;
  std::string name;
  /// The name and the driver's versions, for the keys of the disk cache.
  std::string identity;
  cl_device_type type = 0;
  Vendor vendor = Vendor::other;
  std::size_t compute_units = 1;
  DeviceLimits limits;
  DeviceMemory memory;
  unsigned address_bits = 64;
  bool rounds_divide_and_sqrt_correctly = false;
  /// Whether its OpenCL C has atomics and fences with `memory_scope_device`.
  bool has_device_scope = false;
  bool flushes_denormal_floats = false;
  /// Intel's driver for GPUs takes buffers longer than this, up to `memory`, if it is told so.
  std::optional<std::size_t> soft_allocation_limit;
  /// Major * 10 + minor on NVIDIA's driver; otherwise 0.
  unsigned compute_capability = 0;
  /// Whether the driver is PoCL, from version 3 on, and the device a CPU.
  bool is_pocl = false;
  bool is_mesa = false;
  std::vector<std::string> extensions;
  Subgroups subgroups;
  mutable Belongings belongings;
  /// Whether it has `cl_nv_create_buffer`.
  bool has_host_buffers = false;

  /// What the disk cache has for one strategy. Every launch asks, so it is no `Belonging`.
  struct Tuned {
    std::once_flag is_loaded;
    TileShapes shapes;
  };
  mutable std::array<Tuned, 4> tuned;

  bool offers(std::string_view extension) const;
};

/// Mesa's CPU device, which has defects of its own.
inline bool is_llvmpipe(const Device& device) {
  return device.is_mesa && (device.type & CL_DEVICE_TYPE_CPU);
}

/// Fills in what the driver says of `id`.
void describe_device(cl_device_id id, Device& device);

DeviceMemory memory_of(cl_device_id id);

/// The compile option for what OpenCL C has had since 2.0.
const char* newer_language(const Device& device);

bool can_run(const Device& device, Strategy strategy);

/// The fastest strategy that `device` can run.
Strategy default_strategy(const Device& device);

/// `strategy` as `BOLT_STRATEGY` spells it.
const char* strategy_name(Strategy strategy);

}  // namespace bolt::cl::detail
