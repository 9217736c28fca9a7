// Moving and swapping items of mapped accessors, which then need not be copyable.
#pragma once

#include <cstddef>
#include <deque>
#include <type_traits>
#include <utility>
#include <vector>

#include "bolt/cl/detail/accessors/accessor_of.h"

namespace bolt::cl::detail {

namespace on_host {

/// Item i of `accessor`, which may be left empty.
template <class Accessor>
typename Accessor::item_type take(Accessor& accessor, Index i) {
  return accessor.load(i);
}

template <class It>
ItemOf<It> take(Items<It>& items, Index i) {
  return std::move(items.first[i]);
}

template <class T, class It>
T take(accessors::Strided<T, Items<It>, Index, Index>& accessor, Index i) {
  return on_host::take(accessor.items, accessor.start + accessor.step * i);
}

/// `std::vector<bool>` has no array.
template <class T>
using Buffer = std::conditional_t<std::is_same_v<T, bool>, std::deque<T>, std::vector<T>>;

template <class Accessor>
Buffer<typename Accessor::item_type> take_all(Accessor accessor, Index count) {
  Buffer<typename Accessor::item_type> items;
  if constexpr (requires { items.capacity(); }) items.reserve(static_cast<std::size_t>(count));
  for (Index i = 0; i < count; ++i) items.push_back(on_host::take(accessor, i));
  return items;
}

template <class A, class B>
void exchange(A& a, Index i, B& b, Index j) {
  auto from_a = on_host::take(a, i);
  a.store(i, on_host::take(b, j));
  b.store(j, std::move(from_a));
}

/// The items of `accessor` from `first` on.
template <class Accessor>
auto shifted(const Accessor& accessor, Index first) {
  return detail::strided(accessor, first, 1);
}

template <class It>
Items<It> shifted(const Items<It>& items, Index first) {
  return {items.first + first, items.use};
}

inline accessors::Nothing shifted(accessors::Nothing absent, Index /*first*/) { return absent; }

}  // namespace on_host

namespace accessors {

/// For items that own something, and so never reach a device.
template <class T, class Items>
struct Moved {
  using item_type = T;
  Items items;
  T load(Index i) { return on_host::take(items, i); }
};

}  // namespace accessors

/// An input whose items may be left empty.
template <class Accessor>
auto moved(Accessor accessor) {
  using T = typename Accessor::item_type;
  if constexpr (Bytewise<T> && std::is_copy_constructible_v<T>) {
    return accessor;
  } else {
    return detail::make_accessor<accessors::Moved, T>(accessor);
  }
}

}  // namespace bolt::cl::detail
