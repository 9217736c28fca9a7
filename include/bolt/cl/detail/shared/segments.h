// Accessors that turn the by-key algorithms into plain scans. Compiled by the host compiler and by
// the front end.
//
// They mark where a run ends, not where it starts: position i then reads no key before i, so a
// serial scan may overwrite its keys.
#pragma once

#include "bolt/cl/detail/shared/accessors.h"

namespace bolt::cl::detail::accessors {

/// The total of the last run in a stretch of items.
template <class T, class Marks>
struct Segment {
  T total;
  /// Twice the number of runs before the last, plus one if the last has ended.
  Marks marks;
};

template <class T, class Keys, class Equal, class Last>
BOLT_DETAIL_ACCESSOR RunEnds {
  using item_type = T;
  Keys keys;
  Equal equal;
  Last last;
  T load(Index i) { return i == last || !accessors::call(equal, keys.load(i + 1), keys.load(i)); }
};

/// For an inclusive scan: makes a segment of one item.
template <class T>
BOLT_DETAIL_ACCESSOR OpenSegment {
  using item_type = T;
  template <class Value>
  T operator()(const Value& value, bool ends) {
    return T{value, ends};
  }
};

/// For an exclusive scan: no output includes a run's last item, so `init` takes its place and
/// starts the next run.
template <class T, class Init>
BOLT_DETAIL_ACCESSOR RestartSegment {
  using item_type = T;
  Init init;
  T operator()(Init value, bool ends) {
    if (ends) return T{init, 2U};
    return T{value, 0U};
  }
};

template <class T, class Op>
BOLT_DETAIL_ACCESSOR JoinSegments {
  using item_type = T;
  Op op;
  T operator()(const T& a, const T& b) {
    const auto ended = a.marks % 2;
    const bool restarts = ended != 0 || b.marks >= 2;
    auto marks = a.marks + ended + b.marks;
    // Marks of one byte only tell one run from several, and so cannot overflow.
    if (sizeof(a.marks) == 1 && marks >= 2) marks = 2 + marks % 2;
    if (restarts) return T{b.total, static_cast<decltype(T::marks)>(marks)};
    return T{op(a.total, b.total), static_cast<decltype(T::marks)>(marks)};
  }
};

template <class T, class Out>
BOLT_DETAIL_ACCESSOR SegmentAggregates {
  using item_type = T;
  Out out;
  void store(Index i, const T& segment) { out.store(i, segment.total); }
};

struct RunLimits {
  Index last_item;
  /// How many runs the outputs can hold.
  Index room;
};

/// The keys of runs whose totals are their lengths, for taking each run's first key.
template <class T, class Keys>
BOLT_DETAIL_ACCESSOR FirstKeys {
  using item_type = T;
  Keys keys;
};

template <class Keys, class Total>
auto key_of_run(Keys& keys, Index last, const Total& /*total*/) {
  return keys.load(last);
}

template <class T, class Keys, class Length>
T key_of_run(FirstKeys<T, Keys>& run, Index last, const Length& length) {
  return run.keys.load(last - static_cast<Index>(length - 1));
}

/// Stores each run's key and total, and how many runs there were.
template <class T, class Keys, class KeysOut, class TotalsOut, class CountOut, class Limits>
BOLT_DETAIL_ACCESSOR RunAggregates {
  using item_type = T;
  static constexpr unsigned out_of_step = 0b1111;
  Keys keys;
  KeysOut keys_out;
  TotalsOut totals_out;
  CountOut count_out;
  Limits limits;
  void store(Index i, const T& segment) {
    if (segment.marks % 2 == 0) return;
    store_run(i, static_cast<Index>(segment.marks / 2),
              accessors::key_of_run(keys, i, segment.total), segment.total);
  }

  template <class Key, class Total>
  void store_run(Index end, Index run, const Key& key, const Total& total) {
    if (run < limits.room) {
      keys_out.store(run, key);
      totals_out.store(run, total);
    }
    if (end == limits.last_item) count_out.store(0, run + 1);
  }
};

}  // namespace bolt::cl::detail::accessors
