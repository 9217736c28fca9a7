// The search engine: a whole group looks for one value, or each work-item for one of many.

namespace bolt::kernels {

/// Binary search, widened so that each round of loads has one probe for each work-item.
template <class S>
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
      const Index step = (high - low) / (S::threads + 1) + 1;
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

template <class S, class In, class Value, class Question, class Out>
TILE_KERNEL(S)
search_sorted(Index count, In in, Value value, Question question, Out out) {
  local int held;
  const auto answer = question(GroupSearch<S>{&held}, count, in, value);
  if (thread_id() == 0) out.store(0, answer);
}

template <class In, class Values, class Question, class Out>
kernel void search_each(Index count, In in, Index value_count, Values values, Question question,
                        Out out) {
  const Index i = group_id() * static_cast<Index>(get_local_size(0)) + thread_id();
  if (i < value_count) out.store(i, question(Bisection(), count, in, values.load(i)));
}

}  // namespace bolt::kernels
