// Items of two types in one range, each as it is. Compiled by the host compiler and by the front
// end.
#pragma once

#include "bolt/cl/detail/shared/accessors.h"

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

/// Compares the members that two items hold.
template <class T, class Less>
BOLT_DETAIL_ACCESSOR OnEither {
  using item_type = T;
  Less less;
  template <class Item>
  bool operator()(const Item& a, const Item& b) {
    if (a.is_second) return b.is_second ? less(a.second, b.second) : less(a.second, b.first);
    return b.is_second ? less(a.first, b.second) : less(a.first, b.first);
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
