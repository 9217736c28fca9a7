// What the library's layers keep for one device, and lose with it.
#pragma once

#include <atomic>
#include <concepts>
#include <cstddef>
#include <forward_list>
#include <memory>
#include <mutex>

namespace bolt::cl::detail {

struct Device;

/// What the library holds of a context.
struct ContextUses {
  std::size_t handles = 0;
  /// Queues, buffers and programs.
  std::size_t objects = 0;
};

class Belonging {
 public:
  virtual ~Belonging() = default;

  /// Adds its own. Too few only put off the context's release.
  virtual void count_uses(const Device& /*device*/, ContextUses& /*uses*/) {}

  /// The program holds nothing of the context any more, so whatever keeps `device` alive must go.
  virtual void let_go(const Device& /*device*/) {}
};

/// One object of each type. Safe to use from several threads.
class Belongings {
 public:
  template <std::derived_from<Belonging> T>
  T& get() {
    static constinit char key = 0;
    // Every call looks one up, so only a new one takes the lock.
    if (Belonging* known = find(&key)) return static_cast<T&>(*known);
    const std::scoped_lock lock(mutex_);
    if (find(&key) == nullptr) {
      slots_.push_front({&key, std::make_unique<T>(), newest_});
      newest_ = &slots_.front();
    }
    return static_cast<T&>(*find(&key));
  }

  void for_each(const std::invocable<Belonging&> auto& visit) {
    const std::scoped_lock lock(mutex_);
    for (const Slot& slot : slots_) visit(*slot.belonging);
  }

 private:
  struct Slot {
    const void* key;
    std::unique_ptr<Belonging> belonging;
    const Slot* older;
  };

  Belonging* find(const void* key) const {
    const Slot* slot = newest_;
    while (slot != nullptr && slot->key != key) slot = slot->older;
    return slot != nullptr ? slot->belonging.get() : nullptr;
  }

  std::mutex mutex_;
  std::forward_list<Slot> slots_;
  std::atomic<const Slot*> newest_ = nullptr;
};

}  // namespace bolt::cl::detail
