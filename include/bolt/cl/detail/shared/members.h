// Taking an accessor apart. Compiled by the host compiler and by the front end.
#pragma once

#include "bolt/cl/detail/shared/accessors.h"

namespace bolt::cl::detail::accessors {

/// Found only by argument-dependent lookup, which tells an accessor from a user's functor.
void is_in_accessors(const auto&);

template <class T>
concept ComposedAccessor = requires(const T& accessor) {
  typename T::item_type;
  is_in_accessors(accessor);
};

template <template <class...> class Form, class T, class... Parts>
constexpr int member_count(const Form<T, Parts...>* /*accessor*/) {
  return sizeof...(Parts);
}

/// Calls `f` with the members of `accessor`.
template <class Accessor, class F>
decltype(auto) with_members([[maybe_unused]] Accessor& accessor, F f) {
  constexpr int count = accessors::member_count(static_cast<Accessor*>(nullptr));
  if constexpr (count == 0) {
    return f();
  } else if constexpr (count == 1) {
    auto& [m0] = accessor;
    return f(m0);
  } else if constexpr (count == 2) {
    auto& [m0, m1] = accessor;
    return f(m0, m1);
  } else if constexpr (count == 3) {
    auto& [m0, m1, m2] = accessor;
    return f(m0, m1, m2);
  } else if constexpr (count == 4) {
    auto& [m0, m1, m2, m3] = accessor;
    return f(m0, m1, m2, m3);
  } else {
    auto& [m0, m1, m2, m3, m4] = accessor;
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

template <int N, class Accessor>
auto& member(Accessor& accessor) {
  return accessors::with_members(accessor, Nth<N>());
}

}  // namespace bolt::cl::detail::accessors
