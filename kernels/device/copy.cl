// The map engine: out[i] = in[i].

#include "bolt/cl/detail/shared/serial.h"
#include "kernels/grid/plans.h"
#include "kernels/group/tile.cl"

namespace bolt::kernels {

/// Copies a whole tile item by item. All loads come first, so that they are in flight together.
template <class P, class In, class Out>
void transfer_tile(In& in, Out& out, Index first) {
  typename In::item_type items[P::items];
  load_striped<P>(in, first, items);
  store_striped<P>(out, first, items);
}

template <class P, class In, class T, class Out, class Mask>
void transfer_tile(In& in, Masked<T, Out, Mask>& out, Index first) {
  bool taken[P::items];
  typename In::item_type items[P::items];
  load_striped<P>(out.mask, first, taken);
#pragma unroll
  for (int k = 0; k < P::items; ++k) {
    if (taken[k]) items[k] = in.load(first + striped<P>(k));
  }
#pragma unroll
  for (int k = 0; k < P::items; ++k) {
    if (taken[k]) out.items.store(first + striped<P>(k), items[k]);
  }
}

/// What fills no tile has a work-item for each item, since a loop over it would end last.
template <class P, class In, class Out>
TILE_KERNEL(P)
copy_tiles(Index count, bool aligned, In in, Out out) {
  const Index first = group_id() * P::tile;
  if (first + P::tile > count) {
    const Index tiles = count / P::tile;
    const Index i = tiles * P::tile + (group_id() - tiles) * P::threads + thread_id();
    if (i < count) transfer(in, out, i);
  } else if (aligned) {
    typename In::item_type items[P::items];
    load_tile(in, FullTile<P>{first}, items);
    store_tile(out, FullTile<P>{first}, items);
  } else {
    transfer_tile<P>(in, out, first);
  }
}

/// The `_chunks` kernels give each work-group, of one work-item, a long stretch of memory.
template <class In, class Out>
kernel void copy_chunks(Spans chunks, In in, Out out) {
  copy_serially(in, out, chunks.first(group_id()), chunks.last(group_id()));
}

}  // namespace bolt::kernels
