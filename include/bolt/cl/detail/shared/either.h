// Items of two types in one range, each as it is. Compiled by the host compiler and by the front
// end.
#pragma once

#include "bolt/cl/detail/shared/projection.h"

namespace bolt::cl::detail::accessors {

/// The member that it does not hold is a blank, which no functor sees.
template <class A, class B>
struct Either {
  using First = A;
  using Second = B;
  A first;
  B second;
  bool is_second;
};

template <class T, class In, class Blank>
BOLT_DETAIL_ACCESSOR AsFirst {
  using item_type = T;
  In in;
  Blank blank;
  T load(Index i) { return T{in.load(i), blank, false}; }
};

template <class T, class In, class Blank>
BOLT_DETAIL_ACCESSOR AsSecond {
  using item_type = T;
  In in;
  Blank blank;
  T load(Index i) { return T{blank, in.load(i), true}; }
};

/// An output that passes on whichever member an item holds.
template <class T, class Out>
BOLT_DETAIL_ACCESSOR StoringEither {
  using item_type = T;
  Out out;
  void store(Index i, const T& item) {
    if (item.is_second) {
      out.store(i, item.second);
    } else {
      out.store(i, item.first);
    }
  }
};

/// The same for items that are known to hold their first.
template <class T, class Out>
BOLT_DETAIL_ACCESSOR StoringFirst {
  using item_type = T;
  Out out;
  void store(Index i, const T& item) { out.store(i, item.first); }
};

/// A projection may take a non-const reference, but must not write through it.
template <class Projection, class Item>
auto key_of(Projection& projection, const Item& item) {
  return accessors::project(projection, const_cast<Item&>(item));
}

template <class Item>
const Item& key_of(Nothing& /*projection*/, const Item& item) {
  return item;  // NOLINT(bugprone-return-const-ref-from-parameter): used within one expression
}

/// Compares the projections of two items, of which the left holds its second and the right its
/// first. A merge compares no others.
template <class T, class Less, class OfFirst, class OfSecond>
BOLT_DETAIL_ACCESSOR SecondWithFirst {
  using item_type = T;
  Less less;
  OfFirst of_first;
  OfSecond of_second;
  template <class Item>
  bool operator()(const Item& b, const Item& a) {
    return less(accessors::key_of(of_second, b.second), accessors::key_of(of_first, a.first));
  }
};

/// The same either way round, for the set operations.
template <class T, class Less, class OfFirst, class OfSecond>
BOLT_DETAIL_ACCESSOR EachWithOther {
  using item_type = T;
  Less less;
  OfFirst of_first;
  OfSecond of_second;
  template <class Item>
  bool operator()(const Item& a, const Item& b) {
    if (a.is_second) {
      return less(accessors::key_of(of_second, a.second), accessors::key_of(of_first, b.first));
    }
    return less(accessors::key_of(of_first, a.first), accessors::key_of(of_second, b.second));
  }
};

/// Compares two items as `T`s.
template <class T, class Less>
BOLT_DETAIL_ACCESSOR OnConverted {
  using item_type = T;
  Less less;
  template <class A, class B>
  bool operator()(const A& a, const B& b) {
    return less(static_cast<T>(a), static_cast<T>(b));
  }
};

/// A user's operator, which takes totals (the first) and items (the second), and gives a total.
template <class T, class F>
BOLT_DETAIL_ACCESSOR MixedOperator {
  using item_type = T;
  F f;
  template <class A, class B>
  T join(A & a, B & b, const T& blank) {
    return T{static_cast<typename T::First>(f(a, b)), blank.second, false};
  }
  T operator()(T a, T b) {
    if (a.is_second) return b.is_second ? join(a.second, b.second, a) : join(a.second, b.first, a);
    return b.is_second ? join(a.first, b.second, a) : join(a.first, b.first, a);
  }
};

}  // namespace bolt::cl::detail::accessors
