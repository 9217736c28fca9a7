// Where the keys of a tile go when it is sorted by one digit.

namespace bolt::kernels {

/// Ranking keeps a warp's items in order by row and then by lane, so that is how they lie in a
/// tile.
template <int Rows>
int position_by_warps(int row) {
  return (warp::id() * Rows + row) * warp::size + warp::lane();
}

/// Loads the first `count` items of a tile.
template <class In, class T, int Rows>
void load_by_warps(In& in, Index first, int count, bool whole, T (&items)[Rows]) {
  const int own = position_by_warps<Rows>(0);
  for_each_row<Rows>(
      whole, [&](int row) { return own + row * warp::size < count; },
      [&](int row) { items[row] = in.load(first + own + row * warp::size); });
}

/// Lives in local memory. Work-item d looks after digit d.
template <class S>
struct TileRanks {
  static constexpr int warps = S::threads / warp::size;

  /// For each warp and bin, first how many keys it has, then where the next one goes.
  uint counters[warps][byte_values];
  uint warp_sums[byte_values / warp::size];

  static bool has_digit() { return S::threads == byte_values || thread_id() < byte_values; }

  void clear() {
#pragma unroll
    for (int d = 0; d < byte_values; d += warp::size) counters[warp::id()][d + warp::lane()] = 0;
  }

  void count(uint bin) { atomic_inc(&counters[warp::id()][bin]); }

  /// How many keys of the tile fall in `bin`.
  uint total(uint bin) const {
    uint sum = 0;
#pragma unroll
    for (int w = 0; w < warps; ++w) sum += counters[w][bin];
    return sum;
  }

  /// Where in the tile this work-item's digit starts. Every work-item calls this.
  uint place_digits(uint bin, uint total) {
    Sum sum;
    const uint through = warp::scan(total, true, sum);
    if (has_digit() && warp::lane() == warp::size - 1) warp_sums[warp::id()] = through;
    sync_group();
    uint start = through - total;
    if (has_digit()) {
#pragma unroll
      for (int w = 0; w + 1 < byte_values / warp::size; ++w)
        start += w < warp::id() ? warp_sums[w] : 0;
      uint next = start;
#pragma unroll
      for (int w = 0; w < warps; ++w) {
        const uint in_warp = counters[w][bin];
        counters[w][bin] = next;
        next += in_warp;
      }
    }
    sync_group();
    return start;
  }

  /// Lanes with the same digit get places in the order of the lanes.
  uint next_place_in_order(uint bin) {
    const uint peers = warp::lanes_with_same(bin);
    uint& counter = counters[warp::id()][bin];
    const uint place = counter + popcount(peers & warp::lower_lanes());
    warp::sync();
    if ((peers & warp::higher_lanes()) == 0) counter = place + 1;
    warp::sync();
    return place;
  }

  /// A third of the instructions, unless many lanes have the same digit.
  uint next_place_in_any_order(uint bin) { return atomic_inc(&counters[warp::id()][bin]); }
};

/// Whether the order of a tile's keys shows in the result. It does not if earlier passes found them
/// all equal, which is so for nearly every tile of the first two passes, and if equal keys have the
/// same bits.
template <class Order, class Key, int N>
bool order_matters(Order order, ulong sorted_bits, Key first, Key last, Key (&keys)[N]) {
  if (((unmasked_rank(order, first) ^ unmasked_rank(order, last)) & sorted_bits) != 0) return true;
  bool has_twin = false;
#pragma unroll
  for (int k = 0; k < N; ++k) has_twin |= order.is_twin(keys[k]);
  return has_twin;
}

}  // namespace bolt::kernels
