// Ends a radix sort that went by the keys' upper bytes alone: only short runs are still out of
// order. One launch sorts each tile, and a second the windows of a tile's length where two tiles
// meet.

namespace bolt::kernels {

template <class Order>
struct ByRank {
  Order order;
  template <class T>
  bool operator()(T a, T b) const {
    return order.rank(key_of(a)) < order.rank(key_of(b));
  }
};

/// Odd-even transposition, which is stable and needs as many rounds as the longest run has items.
/// Returns false if it gave up. Every work-item calls this.
template <class S, class T, class Less>
bool settle(MergeTile<S, T>& tile, int count, Less& less, int& last_busy_round) {
  constexpr int most_rounds = 16;
  if (thread_id() == 0) last_busy_round = -1;
  sync_group();
  for (int round = 0; round < most_rounds; round += 2) {
    bool swapped = false;
    for (int parity = 0; parity < 2; ++parity) {
#pragma unroll
      for (int k = 0; k < (S::items + 1) / 2; ++k) {
        const int i = 2 * (k * S::threads + thread_id()) + parity;
        if (i + 1 >= count) continue;
        const T left = tile.items[i];
        const T right = tile.items[i + 1];
        if (!less(right, left)) continue;
        tile.items[i] = right;
        tile.items[i + 1] = left;
        swapped = true;
      }
      if (parity == 1 && swapped) last_busy_round = round;
      sync_group();
    }
    if (last_busy_round < round) return true;
  }
  return false;
}

template <class S, class T, class Items, class Less>
void settle_stretch(MergeTile<S, T>& tile, int& shared, Items& in, Items& out, Index first,
                    int count, Less& less) {
  tile.load(count, [&](int i) { return in.load(first + i); });
  if (!settle(tile, count, less, shared)) sort_tile(tile, count, less);
  tile.store(out, first, count);
}

/// `in` may be `out`.
template <class S, class Order, class Items>
TILE_KERNEL(S)
settle_tiles(Index total, Order order, Items in, Items out, global uint* unsettled) {
  local MergeTile<S, typename Items::item_type> tile;
  local int shared;
  ByRank<Order> less{order};
  const Index first = group_id() * S::tile;
  if (get_global_id(0) == 0) *unsettled = 0;
  settle_stretch(tile, shared, in, out, first, available(first, total, S::tile), less);
}

/// Sets `unsettled` if a run that is out of order reaches out of its window.
template <class S, class Order, class Items>
TILE_KERNEL(S)
settle_seams(Index total, ulong sorted_bits, Order order, Items items, global uint* unsettled) {
  local MergeTile<S, typename Items::item_type> tile;
  local int shared;
  ByRank<Order> less{order};
  const Index seam = (group_id() + 1) * S::tile;
  const auto rank_at = [&](Index i) {
    auto item = items.load(i);
    return order.rank(key_of(item));
  };
  const auto at_seam = rank_at(seam);
  if (rank_at(seam - 1) <= at_seam) return;

  const Index first = seam - S::tile / 2;
  const int count = available(first, total, S::tile);
  const auto is_in_run = [&](Index i) { return ((rank_at(i) ^ at_seam) & sorted_bits) == 0; };
  if (thread_id() == 0 &&
      (is_in_run(first) || (count == S::tile && is_in_run(first + count - 1)))) {
    atomic_or(unsettled, 1U);
  }
  settle_stretch(tile, shared, items, items, first, count, less);
}

}  // namespace bolt::kernels
