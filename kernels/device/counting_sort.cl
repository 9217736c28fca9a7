// The second half of a sort of bytes: it writes them anew from their counts.

#include "bolt/cl/detail/shared/bounds.h"
#include "kernels/group/scan.cl"
#include "kernels/group/tile.cl"
#include "kernels/thread/radix_order.h"

namespace bolt::kernels {

/// P has a work-item for each value of a byte.
template <class P, class Order, class Counts, class Out>
TILE_KERNEL(P)
refill_bytes(TileGrid grid, int tiles, Order order, Counts counts, Out out) {
  local GroupScan<Index, P::threads> scan;
  local Index ends[P::threads];

  const Index length = counts.load(order.key_of_rank(static_cast<uchar>(thread_id())));
  ends[thread_id()] = exclusive_sum(scan, length).before + length;
  sync_group();
  for (auto number = static_cast<int>(group_id()); number < tiles; number += group_count()) {
    const GridTile<P> whole = tile_of<P>(grid, number);
    const auto rank_at = [&](Index i) {
      return Bisection()(P::threads - 1, [&](int rank) { return ends[rank] <= i; });
    };
    const int first_rank = rank_at(whole.bounds.first);
    if (whole.is_full() && ends[first_rank] >= whole.bounds.first + P::tile) {
      const uchar key = order.key_of_rank(static_cast<uchar>(first_rank));
      for_each_item<false>(out, FullTile<P, false>{whole.bounds.first},
                           [&](auto& held, Index i, int /*k*/) { held.store(i, key); });
      continue;
    }
    int rank = first_rank;
    for (int k = whole.bounds.skipped + thread_id(); k < whole.bounds.end; k += P::threads) {
      while (ends[rank] <= whole.bounds.first + k) ++rank;
      out.store(whole.bounds.first + k, order.key_of_rank(static_cast<uchar>(rank)));
    }
  }
}

}  // namespace bolt::kernels
