// Views: how functors and kernels reach device memory. See docs/device-vector.md.
#pragma once

#include <concepts>
#include <cstddef>
#include <span>
#include <type_traits>

#include "bolt/cl/detail/container/view_iterator.h"
#include "bolt/cl/detail/container/viewed_memory.h"
#include "bolt/cl/device_vector.h"

namespace bolt::cl {

/// The elements of a `device_vector`, on whichever side the code runs. Like a span it does not own
/// them, and is invalid once the vector is resized, moved to or destroyed. On the host an index out
/// of range throws, and a reference or pointer holds until the device next uses the vector.
template <class T>
class view {
 public:
  using element_type = T;
  using value_type = std::remove_const_t<T>;
  using iterator = detail::iterators::ViewIterator<T>;

  view() = default;

  template <std::same_as<T> U>
  view(device_vector<U>& vector) : items_(all_of(vector)) {}

  template <class U>
    requires std::same_as<const U, T>
  view(const device_vector<U>& vector) : items_(all_of(vector)) {}

  template <class U>
  view(const device_vector<U>&& temporary) = delete;

  template <class U>
    requires std::same_as<const U, T>
  view(const view<U>& other) : items_(other.bolt_items()) {}

  std::size_t size() const { return items_.count; }
  bool empty() const { return size() == 0; }

  T& operator[](std::size_t index) const { return detail::host_item<T>(items_, index); }

  T* data() const { return detail::host_items<T>(items_); }
  iterator begin() const { return {items_, 0}; }
  iterator end() const { return {items_, size()}; }

  /// The span holds as long as `data()` does.
  template <class U>
    requires std::convertible_to<std::span<T>, std::span<U>>
  operator std::span<U>() const {
    return std::span<T>(data(), size());
  }

  view subview(std::size_t first, std::size_t count) const {
    detail::check_inside_view(first, count, size());
    return bolt_part<T>(first * sizeof(T), count);
  }

  /// These three are for the library's use.
  template <class U>
  view<U> bolt_part(std::size_t byte_offset, std::size_t count) const {
    return view<U>(detail::ViewedItems{items_.memory, items_.byte_offset + byte_offset, count});
  }
  explicit view(const detail::ViewedItems& items) : items_(items) {}
  const detail::ViewedItems& bolt_items() const { return items_; }

 private:
  static detail::ViewedItems all_of(const auto& vector) {
    return {&vector.begin().storage().memory(), 0, vector.size()};
  }

  detail::ViewedItems items_;
};

template <class T>
view(device_vector<T>&) -> view<T>;
template <class T>
view(const device_vector<T>&) -> view<const T>;

/// A kernel parameter that gives each work-group uninitialised items in its local memory.
template <class T>
class local_view {
 public:
  using value_type = T;

  /// As a launch's argument, asks for `count` items.
  explicit local_view(std::size_t count) : items_{nullptr, count} {}

  std::size_t size() const { return items_.count; }
  bool empty() const { return size() == 0; }

  T& operator[](std::size_t index) const {
    detail::check_inside_view(index, 1, items_.bytes != nullptr ? size() : 0);
    return data()[index];
  }

  T* data() const { return reinterpret_cast<T*>(items_.bytes); }
  T* begin() const { return data(); }
  T* end() const { return data() + size(); }

  /// These two are for the library's use.
  explicit local_view(const detail::LocalItems& items) : items_(items) {}
  const detail::LocalItems& bolt_items() const { return items_; }

 private:
  detail::LocalItems items_;
};

}  // namespace bolt::cl
