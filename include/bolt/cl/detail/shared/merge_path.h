// Cutting a stable merge into independent parts. Compiled by the host compiler and the front end.
#pragma once

#include "bolt/cl/detail/shared/accessors.h"

namespace bolt::cl::detail::accessors {

/// Two sorted stretches to merge, as half-open ranges of positions.
template <class Position>
struct MergeRanges {
  Position a;
  Position a_end;
  Position b;
  Position b_end;

  Position size() const { return (a_end - a) + (b_end - b); }

  /// The part that gives the outputs `from` to `to`, given how many before each come from `a`.
  MergeRanges part(Position from, Position a_before_from, Position to, Position a_before_to) const {
    return MergeRanges{a + a_before_from, a + a_before_to, b + (from - a_before_from),
                       b + (to - a_before_to)};
  }

  /// False only if the comparator is no strict weak order. Merging on would then lose items.
  bool is_valid() const { return a <= a_end && b <= b_end; }
};

/// The search for how many of the first `outputs` merged items come from the `a` side. `b_first(j,
/// i)` tells whether position j of the `b` side is less than position i of the `a` side.
template <class Position, class Compare>
struct MergePath {
  MergeRanges<Position> ranges;
  Position outputs;
  Compare b_first;
  Position low = outputs > ranges.b_end - ranges.b ? outputs - (ranges.b_end - ranges.b) : 0;
  Position high = outputs < ranges.a_end - ranges.a ? outputs : ranges.a_end - ranges.a;

  /// Learns on which side of `count` the answer lies. `low <= count < high`.
  void probe(Position count) {
    if (b_first(ranges.b + outputs - 1 - count, ranges.a + count)) {
      high = count;
    } else {
      low = count + 1;
    }
  }

  Position bisect() {
    while (low < high) probe((low + high) >> 1);
    return low;
  }
};

template <class Position, class Compare>
Position merge_path(MergeRanges<Position> ranges, Position outputs, Compare b_first) {
  return MergePath<Position, Compare>{ranges, outputs, b_first}.bisect();
}

/// Merges one part serially into `out`, from position `to` on.
template <class A, class B, class Less, class Out>
void merge_serially(MergeRanges<Index> part, A& a, B& b, Less& less, Out& out, Index to) {
  while (part.a < part.a_end && part.b < part.b_end) {
    auto from_a = a.load(part.a);
    auto from_b = b.load(part.b);
    if (less(from_b, from_a)) {
      out.store(to++, from_b);
      ++part.b;
    } else {
      out.store(to++, from_a);
      ++part.a;
    }
  }
  while (part.a < part.a_end) out.store(to++, a.load(part.a++));
  while (part.b < part.b_end) out.store(to++, b.load(part.b++));
}

}  // namespace bolt::cl::detail::accessors
