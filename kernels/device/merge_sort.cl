// The first step of merge sort: each group makes one sorted run. Merges do the rest.

#include "kernels/grid/plans.h"
#include "kernels/group/merge_sort.cl"
#include "kernels/group/tile.cl"

namespace bolt::kernels {

/// `in` may be `out`.
template <class P, class Items, class Less>
TILE_KERNEL(P)
sort_tiles(Spans runs, Items in, Items out, Less less) {
  local MergeTile<P, typename Items::item_type> tile;

  const Index first = runs.first(group_id());
  const int count = static_cast<int>(runs.last(group_id()) - first);
  tile.load(count, [&](int i) { return in.load(first + i); });
  sort_tile(tile, count, less);
  tile.store(out, first, count);
}

template <class Items, class Less>
kernel void sort_chunks(Spans chunks, Items in, Items out, Items spare, Less less) {
  sort_serially(in, out, spare, chunks.first(group_id()), chunks.last(group_id()), less);
}

}  // namespace bolt::kernels
