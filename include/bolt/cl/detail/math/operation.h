// The public face of a vector operation, and the two kinds that a formula alone defines.
#pragma once

#include <concepts>
#include <span>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>

#include "bolt/cl/detail/math/formula.h"

namespace bolt::cl::detail::math {

/// A call that waits takes the value of an element such as `v[0]` before it writes anything.
template <class T>
decltype(auto) settled(T& argument) {
  if constexpr (std::is_same_v<iterators::ValueOf<T>, std::remove_cv_t<T>>) {
    return argument;
  } else {
    return iterators::value_of(argument);
  }
}

template <class T>
using Settled = std::remove_reference_t<decltype(math::settled(std::declval<T&>()))>;

/// Publishes `body(request, arguments...)` with an optional leading `control` or `no_wait`.
template <class Body>
struct Operation {
  std::string_view name;
  Body body;

  template <class... Arguments>
    requires Functor<const Body, const Request, Settled<Arguments>...>
  auto operator()(const control& ctl, Arguments&&... arguments) const {
    return detail::enter(ctl, name, {}, [&](const Request& request) {
      return
          [&](auto&&... values) { return body(request, values...); }(math::settled(arguments)...);
    });
  }

  template <class... Arguments>
    requires Functor<const Body, const Request, Settled<Arguments>...>
  auto operator()(Arguments&&... arguments) const {
    return (*this)(control::getDefault(), arguments...);
  }

  template <class... Arguments>
    requires Functor<const Body, const Request, Arguments...>
  event operator()(const no_wait& how, Arguments&&... arguments) const {
    return detail::enter(how, name, {},
                         [&](const Request& request) { body(request, arguments...); });
  }
};

template <class Body>
Operation(std::string_view, Body) -> Operation<Body>;

/// Whether `Arguments` start with `Vectors` vectors of one type, and then `Scalars` scalars.
template <std::size_t Vectors, std::size_t Scalars, class First, class... Rest>
constexpr bool starts_with_operands() {
  std::size_t seen = 0;
  const auto fits = [&](bool is_vector, bool is_scalar) {
    ++seen;
    return seen <= Vectors ? is_vector : seen > Vectors + Scalars || is_scalar;
  };
  return (fits(Vector<First>, false) && ... &&
          fits(VectorLike<Rest, First>, ScalarFor<Rest, First>));
}

template <class F, class A, class... Rest>
auto accessor_of_formula(const Request& request, Index count, const F& formula, A& a,
                         Rest&... rest) {
  return formula(math::operand<RealOf<A>>(request, count, a),
                 math::operand<RealOf<A>>(request, count, rest)...)
      .accessor;
}

/// `a = formula(a, rest...)`.
template <std::size_t Vectors, std::size_t Scalars, class F>
struct Update {
  F formula;

  template <MutableVector A, class... Rest>
    requires(1 + sizeof...(Rest) == Vectors + Scalars &&
             starts_with_operands<Vectors, Scalars, A, Rest...>())
  void operator()(const Request& request, A& a, Rest&... rest) const {
    const Index count = math::length_of(request, a);
    math::assign(request, count, math::accessor_of_formula(request, count, formula, a, rest...),
                 detail::sink<RealOf<A>>(std::begin(a), count));
  }
};

template <std::size_t Vectors, std::size_t Scalars, class F>
constexpr Update<Vectors, Scalars, F> update(F formula) {
  return {formula};
}

/// Replaces each of this process's sums by the total over all processes.
template <class Hook, class T>
concept AllReduce = std::invocable<Hook&, std::span<T>>;

/// The sum of `formula(a, rest...)`.
template <std::size_t Vectors, class F>
struct Sum {
  F formula;

  template <Vector A, VectorLike<A>... Rest>
    requires(1 + sizeof...(Rest) == Vectors)
  RealOf<A> operator()(const Request& request, A& a, Rest&... rest) const {
    using T = RealOf<A>;
    const Index count = math::length_of(request, a);
    return engines::fold(request, count,
                         math::accessor_of_formula(request, count, formula, a, rest...), T(0),
                         plus<T>());
  }

  /// The vectors, then an `AllReduce`.
  template <Vector A, class... Rest>
    requires(sizeof...(Rest) == Vectors && starts_with_operands<Vectors, 0, A, Rest...>() &&
             AllReduce<std::tuple_element_t<Vectors, std::tuple<A, Rest...>>, RealOf<A>>)
  RealOf<A> operator()(const Request& request, A& a, Rest&... rest) const {
    const auto arguments = std::tie(a, rest...);
    const RealOf<A> own = [&]<std::size_t... I>(std::index_sequence<I...>) {
      return (*this)(request.waiting(), std::get<I>(arguments)...);
    }(std::make_index_sequence<Vectors>());
    Result<RealOf<A>> total(request, own);
    std::get<Vectors>(arguments)(std::span<RealOf<A>>(&*total, 1));
    return *total;
  }
};

template <std::size_t Vectors, std::size_t Scalars, class F>
  requires(Scalars == 0)
constexpr Sum<Vectors, F> sum(F formula) {
  return {formula};
}

}  // namespace bolt::cl::detail::math
