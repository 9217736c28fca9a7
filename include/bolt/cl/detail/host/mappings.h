// Brings device ranges within reach of the host paths.
#pragma once

#include <cstddef>
#include <memory>
#include <vector>

#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/detail/shared/members.h"

namespace bolt::cl::detail::on_host {

/// Rebuilds accessors with pointers in place of device iterators. They are valid while this lives.
class Mappings {
 public:
  template <class T>
  T operator()(const T& view_or_value) {
    return view_or_value;
  }

  template <class It>
    requires is_device_iterator<It>
  Items<ItemOf<It>*> operator()(const Items<It>& items) {
    // The map covers the whole vector, whose other items must survive.
    const Access access = items.use.access == Access::read ? Access::read : Access::read_write;
    std::byte* const base = maps_.emplace_back(items.first.storage().map_for_call(access)).get();
    return {reinterpret_cast<ItemOf<It>*>(base) + items.first.m_Index, items.use};
  }

  template <class It>
    requires is_view_iterator<It>
  Items<ItemOf<It>*> operator()(const Items<It>& items) {
    using T = ItemOf<It>;
    if (items.use.access != Access::read) return {host_items<T>(items.first.rest()), items.use};
    return {const_cast<T*>(host_items<const T>(items.first.rest())), items.use};
  }

  template <template <class...> class Form, class T, class... Parts>
    requires(sizeof...(Parts) > 0 && accessors::ComposedAccessor<Form<T, Parts...>>)
  auto operator()(const Form<T, Parts...>& accessor) {
    return accessors::with_members(accessor, [&](const auto&... member) {
      return detail::make_accessor<Form, T>((*this)(member)...);
    });
  }

 private:
  std::vector<std::shared_ptr<std::byte>> maps_;
};

}  // namespace bolt::cl::detail::on_host
