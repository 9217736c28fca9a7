// What the find engine tests, and what it makes of its first hit. Compiled by the host compiler and
// by the front end.
#pragma once

#include "bolt/cl/detail/shared/accessors.h"

namespace bolt::cl::detail::accessors {

/// Whether `f` of an item or two is as `wanted`. That is a value, so both cases share a program.
template <class T, class F, class Wanted>
BOLT_DETAIL_ACCESSOR Expecting {
  using item_type = T;
  F f;
  Wanted wanted;
  template <class... Items>
  bool operator()(Items&... items) {
    return static_cast<bool>(f(items...)) == wanted;
  }
};

template <class T, class Less>
BOLT_DETAIL_ACCESSOR Inequivalent {
  using item_type = T;
  Less less;
  template <class A, class B>
  bool operator()(A& a, B& b) {
    return less(a, b) || less(b, a);
  }
};

/// Whether an item equals any of the first `count` of `wanted`.
template <class T, class Wanted, class Count, class Equal>
BOLT_DETAIL_ACCESSOR Among {
  using item_type = T;
  Wanted wanted;
  Count count;
  Equal equal;
  template <class Item>
  bool operator()(Item& item) {
    for (Index k = 0; k < count; ++k) {
      if (accessors::call(equal, item, wanted.load(k))) return true;
    }
    return false;
  }
};

/// Whether the `count` items of `pattern`, at least one, occur from position i on.
template <class T, class In, class Pattern, class Count, class Equal>
BOLT_DETAIL_ACCESSOR Occurrences {
  using item_type = T;
  static constexpr unsigned out_of_step = 0b11;
  In in;
  Pattern pattern;
  Count count;
  Equal equal;

  bool may_start(Index i) { return accessors::call(equal, in.load(i), pattern.load(0)); }
  bool goes_on(Index i) {
    Index k = 1;
    while (k < count && accessors::call(equal, in.load(i + k), pattern.load(k))) ++k;
    return k == count;
  }
  T load(Index i) { return may_start(i) && goes_on(i); }
};

/// Whether a run of at least `count` true flags starts at position i. Looking only from the starts
/// of runs keeps the work linear.
template <class T, class Flags, class Count>
BOLT_DETAIL_ACCESSOR LongRuns {
  using item_type = T;
  static constexpr unsigned out_of_step = 0b1;
  Flags flags;
  Count count;

  bool may_start(Index i) { return flags.load(i); }
  bool goes_on(Index i) {
    if (i > 0 && flags.load(i - 1)) return false;
    Index k = 1;
    while (k < count && flags.load(i + k)) ++k;
    return k == count;
  }
  T load(Index i) { return may_start(i) && goes_on(i); }
};

template <class T, class In, class Less>
BOLT_DETAIL_ACCESSOR AboveParent {
  using item_type = T;
  static constexpr unsigned out_of_step = 0b1;
  In in;
  Less less;
  T load(Index i) {
    auto&& parent = in.load(i > 0 ? (i - 1) >> 1 : 0);
    auto&& item = in.load(i);
    return i > 0 && less(parent, item);
  }
};

// An answer gives `of_hit(tests, position)`, or else has `otherwise`.

template <class T, class Start, class Step, class Otherwise>
BOLT_DETAIL_ACCESSOR HitPosition {
  using item_type = T;
  Start start;
  Step step;
  Otherwise otherwise;
  template <class Tests>
  T of_hit(Tests& /*tests*/, Index i) const {
    return start + step * i;
  }
};

template <class T, class Otherwise>
BOLT_DETAIL_ACCESSOR Verdict {
  using item_type = T;
  Otherwise otherwise;
  template <class Tests>
  T of_hit(Tests& /*tests*/, Index /*i*/) const {
    return !otherwise;
  }
};

/// For tests that combine two ranges by `Inequivalent`.
template <class T, class Otherwise>
BOLT_DETAIL_ACCESSOR LeftIsLess {
  using item_type = T;
  Otherwise otherwise;
  template <class Tests>
  T of_hit(Tests & tests, Index i) const {
    return tests.f.less(tests.left.load(i), tests.right.load(i));
  }
};

}  // namespace bolt::cl::detail::accessors
