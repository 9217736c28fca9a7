// Joins any number of accessors into one.
#pragma once

#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/detail/shared/zipped.h"

namespace bolt::cl::detail {

inline accessors::Nothing linked() { return {}; }

template <class Head, class... Rest>
auto linked(Head head, Rest... rest) {
  if constexpr (sizeof...(Rest) == 0) {
    return head;
  } else {
    auto tail = detail::linked(rest...);
    using Link = accessors::Link<typename Head::item_type, typename decltype(tail)::item_type>;
    return detail::make_accessor<accessors::Linked, Link>(head, tail);
  }
}

/// `f(accessors[i]...)`.
template <class F, class... Accessors>
auto applied(F f, Accessors... inputs) {
  using Result = ResultOf<F, typename Accessors::item_type...>;
  return detail::make_accessor<accessors::Transformed, Result>(
      detail::make_accessor<accessors::Unlinking, Result>(f), detail::linked(inputs...));
}

}  // namespace bolt::cl::detail
