// Joins any number of views into one.
#pragma once

#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/detail/shared/zipped.h"

namespace bolt::cl::detail {

inline views::Nothing linked() { return {}; }

template <class Head, class... Rest>
auto linked(Head head, Rest... rest) {
  if constexpr (sizeof...(Rest) == 0) {
    return head;
  } else {
    auto tail = detail::linked(rest...);
    using Link = views::Link<typename Head::item_type, typename decltype(tail)::item_type>;
    return detail::make_view<views::Linked, Link>(head, tail);
  }
}

/// `f(views[i]...)`.
template <class F, class... Views>
auto applied(F f, Views... inputs) {
  using Result = ResultOf<F, typename Views::item_type...>;
  return detail::make_view<views::Transformed, Result>(
      detail::make_view<views::Unlinking, Result>(f), detail::linked(inputs...));
}

}  // namespace bolt::cl::detail
