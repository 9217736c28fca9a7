// Scanning a tile whose vectors are striped over the group. Only one partial result for each vector
// goes through local memory, so the items stay in registers.

#include "kernels/group/scan.cl"
#include "kernels/group/tile.cl"

namespace bolt::kernels {

/// Lives in local memory. P has an odd number of rows, which spreads the raking over the banks.
/// Every work-item calls `run`.
template <class P, class T>
struct TileScan {
  /// Aligned, so that a wide partial moves in one access.
  alignas(16) alignas(T) T partials[P::rows * P::threads];
  GroupScan<T, P::threads> group;

  T& partial(int row) { return partials[striped<P>(row)]; }

  /// Scans the first `count` partials. `report` gets their aggregate as soon as it is known.
  template <class Op, class Report>
  void run(int count, Op& op, Report report) {
    T* raked = partials + thread_id() * P::rows;
    const int own_count = count - thread_id() * P::rows;
    sync_group();
    T own = raked[0];
    for_nearly_all<P::rows>(1, own_count, [&](int i) { own = op(own, raked[i]); });
    const Scanned<T> scanned = group.run(own, (count + P::rows - 1) / P::rows, op);
    report(scanned.aggregate);
    Optional<T> running{scanned.before, thread_id() > 0};
    for_nearly_all<P::rows>(0, own_count, [&](int i) {
      running.append(raked[i], op);
      raked[i] = running.value;
    });
    sync_group();
  }

  /// After `run`: the aggregate of the vectors before this work-item's in `row`.
  Optional<T> before(int row) const {
    return {partials[row == 0 ? max(thread_id() - 1, 0) : striped<P>(row) - 1],
            row > 0 || thread_id() > 0};
  }

  /// The same after the tile's `prefix`.
  template <class Tile, class Op>
  Optional<T> before(int row, Tile tile, Optional<T> prefix, Op& op) const {
    if (tile.has(row * P::vector_width)) return after(prefix, before(row), op);
    return prefix;
  }

  /// Before `run`: makes the partials of the items.
  template <class Tile, class Op>
  void reduce_vectors(T (&items)[P::items], Tile tile, Op& op) {
#pragma unroll
    for (int row = 0; row < Tile::Policy::rows; ++row) {
      T aggregate = items[row * P::vector_width];
#pragma unroll
      for (int i = 1; i < P::vector_width; ++i) {
        const int k = row * P::vector_width + i;
        if (tile.starts_with(k)) {
          aggregate = items[k];
        } else if (tile.has(k)) {
          aggregate = op(aggregate, items[k]);
        }
      }
      partial(row) = aggregate;
    }
  }

  /// After `run`: scans the items, after a `prefix` that an exclusive scan must have.
  template <bool Exclusive, class Tile, class Op>
  void finish(T (&items)[P::items], Tile tile, Optional<T> prefix, Op& op) const {
#pragma unroll
    for (int row = 0; row < Tile::Policy::rows; ++row) {
      Optional<T> running = before(row, tile, prefix, op);
#pragma unroll
      for (int i = 0; i + 1 < P::vector_width; ++i) {
        const int k = row * P::vector_width + i;
        const T item = items[k];
        if constexpr (Exclusive) items[k] = running.value;
        if (tile.has(k)) running.append(item, op);
        if constexpr (!Exclusive) items[k] = running.value;
      }
      // The partial has the last item, which so needs no register meanwhile.
      const int last = (row + 1) * P::vector_width - 1;
      if (!Exclusive && tile.has(last))
        running = after(prefix, {partials[striped<P>(row)], true}, op);
      items[last] = running.value;
    }
  }
};

}  // namespace bolt::kernels
