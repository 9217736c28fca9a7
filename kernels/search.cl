// The search engine: binary search, widened so that each round of loads has one probe for each
// work-item of a lone group.

namespace bolt::kernels {

template <class S, class In, class Value, class Less, class Out>
TILE_KERNEL(S)
search_sorted(Index count, In in, Value value, Less less, Out out) {
  local int lesser_probes;

  // The first item that is not less than the value is at one of low to high, inclusive.
  Index low = 0;
  Index high = count;
  while (low < high) {
    if (thread_id() == 0) lesser_probes = 0;
    sync_group();
    const Index step = (high - low) / (S::threads + 1) + 1;
    const Index probe = low + (thread_id() + 1) * step - 1;
    if (probe < high && less(in.load(probe), value)) atomic_inc(&lesser_probes);
    sync_group();
    low += lesser_probes * step;
    high = min(high, low + step - 1);
    sync_group();
  }
  if (thread_id() == 0) out.store(0, low < count && !less(value, in.load(low)));
}

}  // namespace bolt::kernels
