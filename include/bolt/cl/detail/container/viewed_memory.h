// What a view points to, and the untyped bodies of the views.
#pragma once

#include <atomic>
#include <cstddef>

#include "bolt/cl/detail/container/access.h"

namespace bolt::cl::detail {

class DeviceStorage;

/// A device buffer that lends its bytes to the host when a view first wants them there, and recalls
/// them when the device does. So a functor needs no preparing for either side. It keeps its address
/// when its storage moves.
class ViewedMemory {
 public:
  /// `Access::write` promises to set every byte.
  std::byte* on_host(Access access) {
    std::byte* bytes =
        (access == Access::read ? readable_ : writable_).load(std::memory_order_acquire);
    return bytes != nullptr ? bytes : lend(access);
  }

  const DeviceStorage* storage = nullptr;
  /// For `copy_counts`.
  std::atomic<std::size_t> copies_to_device = 0;
  std::atomic<std::size_t> copies_to_host = 0;

 protected:
  ViewedMemory();
  ~ViewedMemory();

  virtual std::byte* lend(Access access) = 0;

  std::atomic<std::byte*> readable_ = nullptr;
  std::atomic<std::byte*> writable_ = nullptr;
};

/// On the device the first member is the buffer's address.
struct ViewedItems {
  ViewedMemory* memory = nullptr;
  std::size_t byte_offset = 0;
  std::size_t count = 0;
};

/// Whether the bytes of `value` hold a view of a vector that is alive, at any depth.
bool holds_view(const void* value, std::size_t size, std::size_t alignment);

/// `bytes` is null until a work-group of the host's supplies them.
struct LocalItems {
  std::byte* bytes = nullptr;
  std::size_t count = 0;
};

/// Throws the error for `wanted` items from `first` on that are not all among `size`.
[[noreturn]] void throw_outside_view(std::size_t first, std::size_t wanted, std::size_t size);

inline void check_inside_view(std::size_t first, std::size_t wanted, std::size_t size) {
  if (first > size || wanted > size - first) throw_outside_view(first, wanted, size);
}

}  // namespace bolt::cl::detail
