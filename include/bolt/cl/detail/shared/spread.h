// What the spread engine runs on every path. Compiled by the host compiler and by the front end.
#pragma once

#include "bolt/cl/detail/shared/offsets.h"
#include "bolt/cl/detail/shared/zipped.h"

namespace bolt::cl::detail::accessors {

/// Segments have values, and `make(value, rank)` gives their items. With `Nothing` for `make`, each
/// item is the value itself.
template <class Value>
Value item_of_rank(Nothing& /*make*/, const Value& value, Index /*rank*/) {
  return value;
}

template <class Make, class Value>
typename Make::item_type item_of_rank(Make& make, const Value& value, Index rank) {
  return make(value, rank);
}

/// Stores the items from `first` up to `last`.
template <class Offsets, class Values, class Make, class Out>
void spread_serially(Index segments, Offsets& offsets, Values& values, Make& make, Out& out,
                     Index first, Index last) {
  for (Index s = accessors::segment_at(offsets, first, 0, segments - 1); first < last; ++s) {
    const Index start = offsets.load(s);
    const Index next = offsets.load(s + 1);
    const Index end = next < last ? next : last;
    if (first == end) continue;
    const auto value = values.load(s);
    for (; first < end; ++first)
      out.store(first, accessors::item_of_rank(make, value, first - start));
  }
}

/// A `make` that calls a user's functor for its effects.
template <class T, class F>
BOLT_DETAIL_ACCESSOR VisitingRank {
  using item_type = T;
  F f;
  T operator()(Index segment, Index rank) {
    accessors::call(f, segment, rank);
    return T();
  }
};

/// A `make` for a join. A value is a position in one range, and its first match in the other.
template <class T>
BOLT_DETAIL_ACCESSOR PairingRank {
  using item_type = T;
  template <class Value>
  T operator()(const Value& value, Index rank) const {
    return T{value.head, static_cast<Index>(value.tail) + rank};
  }
};

/// A total of counts is below zero if they cannot be added: -1 - i if count i is negative, or else
/// this.
constexpr Index overflowed_counts = -0x7FFFFFFFFFFFFFFF - 1;

template <class T, class Counts>
BOLT_DETAIL_ACCESSOR CheckedCounts {
  using item_type = T;
  Counts counts;
  T load(Index i) {
    const auto count = counts.load(i);
    if (static_cast<T>(count) >= 0) return static_cast<T>(count);
    return count > 0 ? overflowed_counts : -1 - i;
  }
};

template <class T>
BOLT_DETAIL_ACCESSOR AddCounts {
  using item_type = T;
  T operator()(T a, T b) const {
    if (a < 0) return a;
    if (b < 0) return b;
    return b > -1 - overflowed_counts - a ? overflowed_counts : a + b;
  }
};

/// The offsets of segments, from their ends.
template <class T, class Ends>
BOLT_DETAIL_ACCESSOR OffsetsFromEnds {
  using item_type = T;
  static constexpr unsigned out_of_step = 0b1;
  Ends ends;
  T load(Index s) { return s == 0 ? 0 : ends.load(s - 1); }
};

/// A question of bounds.h: where the items that are equivalent to a value start, and how many they
/// are.
template <class T, class Less>
BOLT_DETAIL_ACCESSOR MatchingRun {
  using item_type = T;
  Less less;
  template <class Search, class In, class Value>
  T operator()(Search search, Index count, In& in, const Value& value) {
    const Index first = LowerBound<Index, Less>{less}(search, count, in, value);
    const auto matches = [&](Index k) { return !less(value, in.load(first + k)); };
    return T{first, accessors::gallop(count - first, matches)};
  }
};

}  // namespace bolt::cl::detail::accessors
