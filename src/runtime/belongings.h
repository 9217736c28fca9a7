// What the library's layers keep for one device, and lose with it.
#pragma once

#include <concepts>
#include <cstddef>
#include <map>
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
    const std::scoped_lock lock(mutex_);
    std::unique_ptr<Belonging>& slot = slots_[&key];
    if (!slot) slot = std::make_unique<T>();
    return static_cast<T&>(*slot);
  }

  void for_each(const std::invocable<Belonging&> auto& visit) {
    const std::scoped_lock lock(mutex_);
    for (const auto& [key, slot] : slots_) visit(*slot);
  }

 private:
  std::mutex mutex_;
  std::map<const void*, std::unique_ptr<Belonging>> slots_;
};

}  // namespace bolt::cl::detail
