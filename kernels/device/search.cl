// The search engine: a whole group looks for one value, or each work-item for one of many.

#include "kernels/grid/plans.h"
#include "kernels/group/tile.cl"

namespace bolt::kernels {

/// Binary search, widened so that each round of loads has one probe for each work-item.
template <class P>
struct GroupSearch {
  local int* held;

  template <class Holds>
  Index operator()(Index count, Holds holds) const {
    // The answer is one of low to high, inclusive.
    Index low = 0;
    Index high = count;
    while (low < high) {
      if (thread_id() == 0) *held = 0;
      sync_group();
      const Index step = (high - low) / (P::threads + 1) + 1;
      const Index probe = low + (thread_id() + 1) * step - 1;
      if (probe < high && holds(probe)) atomic_inc(held);
      sync_group();
      low += *held * step;
      high = min(high, low + step - 1);
      sync_group();
    }
    return low;
  }
};

template <class P, class In, class Value, class Question, class Out>
TILE_KERNEL(P)
search_sorted(Index count, In in, Value value, Question question, Out out) {
  local int held;
  const auto answer = question(GroupSearch<P>{&held}, count, in, value);
  if (thread_id() == 0) out.store(0, answer);
}

/// The searches of one work-item. Their first probes are the last items of blocks, which are a
/// power of two long. Where the probes hit the cache, instructions bound them, so `Position` is as
/// narrow as the range allows.
template <class Position>
struct SearchByBlocks {
  /// Sorted values have their answers close together. So for as long as that proves true, a search
  /// looks only `reach` items on from the last answer.
  Position reach;
  Position& last_answer;
  int& streak;

  template <class Holds>
  Index operator()(Position count, Holds holds) const {
    Position low = last_answer;
    Position step = reach / 2;
    if (streak > 0 && (low == 0 || holds(low - 1)) &&
        (count - low < reach || !holds(low + reach - 1))) {
      ++streak;
    } else {
      streak = streak == 0 ? 1 : -1;
      low = 0;
      step = count > 0 ? Position{1} << (8 * sizeof(Position) - 1 - clz(count)) : 0;
    }
    for (; step > 0; step >>= 1) {
      if (low + step <= count && holds(low + step - 1)) low += step;
    }
    return last_answer = low;
  }
};

/// `in`, with the last item of each block of 2^`shift` read from `lasts`, unless that is `Nothing`.
template <class Position, class In, class Lasts>
struct WithBlockEnds {
  In in;
  Lasts lasts;
  int shift;

  typename In::item_type load(Position i) {
    if constexpr (!__is_same(Lasts, Nothing)) {
      if ((i + 1 & (Position{1} << shift) - 1) == 0) return lasts.load(i >> shift);
    }
    return in.load(i);
  }
};

/// Each work-item takes `plan.rows` values. Its neighbours take those next to them.
template <class Position, class In, class Lasts, class Values, class Question, class Out>
kernel void search_each(SearchPlan plan, In in, Lasts lasts, Values values, Question question,
                        Out out) {
  const Index own = group_id() * static_cast<Index>(get_local_size(0)) + thread_id();
  const Index first = (own & -search_row) * plan.rows + (own & (search_row - 1));
  WithBlockEnds<Position, In, Lasts> items{in, lasts, plan.block_shift};
  Position last_answer = 0;
  int streak = 0;
  const SearchByBlocks<Position> search{static_cast<Position>(plan.reach), last_answer, streak};
  for (int row = 0; row < plan.rows; ++row) {
    const Index i = first + row * search_row;
    if (i < plan.value_count) out.store(i, question(search, plan.count, items, values.load(i)));
    // Work-items that keep in step share their first probes in the cache.
    sync_group();
  }
}

}  // namespace bolt::kernels
