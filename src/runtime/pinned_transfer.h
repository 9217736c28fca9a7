// Large transfers to and from a device that has memory of its own.
//
// A driver moves ordinary memory on one thread, at a fraction of the bus's speed. Here all cores
// copy it through a ring of pinned slots, filling one while the device moves another.
#pragma once

#include <cstddef>
#include <functional>
#include <span>

#include "bolt/cl/detail/opencl.h"
#include "runtime/device.h"

namespace bolt::cl::detail {

/// A smaller transfer is quicker as one plain command.
constexpr std::size_t bulk_bytes = std::size_t{512} << 10;

// Both have finished when they return. They use a queue of their own on `device`, so they run
// beside its kernels, and the caller must see that none of those uses the region.
void upload_pinned(const Device& device, std::span<const std::byte> from, cl_mem to,
                   std::size_t offset = 0);
void download_pinned(const Device& device, std::span<std::byte> to, cl_mem from,
                     std::size_t offset = 0);

/// Lends `use` at least `bulk_bytes` of pinned memory.
void with_pinned_memory(const Device& device, const std::function<void(std::byte*)>& use);

}  // namespace bolt::cl::detail
