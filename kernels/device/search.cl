// The search engine: a whole group looks for one value, or each work-item for one of many.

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

/// A search whose first probes are the last items of blocks, which are a power of two long. Where
/// the probes hit the cache, instructions bound it, so `Position` is as narrow as the range allows.
template <class Position>
struct SearchByBlocks {
  template <class Holds>
  Index operator()(Position count, Holds holds) const {
    Position low = 0;
    for (Position step = count > 0 ? Position{1} << (8 * sizeof(Position) - 1 - clz(count)) : 0;
         step > 0; step >>= 1) {
      if (low + step <= count && holds(low + step - 1)) low += step;
    }
    return low;
  }
};

/// `in`, with the last item of each block of 2^`shift` read from `lasts`. Zero stands for no
/// blocks.
template <class Position, class In, class Lasts>
struct WithBlockEnds {
  In in;
  Lasts lasts;
  int shift;

  typename In::item_type load(Position i) {
    const Position within_block = shift > 0 ? (Position{1} << shift) - 1 : ~Position{0};
    if ((i + 1 & within_block) == 0) return lasts.load(i >> shift);
    return in.load(i);
  }
};

template <class Position, class In, class Lasts, class Values, class Question, class Out>
kernel void search_each(Index count, In in, Lasts lasts, int shift, Index value_count,
                        Values values, Question question, Out out) {
  const Index i = group_id() * static_cast<Index>(get_local_size(0)) + thread_id();
  WithBlockEnds<Position, In, Lasts> items{in, lasts, shift};
  if (i < value_count)
    out.store(i, question(SearchByBlocks<Position>(), count, items, values.load(i)));
}

}  // namespace bolt::kernels
