// How values reach the items of an output.
#pragma once

#include <type_traits>

#include "bolt/cl/detail/call/concepts.h"
#include "bolt/cl/detail/source/spelling.h"

namespace bolt::cl::detail {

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

/// The type in which a `T` travels to `Out`. Items that get their own type need no device code.
template <class Out, class T>
using AssignedAs = std::conditional_t<AssignsItsOwnWay<ItemOf<Out>, T>, T, TotalFor<Out, T>>;

/// The same for an output that is given now an `A` and now a `B`.
template <class Out, class A, class B>
using EitherAssignedAs =
    std::conditional_t<Number<A> && Number<B>, AssignedAs<Out, JointOf<A, B>>, TotalFor<Out, A>>;

template <class T, class Out>
concept ValueForOutput = std::is_constructible_v<AssignedAs<Out, T>, const T&>;

}  // namespace bolt::cl::detail
