// C++ cannot list the members of a closure. But a view starts with the address of its vector's
// `ViewedMemory`, which nothing else that a user can hold has, so those addresses are looked for.
#include "runtime/held_views.h"

#include <cstring>

#include "bolt/cl/detail/container/viewed_memory.h"
#include "runtime/coherent_buffer.h"
#include "runtime/process.h"
#include "runtime/registry.h"

namespace bolt::cl::detail {

ViewedMemory::ViewedMemory() { immortal<Registry<ViewedMemory>>().add(*this); }

ViewedMemory::~ViewedMemory() { immortal<Registry<ViewedMemory>>().remove(*this); }

bool holds_view(const void* value, std::size_t size, std::size_t alignment) {
  return holds_view_of(value, size, alignment, [](const CoherentBuffer&) { return true; });
}

bool holds_view_of(const void* value, std::size_t size, std::size_t alignment,
                   const std::function<bool(const CoherentBuffer&)>& test) {
  if (alignment < alignof(ViewedItems)) return false;
  for (std::size_t at = 0; at + sizeof(ViewedItems) <= size; at += alignof(ViewedItems)) {
    ViewedItems items;
    std::memcpy(&items, static_cast<const std::byte*>(value) + at, sizeof items);
    if (immortal<Registry<ViewedMemory>>().contains(items.memory) &&
        test(static_cast<const CoherentBuffer&>(*items.memory))) {
      return true;
    }
  }
  return false;
}

}  // namespace bolt::cl::detail
