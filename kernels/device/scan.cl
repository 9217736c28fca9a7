// The scan engine: each item is read once and written once.

#include "bolt/cl/detail/shared/serial.h"
#include "kernels/grid/look_back.cl"
#include "kernels/grid/plans.h"
#include "kernels/group/tile.cl"
#include "kernels/group/tile_scan.cl"

namespace bolt::kernels {

template <class P, bool Exclusive, class In, class Op, class Init, class Out>
TILE_KERNEL(P)
scan_tiles(TileGrid grid, TileStates states, In in, Op op, Init init, Out out) {
  using T = typename In::item_type;
  local TileScan<P, T> scan;
  local LookBack<T, P::threads> look_back;

  T items[P::items];
  const int own = look_back.claim_tile(states, tile_of<P>(grid, group_id()), in);
  Optional<T> prefix = look_back.run(states, own, op, [&](int number, auto publish) {
    const GridTile<P> whole = tile_of<P>(grid, number);
    whole.visit([&](auto tile) {
      load_tile(in, tile, items);
      scan.reduce_vectors(items, tile, op);
    });
    scan.run(whole.vectors(), op, publish);
  });
  if (states.only_publishes) return;

  prefix = after(starting_from<T>(init), prefix, op);
  tile_of<P>(grid, own).visit([&](auto tile) {
    scan.template finish<Exclusive>(items, tile, prefix, op);
    store_tile(out, tile, items);
  });
}

/// `totals` has those of all chunks but the last.
template <bool Exclusive, class In, class Op, class Init, class Aggregates, class Out>
kernel void scan_chunks(Spans chunks, In in, Op op, Init init, Aggregates totals, Out out) {
  using T = typename In::item_type;
  Optional<T> carry = starting_from<T>(init);
  for (Index chunk = 0; chunk < group_id(); ++chunk) carry.append(totals.load(chunk), op);

  const Index last = chunks.last(group_id());
  if (carry.exists) {
    scan_serially<Exclusive>(carry.value, in, op, out, chunks.first(group_id()), last);
  } else {
    start_scan_serially(in, op, out, last);
  }
}

}  // namespace bolt::kernels
