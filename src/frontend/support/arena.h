#pragma once

#include <memory_resource>
#include <new>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace bolt::cl::detail::frontend {

/// Owns the nodes of one translation, so that trees and graphs can hold plain pointers.
class Arena {
 public:
  Arena() = default;
  Arena(const Arena&) = delete;
  Arena& operator=(const Arena&) = delete;
  ~Arena() {
    for (const Cleanup* each = cleanups_; each != nullptr; each = each->next)
      each->destroy(each->object);
  }

  template <class T>
  T& make(T value = {}) {
    T* object = ::new (memory_.allocate(sizeof(T), alignof(T))) T(std::move(value));
    if constexpr (!std::is_trivially_destructible_v<T>) {
      cleanups_ =
          &make(Cleanup{object, [](void* dying) { static_cast<T*>(dying)->~T(); }, cleanups_});
    }
    return *object;
  }

  std::string_view keep(std::string text) { return make(std::move(text)); }

 private:
  struct Cleanup {
    void* object;
    void (*destroy)(void*);
    const Cleanup* next;
  };

  std::pmr::monotonic_buffer_resource memory_{std::pmr::new_delete_resource()};
  const Cleanup* cleanups_ = nullptr;
};

/// Gives a variable another value until the end of the scope.
template <class T>
class Override {
 public:
  Override(T& variable, std::type_identity_t<T> value)
      : variable_(variable), saved_(std::exchange(variable, std::move(value))) {}
  Override(const Override&) = delete;
  Override& operator=(const Override&) = delete;
  ~Override() { variable_ = std::move(saved_); }

 private:
  T& variable_;
  T saved_;
};

}  // namespace bolt::cl::detail::frontend
