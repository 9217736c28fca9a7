// The iterator of a view.
#pragma once

#include <cstddef>
#include <iterator>
#include <type_traits>

#include "bolt/cl/detail/container/viewed_memory.h"
#include "bolt/cl/iterator/iterator_facade.h"

namespace bolt::cl::detail {

template <class T>
T* host_items(const ViewedItems& items) {
  if (items.count == 0) return nullptr;
  const Access access = std::is_const_v<T> ? Access::read : Access::read_write;
  return reinterpret_cast<T*>(items.memory->on_host(access) + items.byte_offset);
}

template <class T>
T& host_item(const ViewedItems& items, std::size_t index) {
  check_inside_view(index, 1, items.count);
  return host_items<T>(items)[index];
}

namespace iterators {

template <class T>
class ViewIterator : public Facade<ViewIterator<T>, device_vector_tag, std::remove_const_t<T>, T&> {
 public:
  using pointer = T*;

  ViewIterator() = default;
  ViewIterator(const ViewedItems& items, std::size_t index) : items_(items), index_(index) {}

  T& operator*() const { return host_item<T>(items_, index_); }
  T* operator->() const { return std::addressof(**this); }

  void advance(std::ptrdiff_t n) { index_ += static_cast<std::size_t>(n); }
  std::ptrdiff_t distance_to(const ViewIterator& other) const {
    return static_cast<std::ptrdiff_t>(other.index_ - index_);
  }

  std::ptrdiff_t index() const { return static_cast<std::ptrdiff_t>(index_); }

  /// The view's items from here on. Throws if they are fewer than `wanted`.
  ViewedItems rest(std::size_t wanted = 0) const {
    check_inside_view(index_, wanted, items_.count);
    return {items_.memory, items_.byte_offset + index_ * sizeof(T), items_.count - index_};
  }

 private:
  ViewedItems items_;
  std::size_t index_ = 0;
};

}  // namespace iterators

template <class It>
inline constexpr bool is_view_iterator = false;
template <class T>
inline constexpr bool is_view_iterator<iterators::ViewIterator<T>> = true;

}  // namespace bolt::cl::detail
