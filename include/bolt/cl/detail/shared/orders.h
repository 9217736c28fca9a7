// Accessors that compare. Compiled by the host compiler and by the front end.
#pragma once

#include "bolt/cl/detail/shared/accessors.h"
#include "bolt/cl/detail/shared/pair.h"

namespace bolt::cl::detail::accessors {

/// A user's comparator. It may take non-const references, but must not write through them.
template <class T, class F>
BOLT_DETAIL_ACCESSOR Order {
  using item_type = T;
  F f;
  template <class A, class B>
  bool operator()(const A& a, const B& b) {
    return static_cast<bool>(f(const_cast<A&>(a), const_cast<B&>(b)));
  }
};

template <class T, class Less>
BOLT_DETAIL_ACCESSOR Opposite {
  using item_type = T;
  Less less;
  bool operator()(const T& a, const T& b) { return less(b, a); }
};

/// Makes `<` or `>` a strict weak order over all floating-point values.
template <class T, class Less>
BOLT_DETAIL_ACCESSOR NansLast {
  using item_type = T;
  Less less;
  template <class A, class B>
  bool operator()(A a, B b) {
    // NOLINTNEXTLINE(misc-redundant-expression): only a NaN differs from itself
    return less(a, b) || (a == a && b != b);
  }
};

/// Applies a relation to the heads of two links: the keys of two keys with their values.
template <class T, class F>
BOLT_DETAIL_ACCESSOR OnHeads {
  using item_type = T;
  F f;
  template <class A, class B>
  bool operator()(const A& a, const B& b) {
    return accessors::call(f, a.head, b.head);
  }
};

template <class T>
struct Located {
  T item;
  Index index;
};

template <class T, class In>
BOLT_DETAIL_ACCESSOR Enumerated {
  using item_type = T;
  In in;
  T load(Index i) { return T{in.load(i), i}; }
};

/// Picks the lesser of two `Located` items, and of equal ones the earlier.
template <class T, class Less>
BOLT_DETAIL_ACCESSOR FirstLeast {
  using item_type = T;
  Less less;
  T operator()(T a, T b) {
    const bool b_wins = a.index < b.index ? less(b.item, a.item) : !less(a.item, b.item);
    if (b_wins) return b;
    return a;
  }
};

template <class T>
struct Extremes {
  /// Of the least and of the greatest.
  pair<Index, Index> positions;
  T least;
  T greatest;
};

template <class T, class In>
BOLT_DETAIL_ACCESSOR LoneExtremes {
  using item_type = T;
  In in;
  template <class Item>
  static T of(const Item& item, Index i) {
    return T{pair<Index, Index>(i, i), item, item};
  }
  T load(Index i) { return of(in.load(i), i); }
};

/// Keeps the first least item and the last greatest. There are two orders as NaNs lose in both.
template <class T, class Less, class Greater>
BOLT_DETAIL_ACCESSOR JoinExtremes {
  using item_type = T;
  Less less;
  Greater greater;

  T choose(const T& a, const T& b, bool b_is_least, bool b_is_greatest) const {
    return T{pair<Index, Index>(b_is_least ? b.positions.first : a.positions.first,
                                b_is_greatest ? b.positions.second : a.positions.second),
             b_is_least ? b.least : a.least, b_is_greatest ? b.greatest : a.greatest};
  }
  T operator()(T a, T b) {
    return choose(
        a, b,
        a.positions.first < b.positions.first ? less(b.least, a.least) : !less(a.least, b.least),
        a.positions.second < b.positions.second ? !greater(a.greatest, b.greatest)
                                                : greater(b.greatest, a.greatest));
  }
};

}  // namespace bolt::cl::detail::accessors
