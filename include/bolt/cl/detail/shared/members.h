// Taking a view apart. Compiled by the host compiler and by the front end.
#pragma once

#include "bolt/cl/detail/shared/views.h"

namespace bolt::cl::detail::views {

/// Found only by argument-dependent lookup, which tells a view from a user's functor.
void is_in_views(const auto&);

template <class T>
concept ComposedView = requires(const T& view) {
  typename T::item_type;
  is_in_views(view);
};

template <template <class...> class Form, class T, class... Parts>
constexpr int member_count(const Form<T, Parts...>* /*view*/) {
  return sizeof...(Parts);
}

/// Calls `f` with the members of `view`.
template <class View, class F>
decltype(auto) with_members([[maybe_unused]] View& view, F f) {
  constexpr int count = views::member_count(static_cast<View*>(nullptr));
  if constexpr (count == 0) {
    return f();
  } else if constexpr (count == 1) {
    auto& [m0] = view;
    return f(m0);
  } else if constexpr (count == 2) {
    auto& [m0, m1] = view;
    return f(m0, m1);
  } else if constexpr (count == 3) {
    auto& [m0, m1, m2] = view;
    return f(m0, m1, m2);
  } else if constexpr (count == 4) {
    auto& [m0, m1, m2, m3] = view;
    return f(m0, m1, m2, m3);
  } else {
    auto& [m0, m1, m2, m3, m4] = view;
    return f(m0, m1, m2, m3, m4);
  }
}

template <int N>
struct Nth {
  template <class First, class... Rest>
  auto& operator()(First& first, Rest&... rest) const {
    if constexpr (N == 0) {
      return first;
    } else {
      return Nth<N - 1>()(rest...);
    }
  }
};

template <int N, class View>
auto& member(View& view) {
  return views::with_members(view, Nth<N>());
}

}  // namespace bolt::cl::detail::views
