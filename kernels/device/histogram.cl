// The histogram engine. A group counts in local memory if the bins fit there.

#include "kernels/grid/plans.h"
#include "kernels/group/tile.cl"

namespace bolt::kernels {

/// A total is two words, the low one first, as atomics of 64 bits are an extension.
inline void add_to_total(global uint* totals, Index bin, uint amount) {
  if (atomic_add(totals + 2 * bin, amount) + amount < amount) atomic_inc(totals + 2 * bin + 1);
}

template <class P, int LocalBins, class In>
TILE_KERNEL(P)
count_bins(Spans spans, bool aligned, In in, Index bins, global uint* totals) {
  local uint counts[LocalBins];

  const int local_bins = bins <= LocalBins ? static_cast<int>(bins) : 0;
  for (int bin = thread_id(); bin < local_bins; bin += P::threads) counts[bin] = 0;
  sync_group();
  const Index last = spans.last(group_id());
  for (Index first = spans.first(group_id()); first < last; first += P::tile) {
    visit_tile<P>(in, first, last, aligned, [&](Index bin) {
      if (static_cast<ulong>(bin) >= static_cast<ulong>(bins)) return;
      if (local_bins == 0) {
        add_to_total(totals, bin, 1);
      } else if constexpr (P::threads == 1) {
        ++counts[bin];
      } else {
        atomic_inc(&counts[static_cast<int>(bin)]);
      }
    });
  }
  sync_group();
  for (int bin = thread_id(); bin < local_bins; bin += P::threads) {
    if (counts[bin] != 0) add_to_total(totals, bin, counts[bin]);
  }
}

}  // namespace bolt::kernels
