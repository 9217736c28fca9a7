// The sub-groups that a device offers to kernels/arch/subgroups.cl.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <string>

#include "bolt/cl/detail/opencl.h"

namespace bolt::cl::detail {

struct Device;

struct Subgroups {
  enum class Kind : std::uint8_t {
    none,
    /// The compiler chooses their size, and a kernel is right only with a multiple of `width`.
    khronos,
    /// A kernel requires its `width`.
    intel
  };

  Kind kind = Kind::none;
  /// A power of two from 4 to 64.
  unsigned width = 0;

  explicit operator bool() const { return kind != Kind::none; }
};

/// The best that `device` offers. It must have its handle and extensions.
Subgroups subgroups_of(const Device& device);

/// What the compiler of `device` needs to be told before it knows the functions of `subgroups`.
std::string options_for(const Device& device, Subgroups subgroups);

/// The size of a built kernel's full sub-groups in work-groups of this shape. Zero if it is
/// unknown.
std::size_t subgroup_size(const Device& device, cl_kernel kernel,
                          std::span<const std::size_t> group);

/// Whether a built kernel has the lanes of `subgroups` when its groups have `group_size`.
bool has_lanes(const Device& device, cl_kernel kernel, std::size_t group_size, Subgroups subgroups);

}  // namespace bolt::cl::detail
