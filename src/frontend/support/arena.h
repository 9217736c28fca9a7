#pragma once

#include <memory>
#include <string>
#include <string_view>
#include <type_traits>
#include <utility>
#include <vector>

namespace bolt::cl::detail::frontend {

/// Owns the nodes of one translation, so that trees and graphs can hold plain pointers.
class Arena {
 public:
  template <class T>
  T& make(T value = {}) {
    Owner owner(new T(std::move(value)), [](void* object) { delete static_cast<T*>(object); });
    return *static_cast<T*>(objects_.emplace_back(std::move(owner)).get());
  }

  std::string_view keep(std::string text) { return make(std::move(text)); }

 private:
  using Owner = std::unique_ptr<void, void (*)(void*)>;
  std::vector<Owner> objects_;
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
