#pragma once

#include <array>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

namespace bolt::cl::detail {

/// Whether assigning a `T` runs a program's code. Only its device code can show what that does.
template <class T>
inline constexpr bool has_own_assignment =
    std::is_copy_assignable_v<T> != std::is_trivially_copy_assignable_v<T> ||
    std::is_move_assignable_v<T> != std::is_trivially_move_assignable_v<T>;
template <class A, class B>
inline constexpr bool has_own_assignment<std::pair<A, B>> =
    has_own_assignment<A> || has_own_assignment<B>;
template <class... T>
inline constexpr bool has_own_assignment<std::tuple<T...>> = (has_own_assignment<T> || ...);
template <class T, std::size_t N>
inline constexpr bool has_own_assignment<std::array<T, N>> = has_own_assignment<T>;

}  // namespace bolt::cl::detail
