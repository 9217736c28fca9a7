// What a search of a sorted range can ask. Compiled by the host compiler and by the front end.
//
// A question is put as `question(search, count, in, value)`, where `search(count, holds)` gives the
// first position at which `holds` is false. So one thread or a whole work-group can answer it.
#pragma once

#include "bolt/cl/detail/shared/accessors.h"
#include "bolt/cl/detail/shared/pair.h"

namespace bolt::cl::detail::accessors {

/// The search of one thread. Its steps depend on `count` alone, so neighbours keep in step.
struct Bisection {
  template <class Position, class Holds>
  Position operator()(Position count, Holds holds) const {
    Position low = 0;
    while (count > 0) {
      const Position half = count >> 1;
      low += holds(low + half) ? count - half : 0;
      count = half;
    }
    return low;
  }
};

/// How many of the first `count` numbers from zero on satisfy `holds`. Quick if they are few.
template <class Position, class Holds>
Position gallop(Position count, Holds holds) {
  Position low = 0;
  Position step = 1;
  while (low + step <= count && holds(low + step - 1)) {
    low += step;
    step *= 2;
  }
  const Position left = step - 1 < count - low ? step - 1 : count - low;
  return low + Bisection()(left, [&](Position k) { return holds(low + k); });
}

template <class T, class Less>
BOLT_DETAIL_ACCESSOR LowerBound {
  using item_type = T;
  Less less;
  template <class Search, class In, class Value>
  Index operator()(Search search, Index count, In& in, const Value& value) {
    return search(count, [&](Index i) { return less(in.load(i), value); });
  }
};

template <class T, class Less>
BOLT_DETAIL_ACCESSOR UpperBound {
  using item_type = T;
  Less less;
  template <class Search, class In, class Value>
  Index operator()(Search search, Index count, In& in, const Value& value) {
    return search(count, [&](Index i) { return !less(value, in.load(i)); });
  }
};

template <class T, class Less>
BOLT_DETAIL_ACCESSOR EqualRange {
  using item_type = T;
  Less less;
  /// The second search spans the whole range too: it then finds the first one's probes cached.
  template <class Search, class In, class Value>
  T operator()(Search search, Index count, In& in, const Value& value) {
    const Index lower = LowerBound<Index, Less>{less}(search, count, in, value);
    const Index upper = UpperBound<Index, Less>{less}(search, count, in, value);
    return T(lower, upper < lower ? lower : upper);
  }
};

template <class T, class Less>
BOLT_DETAIL_ACCESSOR Contains {
  using item_type = T;
  Less less;
  template <class Search, class In, class Value>
  bool operator()(Search search, Index count, In& in, const Value& value) {
    const Index lower = LowerBound<Index, Less>{less}(search, count, in, value);
    return lower < count && !less(value, in.load(lower));
  }
};

/// Its value is a predicate.
template <class T>
BOLT_DETAIL_ACCESSOR PartitionPoint {
  using item_type = T;
  template <class Search, class In, class Pred>
  Index operator()(Search search, Index count, In& in, Pred pred) const {
    return search(count,
                  [&](Index i) { return static_cast<bool>(accessors::call(pred, in.load(i))); });
  }
};

/// Sends the two members of each pair to an output each.
template <class T, class First, class Second>
BOLT_DETAIL_ACCESSOR Unpaired {
  using item_type = T;
  First first;
  Second second;
  void store(Index i, const T& both) {
    first.store(i, both.first);
    second.store(i, both.second);
  }
};

}  // namespace bolt::cl::detail::accessors
