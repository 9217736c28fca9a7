// C++ cannot list the members of a closure. But a view starts with the address of its vector's
// `ViewedMemory`, which nothing else that a user can hold has, so those addresses are looked for.
#include "runtime/held_views.h"

#include <cstring>
#include <mutex>
#include <unordered_set>

#include "bolt/cl/detail/container/viewed_memory.h"

namespace bolt::cl::detail {
namespace {

struct LiveMemories {
  std::mutex mutex;
  std::unordered_set<const void*> addresses;
};

LiveMemories& live_memories() {
  // Never destroyed: a user's static vector may outlive it.
  static auto& live = *new LiveMemories;
  return live;
}

}  // namespace

ViewedMemory::ViewedMemory() {
  const std::scoped_lock lock(live_memories().mutex);
  live_memories().addresses.insert(this);
}

ViewedMemory::~ViewedMemory() {
  const std::scoped_lock lock(live_memories().mutex);
  live_memories().addresses.erase(this);
}

bool holds_view(const Term& term) {
  const std::size_t size = term.type->size;
  if (size < sizeof(ViewedItems) || term.type->alignment < alignof(ViewedItems)) return false;
  const std::scoped_lock lock(live_memories().mutex);
  for (std::size_t at = 0; at + sizeof(ViewedItems) <= size; at += alignof(ViewedItems)) {
    const void* word = nullptr;
    std::memcpy(static_cast<void*>(&word), static_cast<const std::byte*>(term.value) + at,
                sizeof word);
    if (live_memories().addresses.contains(word)) return true;
  }
  return false;
}

}  // namespace bolt::cl::detail
