#pragma once

#include <array>
#include <cstddef>
#include <tuple>
#include <type_traits>
#include <utility>

#include "bolt/cl/detail/source/spelling.h"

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

/// A `T` that has used up its one implicit conversion, and so becomes no other class.
template <class T>
struct Unconverted {
  operator const T&() const;
};

/// Items with an `operator=` for a `T`, which may differ from their constructor. Those of the
/// standard's classes do not, and the device has no code for them.
template <class Item, class T>
concept AssignsItsOwnWay =
    std::is_class_v<Item> && !std::is_base_of_v<Item, T> &&
    !type_spelling<Item>.starts_with("std::") && std::is_assignable_v<Item&, Unconverted<T>>;

}  // namespace bolt::cl::detail
