// A kernel's arguments, on their way to the driver.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>
#include <span>
#include <type_traits>

#include "programs/program.h"

namespace bolt::cl::detail {

/// What `clSetKernelArg` takes. The value must last until the `Call` has waited or been left.
struct Argument {
  using Kind = frontend::Parameter::Kind;

  const void* value;
  std::size_t size;
  Kind kind = Kind::value;
  /// Of the value or of a buffer's items, where it is known.
  const DeviceType* type = nullptr;
  /// For the profile: how much of a buffer is used, if not all.
  std::size_t used_bytes = 0;
  /// If not zero, it tells the buffer from every earlier one that had the same handle.
  std::uint64_t stamp = 0;

  template <class T>
    requires std::is_trivially_copyable_v<T>
  static Argument of(const T& value) {
    // NOLINTNEXTLINE(bugprone-sizeof-expression): OpenCL's handles are pointers
    return {static_cast<const void*>(std::addressof(value)), sizeof(T),
            std::is_same_v<T, cl_mem> ? Kind::buffer : Kind::value};
  }
  static Argument local_memory(std::size_t bytes) { return {nullptr, bytes, Kind::local_memory}; }
};

/// Throws unless each parameter that is the caller's has an argument of its kind and size. The
/// first launch of a kernel also compares the names of OpenCL's own types.
void check_arguments(Kernel& kernel, std::span<const Argument> arguments);

/// Takes an argument for every parameter. The caller holds the kernel's `launch_mutex`.
void set_arguments(Kernel& kernel, std::span<const Argument> arguments);

}  // namespace bolt::cl::detail
