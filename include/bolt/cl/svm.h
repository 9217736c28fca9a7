// Shared virtual memory as data on the device. See docs/interop.md.
#pragma once

#include <cstddef>

#include "bolt/cl/device_vector.h"

namespace bolt::cl {

/// Whether the device of `ctl` has shared virtual memory of any kind.
bool has_svm(const control& ctl = control::getDefault());

namespace detail {
/// Null for no bytes.
::cl::Buffer buffer_over_svm(const control& ctl, void* memory, std::size_t bytes);
}  // namespace detail

/// A vector whose items are the first `count` at `memory`, which `clSVMAlloc` has returned for the
/// context of `ctl`. It cannot be resized, and must be destroyed before the memory is freed. Throws
/// if the driver does not know `memory` as such.
template <class T>
device_vector<T> svm_vector(T* memory, std::size_t count,
                            const control& ctl = control::getDefault()) {
  return device_vector<T>(
      detail::buffer_over_svm(ctl, memory, detail::checked_bytes(count, sizeof(T))), ctl);
}

}  // namespace bolt::cl
