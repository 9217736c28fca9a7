// Moving and swapping items of mapped views, which then need not be copyable.
#pragma once

#include <cstddef>
#include <deque>
#include <type_traits>
#include <utility>
#include <vector>

#include "bolt/cl/detail/accessors/accessor_of.h"

namespace bolt::cl::detail {

namespace on_host {

/// Item i of `view`, which may be left empty.
template <class View>
typename View::item_type take(View& view, Index i) {
  return view.load(i);
}

template <class It>
ItemOf<It> take(Items<It>& items, Index i) {
  return std::move(items.first[i]);
}

template <class T, class It>
T take(views::Strided<T, Items<It>, Index, Index>& view, Index i) {
  return on_host::take(view.items, view.start + view.step * i);
}

/// `std::vector<bool>` has no array.
template <class T>
using Buffer = std::conditional_t<std::is_same_v<T, bool>, std::deque<T>, std::vector<T>>;

template <class View>
Buffer<typename View::item_type> take_all(View view, Index count) {
  Buffer<typename View::item_type> items;
  if constexpr (requires { items.capacity(); }) items.reserve(static_cast<std::size_t>(count));
  for (Index i = 0; i < count; ++i) items.push_back(on_host::take(view, i));
  return items;
}

template <class A, class B>
void exchange(A& a, Index i, B& b, Index j) {
  auto from_a = on_host::take(a, i);
  a.store(i, on_host::take(b, j));
  b.store(j, std::move(from_a));
}

/// The items of `view` from `first` on.
template <class View>
auto shifted(const View& view, Index first) {
  return detail::strided(view, first, 1);
}

template <class It>
Items<It> shifted(const Items<It>& items, Index first) {
  return {items.first + first, items.use};
}

inline views::Nothing shifted(views::Nothing absent, Index /*first*/) { return absent; }

}  // namespace on_host

namespace views {

/// For items that own something, and so never reach a device.
template <class T, class Items>
struct Moved {
  using item_type = T;
  Items items;
  T load(Index i) { return on_host::take(items, i); }
};

}  // namespace views

/// An input whose items may be left empty.
template <class View>
auto moved(View view) {
  using T = typename View::item_type;
  if constexpr (Bytewise<T> && std::is_copy_constructible_v<T>) {
    return view;
  } else {
    return detail::make_view<views::Moved, T>(view);
  }
}

}  // namespace bolt::cl::detail
