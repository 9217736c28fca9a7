// Taking a view apart.
#pragma once

#include <cstddef>

#include "bolt/cl/detail/shared/views.h"

namespace bolt::cl::detail {

namespace views {
/// Found only by argument-dependent lookup, which tells a view from a user's functor.
void is_in_views(const auto&);
}  // namespace views

template <class T>
concept ComposedView = requires(const T& view) {
  typename T::item_type;
  is_in_views(view);
};

/// Calls `f` with the members of `view`.
template <template <class...> class Form, class T, class... Parts, class F>
auto with_members([[maybe_unused]] const Form<T, Parts...>& view, F f) {
  constexpr std::size_t count = sizeof...(Parts);
  if constexpr (count == 0) {
    return f();
  } else if constexpr (count == 1) {
    const auto& [m0] = view;
    return f(m0);
  } else if constexpr (count == 2) {
    const auto& [m0, m1] = view;
    return f(m0, m1);
  } else if constexpr (count == 3) {
    const auto& [m0, m1, m2] = view;
    return f(m0, m1, m2);
  } else if constexpr (count == 4) {
    const auto& [m0, m1, m2, m3] = view;
    return f(m0, m1, m2, m3);
  } else {
    const auto& [m0, m1, m2, m3, m4] = view;
    return f(m0, m1, m2, m3, m4);
  }
}

}  // namespace bolt::cl::detail
