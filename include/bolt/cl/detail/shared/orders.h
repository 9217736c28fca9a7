// Views that compare. Compiled by the host compiler and by the front end.
#pragma once

#include "bolt/cl/detail/shared/views.h"

namespace bolt::cl::detail::views {

/// A user's comparator. It may take non-const references, but must not write through them.
template <class T, class F>
BOLT_DETAIL_VIEW Order {
  using item_type = T;
  F f;
  template <class A, class B>
  bool operator()(const A& a, const B& b) {
    return static_cast<bool>(f(const_cast<A&>(a), const_cast<B&>(b)));
  }
};

template <class T, class Less>
BOLT_DETAIL_VIEW Opposite {
  using item_type = T;
  Less less;
  bool operator()(T a, T b) { return less(b, a); }
};

/// Makes `<` or `>` a strict weak order over all floating-point values.
template <class T, class Less>
BOLT_DETAIL_VIEW NansLast {
  using item_type = T;
  Less less;
  template <class A, class B>
  bool operator()(A a, B b) {
    // NOLINTNEXTLINE(misc-redundant-expression): only a NaN differs from itself
    return less(a, b) || (a == a && b != b);
  }
};

template <class T>
struct Located {
  T item;
  Index index;
};

template <class T, class In>
BOLT_DETAIL_VIEW Enumerated {
  using item_type = T;
  In in;
  T load(Index i) { return T{in.load(i), i}; }
};

/// Picks the lesser of two `Located` items, and of equal ones the earlier.
template <class T, class Less>
BOLT_DETAIL_VIEW FirstLeast {
  using item_type = T;
  Less less;
  T operator()(T a, T b) {
    const bool b_wins = a.index < b.index ? less(b.item, a.item) : !less(a.item, b.item);
    if (b_wins) return b;
    return a;
  }
};

}  // namespace bolt::cl::detail::views
