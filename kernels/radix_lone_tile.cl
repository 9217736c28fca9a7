// A radix sort of so few items that one group makes every pass in local memory, in one launch.

namespace bolt::kernels {

template <class S, class Order, class Items>
TILE_KERNEL(S)
sort_lone_tile(int count, Order order, Items range) {
  using T = typename Items::item_type;
  union Shared {
    TileRanks<S> ranks;
    T sorted[S::tile];
  };
  local Shared shared;

  // Padding sorts to the end of the tile, and is not stored.
  T items[S::items];
#pragma unroll
  for (int k = 0; k < S::items; ++k) key_of(items[k]) = order.last_key();
  load_by_warps(range, 0, count, false, items);

  for (uint byte = 0; byte < sizeof(typename Order::key_type); ++byte) {
    auto bin_of = [&](T item) { return bin_of_key(order, key_of(item), byte); };
    sync_group();
    shared.ranks.clear();
    warp::sync();
#pragma unroll
    for (int k = 0; k < S::items; ++k) shared.ranks.count(bin_of(items[k]));
    sync_group();
    const uint own_bin = bin_of_digit(order, thread_id(), byte);
    shared.ranks.place_digits(own_bin, shared.ranks.has_digit() ? shared.ranks.total(own_bin) : 0);

    uint places[S::items];
#pragma unroll
    for (int k = 0; k < S::items; ++k)
      places[k] = shared.ranks.next_place_in_order(bin_of(items[k]));
    sync_group();
#pragma unroll
    for (int k = 0; k < S::items; ++k) shared.sorted[places[k]] = items[k];
    sync_group();
#pragma unroll
    for (int k = 0; k < S::items; ++k) items[k] = shared.sorted[position_by_warps<S::items>(k)];
  }
  for (int i = thread_id(); i < count; i += S::threads) range.store(i, T(shared.sorted[i]));
}

}  // namespace bolt::kernels
