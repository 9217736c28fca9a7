// Merge sort of one tile.

#include "kernels/group/merge.cl"
#include "kernels/thread/sort.cl"

namespace bolt::kernels {

/// Sorts the first `count` items. Every work-item calls this.
template <class P, class T, class Less>
void sort_tile(MergeTile<P, T>& tile, int count, Less& less) {
  const int own = thread_id() * P::items;
  T items[P::items];
#pragma unroll
  for (int k = 0; k < P::items; ++k) items[k] = tile.items[own + k];
  sort_registers(items, count - own, less);
#pragma unroll
  for (int k = 0; k < P::items; ++k) tile.items[own + k] = items[k];
  // The tile may go back to where other work-items read it from.
  sync_group_globally();

  for (int threads = 1; threads * P::items < count; threads *= 2) {
    const int pair_first = (thread_id() & -(2 * threads)) * P::items;
    tile.merge(run_pair(pair_first, threads * P::items, count), thread_id(), less);
  }
}

}  // namespace bolt::kernels
