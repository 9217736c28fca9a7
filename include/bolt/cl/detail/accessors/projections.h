// From pointers to members, and other projections, to functors that device code can call.
#pragma once

#include <cstddef>
#include <functional>
#include <memory>
#include <type_traits>

#include "bolt/cl/detail/accessors/describe.h"
#include "bolt/cl/detail/shared/projection.h"

namespace bolt::cl::detail {

/// The member of an `Item` to which `pick` gives a reference.
template <class Item>
auto member_at(const auto& pick) {
  BytesOf<Item> sample{};
  const auto* member = std::addressof(pick(*sample.get()));
  return detail::make_accessor<accessors::MemberAt, std::remove_cvref_t<decltype(*member)>>(
      static_cast<int>(reinterpret_cast<const std::byte*>(member) - sample.bytes.data()));
}

/// A projection of `Item`s as a functor.
template <class Item, class Projection>
auto as_functor(const Projection& projection) {
  if constexpr (std::is_member_object_pointer_v<Projection> &&
                requires(Item& item) { item.*projection; }) {
    return detail::member_at<Item>(std::mem_fn(projection));
  } else if constexpr (std::is_member_pointer_v<Projection>) {
    return std::mem_fn(projection);
  } else {
    return std::decay_t<Projection>(projection);
  }
}

}  // namespace bolt::cl::detail
