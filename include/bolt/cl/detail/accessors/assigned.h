// How values reach the items of an output.
#pragma once

#include <type_traits>

#include "bolt/cl/detail/call/concepts.h"
#include "bolt/cl/detail/erasure/device_type.h"

namespace bolt::cl::detail {

/// The type in which a `T` travels to `Out`. Items that get their own type need no device code.
template <class Out, class T>
using AssignedAs = std::conditional_t<AssignsItsOwnWay<ItemOf<Out>, T>, T, StoredAs<Out, T>>;

/// The same for an output that is given now an `A` and now a `B`.
template <class Out, class A, class B>
using EitherAssignedAs =
    std::conditional_t<Number<A> && Number<B>, AssignedAs<Out, JointOf<A, B>>, StoredAs<Out, A>>;

template <class T, class Out>
concept ValueForOutput = std::is_constructible_v<AssignedAs<Out, T>, const T&>;

}  // namespace bolt::cl::detail
