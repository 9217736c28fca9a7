// The operands of the vector math. Arithmetic on them composes accessors, so a formula is one
// kernel.
#pragma once

#include <concepts>
#include <iterator>
#include <string_view>
#include <type_traits>

#include "bolt/cl/detail/engines/copy.h"
#include "bolt/cl/detail/engines/reduce.h"
#include "bolt/cl/detail/shared/batches.h"

namespace bolt::cl::detail::math {

template <class R>
using IteratorOf = decltype(std::begin(std::declval<R&>()));

template <class R>
using RealOf = ItemOf<IteratorOf<R>>;

template <class V>
concept Vector = Iterator<IteratorOf<V>> && OneOf<RealOf<V>, float, double>;

template <class V>
concept MutableVector = Vector<V> && OutputIterator<IteratorOf<V>>;

template <class V, class Other>
concept VectorLike = Vector<V> && std::same_as<RealOf<V>, RealOf<Other>>;

/// A number, or an element on the device that is read there.
template <class S, class V>
concept ScalarFor = std::is_arithmetic_v<S> || iterators::ProxyFor<S, RealOf<V>>;

template <class R>
Index length_of(const Request& request, R& range) {
  return detail::length(request, std::begin(range), std::end(range));
}

/// Throws unless `what`, of length `found`, has the length `wanted`.
void require_length(const Request& request, std::string_view what, Index found, Index wanted);

/// Throws if writing `out` could change an item of `in` before its use.
void require_no_overlap(const Request& request, const Term& in, const Term& out);
/// The same, but `in` may also read through the very iterator that `out` writes through.
void require_in_place_or_apart(const Request& request, const Term& in, const Term& out);

template <class Accessor>
struct Formula {
  Accessor accessor;
};

template <class Accessor>
Formula(Accessor) -> Formula<Accessor>;

template <template <class> class Op, class A, class B>
auto combine(Formula<A> a, Formula<B> b) {
  return Formula{detail::combined(Op<typename A::item_type>(), a.accessor, b.accessor)};
}

template <class A, class B>
auto operator+(Formula<A> a, Formula<B> b) {
  return math::combine<plus>(a, b);
}
template <class A, class B>
auto operator-(Formula<A> a, Formula<B> b) {
  return math::combine<minus>(a, b);
}
template <class A, class B>
auto operator*(Formula<A> a, Formula<B> b) {
  return math::combine<multiplies>(a, b);
}
template <class A, class B>
auto operator/(Formula<A> a, Formula<B> b) {
  return math::combine<divides>(a, b);
}

template <class A>
auto squared(Formula<A> a) {
  return Formula{detail::transformed(square<typename A::item_type>(), a.accessor)};
}

/// `value`, in the type of the formula `like`.
template <class A>
auto number(int value, const Formula<A>& /*like*/) {
  return Formula{detail::constant(static_cast<typename A::item_type>(value))};
}

/// `*at` at every position, read on the side where it is.
template <Iterator It>
auto scalar_at(It at) {
  if constexpr (is_device_iterator<It> || is_view_iterator<It>) {
    return Formula{detail::make_accessor<accessors::Broadcast, ItemOf<It>>(
        detail::source(at, 1, Reach::single_item))};
  } else {
    return Formula{detail::constant(static_cast<ItemOf<It>>(*at))};
  }
}

template <class T, class S>
  requires std::is_arithmetic_v<S>
auto operand(const Request& /*request*/, Index /*count*/, S scalar) {
  return Formula{detail::constant(static_cast<T>(scalar))};
}

template <class T>
auto operand(const Request& /*request*/, Index /*count*/,
             const iterators::DeviceReference<T>& scalar) {
  return math::scalar_at(scalar.bolt_position());
}

template <class T, Vector V>
auto operand(const Request& request, Index count, V& vector) {
  require_length(request, "a vector", math::length_of(request, vector), count);
  return Formula{detail::source(std::begin(vector), count)};
}

template <class In, class Out>
void assign(const Request& request, Index count, const In& in, const Out& out) {
  require_in_place_or_apart(request, detail::describe(in), detail::describe(out));
  engines::copy(request, count, in, out);
}

}  // namespace bolt::cl::detail::math
