// The living objects of a type, for work that must reach them all.
#pragma once

#include <concepts>
#include <mutex>
#include <set>

namespace bolt::cl::detail {

/// Safe to use from several threads.
template <class T>
class Registry {
 public:
  void add(T& object) {
    const std::scoped_lock lock(mutex_);
    objects_.insert(&object);
  }

  void remove(T& object) {
    const std::scoped_lock lock(mutex_);
    objects_.erase(&object);
  }

  bool contains(T* address) {
    const std::scoped_lock lock(mutex_);
    return objects_.contains(address);
  }

  /// No object is removed meanwhile.
  void for_each(const std::invocable<T&> auto& visit) {
    const std::scoped_lock lock(mutex_);
    for (T* object : objects_) visit(*object);
  }

 private:
  std::mutex mutex_;
  std::set<T*> objects_;
};

}  // namespace bolt::cl::detail
