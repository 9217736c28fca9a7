// The histogram engine. A group counts in local memory if the bins fit there.

namespace bolt::kernels {

/// A total is two words, the low one first, as atomics of 64 bits are an extension.
inline void add_to_total(global uint* totals, Index bin, uint amount) {
  if (atomic_add(totals + 2 * bin, amount) + amount < amount) atomic_inc(totals + 2 * bin + 1);
}

template <class S, int LocalBins, class In>
TILE_KERNEL(S)
count_bins(Spans spans, bool aligned, In in, Index bins, global uint* totals) {
  local uint counts[LocalBins];

  const int local_bins = bins <= LocalBins ? static_cast<int>(bins) : 0;
  for (int bin = thread_id(); bin < local_bins; bin += S::threads) counts[bin] = 0;
  sync_group();
  const Index last = spans.last(group_id());
  for (Index first = spans.first(group_id()); first < last; first += S::tile) {
    visit_tile<S>(in, first, last, aligned, [&](Index bin) {
      if (static_cast<ulong>(bin) >= static_cast<ulong>(bins)) return;
      if (local_bins == 0) {
        add_to_total(totals, bin, 1);
      } else if constexpr (S::threads == 1) {
        ++counts[bin];
      } else {
        atomic_inc(&counts[static_cast<int>(bin)]);
      }
    });
  }
  sync_group();
  for (int bin = thread_id(); bin < local_bins; bin += S::threads) {
    if (counts[bin] != 0) add_to_total(totals, bin, counts[bin]);
  }
}

}  // namespace bolt::kernels
