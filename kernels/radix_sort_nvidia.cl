// Radix sort with one read and one write of the items for each byte of the key (Adinets and
// Merrill's Onesweep). One kernel counts every byte's digits up front; in each pass, tiles learn
// from look-back how many items of each digit come before them.

namespace bolt::kernels {

constexpr int byte_values = DigitStates::digits;

template <class Order, class Key>
uint byte_of(Order order, Key key, uint shift) {
  return digit_of<8>(order, key, shift);
}

/// The same order in half the instructions. `key * direction + 0` turns -0 into +0 and, as CUDA's
/// programming guide promises of single precision, every NaN into 0x7fffffff.
inline uint byte_of(FloatOrder<uint> order, uint key, uint shift) {
  constexpr uint one = 0x3f800000;
  uint bits;
  asm("fma.rn.f32 %0, %1, %2, 0f00000000;" : "=r"(bits) : "r"(key), "r"(one | order.flip));
  const uint rank =
      bits ^ (static_cast<uint>(static_cast<int>(bits) >> 31) | FloatOrder<uint>::sign);
  return rank >> shift & (byte_values - 1);
}

/// Adds to `counts`, which is zeroed and has a row of 256 for each byte.
template <class S, class Order, class Keys>
TILE_KERNEL(S)
count_bytes(Index count, bool aligned, Order order, Keys keys, global ulong* counts) {
  using Key = typename Keys::item_type;
  constexpr int bytes = sizeof(Key);
  local uint counters[bytes * byte_values];

  for (int i = thread_id(); i < bytes * byte_values; i += S::threads) counters[i] = 0;
  sync_group();
  for (Index first = group_id() * S::tile; first < count; first += group_count() * S::tile) {
    visit_tile<S>(keys, first, count, aligned, [&](Key key) {
#pragma unroll
      for (int byte = 0; byte < bytes; ++byte) {
        atomic_inc(&counters[byte * byte_values + byte_of(order, key, 8 * byte)]);
      }
    });
  }
  sync_group();
  for (int i = thread_id(); i < bytes * byte_values; i += S::threads) {
    if (counters[i] != 0) relaxed::add(counts + i, counters[i]);
  }
}

/// A group for each row turns its counts into where each digit's items start.
template <class S>
TILE_KERNEL(S)
sum_byte_counts(global ulong* counts) {
  local GroupScan<ulong, S::threads> group;
  counts[get_global_id(0)] = sum_before(group, counts[get_global_id(0)]);
}

/// Sorts one tile by a byte. Lives in local memory. Work-item d looks after digit d.
template <class S, class T>
struct SweepTile {
  static_assert(S::threads == byte_values);
  static constexpr int warps = S::threads / warp::size;

  T sorted[S::tile];
  /// For each warp and digit, first how many items it has, then where the next one goes.
  uint counters[warps][byte_values];
  uint warp_sums[warps];
  Index to_output[byte_values];
  uint ticket;

  void clear() {
#pragma unroll
    for (int w = 0; w < warps; ++w) counters[w][thread_id()] = 0;
  }

  /// How many items of the tile have this work-item's digit.
  template <class Digit>
  uint count(T (&items)[S::items], Digit digit) {
#pragma unroll
    for (int k = 0; k < S::items; ++k) atomic_inc(&counters[warp::id()][digit(items[k])]);
    sync_group();
    uint total = 0;
#pragma unroll
    for (int w = 0; w < warps; ++w) total += counters[w][thread_id()];
    return total;
  }

  /// Where in the tile this work-item's digit starts.
  uint place_digits(uint total) {
    Sum sum;
    const uint through = warp::scan(total, true, sum);
    if (warp::lane() == warp::size - 1) warp_sums[warp::id()] = through;
    sync_group();
    uint start = through - total;
#pragma unroll
    for (int w = 0; w + 1 < warps; ++w) start += w < warp::id() ? warp_sums[w] : 0;
    uint next = start;
#pragma unroll
    for (int w = 0; w < warps; ++w) {
      const uint in_warp = counters[w][thread_id()];
      counters[w][thread_id()] = next;
      next += in_warp;
    }
    sync_group();
    return start;
  }

  /// Stable, because a warp's items are in order by row and then by lane.
  template <class Digit>
  void place_items(T (&items)[S::items], Digit digit) {
    const uint lower_lanes = (1U << warp::lane()) - 1;
#pragma unroll
    for (int k = 0; k < S::items; ++k) {
      const uint own_digit = digit(items[k]);
      const uint peers = warp::lanes_with_same(own_digit);
      uint& counter = counters[warp::id()][own_digit];
      const uint place = counter + popcount(peers & lower_lanes);
      warp::sync();
      if (peers >> warp::lane() == 1) counter = place + 1;
      warp::sync();
      sorted[place] = items[k];
    }
  }
};

/// Moves the items from `first` to `last`, which are at most 2^28. `starts[row]` tells where
/// each digit's items go, and `starts[next_row]` is set to the same for the items from `last` on.
/// `scratch` has a row for the ticket, then the tiles' states: zeroed, or of the other `parity`.
template <class S, class Order, class Items>
TILE_KERNEL(S)
sweep(Index first, Index last, uint shift, Order order, Items in, Items out, global uint* scratch,
      uint parity, global ulong* starts, uint row, uint next_row) {
  using T = typename Items::item_type;
  local SweepTile<S, T> shared;

  const int t = thread_id();
  auto digit = [&](T item) { return byte_of(order, key_of(item), shift); };
  prefetch_likely_tile<S>(in, first, last);
  shared.clear();
  const uint tile = take_ticket(scratch, shared.ticket);
  const Index tile_first = first + static_cast<Index>(tile) * S::tile;
  const int count = available(tile_first, last, S::tile);

  T items[S::items];
  const int own = warp::id() * warp::size * S::items + warp::lane();
  if (count == S::tile) {
#pragma unroll
    for (int k = 0; k < S::items; ++k) items[k] = in.load(tile_first + own + k * warp::size);
  } else {
    // Padding sorts to the end of the tile, and is not stored.
#pragma unroll
    for (int k = 0; k < S::items; ++k) {
      items[k] = in.load(tile_first + min(own + k * warp::size, count - 1));
      if (own + k * warp::size >= count) key_of(items[k]) = order.last_key();
    }
  }

  // Publishing before ranking lets later tiles look back while this one is still busy.
  const DigitStates states{scratch + byte_values + t, parity};
  const uint total = shared.count(items, digit);
  states.publish(tile, tile_total, total);
  const uint start = shared.place_digits(total);
  shared.place_items(items, digit);

  const uint before = states.count_before(tile);
  states.publish(tile, total_so_far, before + total);
  const Index output = starts[row * byte_values + t] + before;
  shared.to_output[t] = output - start;
  if (tile + 1 == group_count()) starts[next_row * byte_values + t] = output + total;
  sync_group();

  auto store = [&](int i) {
    const T item = shared.sorted[i];
    out.store(shared.to_output[digit(item)] + i, item);
  };
  if (count == S::tile) {
#pragma unroll
    for (int k = 0; k < S::items; ++k) store(k * S::threads + t);
  } else {
    for (int i = t; i < count; i += S::threads) store(i);
  }
}

}  // namespace bolt::kernels
