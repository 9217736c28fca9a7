// A radix pass with one read and one write of the items (Adinets and Merrill's Onesweep). Tiles
// learn from look-back how many items of each digit come before them.
//
// What a pass costs beyond a copy falls with the tile's length: the look-back, and the ragged ends
// of each digit's run in memory. So a tile fills the registers, and is longer than local memory.

namespace bolt::kernels {

/// N numbers of `Bytes` bytes in few registers. They are set once each, in order.
template <int Bytes, int N>
struct Packed {
  static constexpr int per_word = 4 / Bytes;
  uint words[(N + per_word - 1) / per_word];

  void set(int k, uint number) {
    uint& word = words[k / per_word];
    word = k % per_word == 0 ? number : word + (number << k % per_word * 8 * Bytes);
  }

  uint get(int k, uint zero = 0) const {
    const uint first = k % per_word * Bytes;
    return pick_bytes(words[k / per_word], zero,
                      Bytes == 1 ? 0x4440 + first : 0x4410 + 0x11 * first);
  }
};

/// Lives in local memory. The sorted tile passes through it a stretch at a time: first the keys,
/// then the values.
template <class S, class Key, class Value, class Position>
struct SweepTile {
  static constexpr int most_rows =
      sweep_staging_bytes / S::threads / std::max(sizeof(Key), sizeof(Value));
  static constexpr int rounds = (S::items + most_rows - 1) / most_rows;
  static constexpr int rows = (S::items + rounds - 1) / rounds;
  static constexpr uint room = rows * S::threads;

  union {
    TileRanks<S> ranks;
    Key keys[room];
    Value values[room];
  };
  /// For each bin, from a place in the tile to a position in the output.
  Position to_output[byte_values];
  uint ticket;
  uint keeps_order;
  /// The compiler cannot see through this. So it works a digit or a place out again, where it would
  /// otherwise keep a register for each.
  uint zero;

  /// Moves the items to their places, and calls `use(row, place, item)` for this work-item's share
  /// of the first `count`. Every work-item calls this.
  template <class T, class Use>
  void rearrange(T (&staged)[room], T (&items)[S::items], Packed<2, S::items>& places, int count,
                 Use use) {
    const int t = thread_id();
#pragma unroll
    for (int round = 0; round < rounds; ++round) {
      sync_group();
      const uint fresh_zero = zero;
#pragma unroll
      for (int k = 0; k < S::items; ++k) {
        const uint slot = places.get(k, fresh_zero) - round * room;
        if (rounds == 1 || slot < room) staged[slot] = items[k];
      }
      sync_group();
      const int own = round * room + t;
      for_each_row<rows>(
          count == S::tile, [&](int row) { return own + row * S::threads < count; },
          [&](int row) {
            if (round * rows + row >= S::items) return;
            use(round * rows + row, own + row * S::threads, staged[row * S::threads + t]);
          });
    }
  }
};

/// `starts[pass.row]` tells where each digit's items go, and `starts[pass.next_row]` is set to the
/// same for the items after these. `scratch` has a row for the ticket, then the tiles' states:
/// zeroed, or of the other parity. `Values` may be `Nothing`.
///
/// It is no `TILE_KERNEL`, since a fixed group size makes the driver ignore the limit on registers.
template <class S, class Position, class Order, class Keys, class Values>
kernel void sweep(Sweep pass, Order order, Keys keys_in, Keys keys_out, Values values_in,
                  Values values_out, global uint* scratch, global ulong* starts) {
  constexpr bool has_values = !__is_same(Values, Nothing);
  using Key = typename Keys::item_type;
  using Value = typename std::conditional_t<has_values, Values, Keys>::item_type;
  local SweepTile<S, Key, Value, Position> shared;

  const int t = thread_id();
  prefetch_likely_tile<S>(keys_in, pass.first, pass.last);
  shared.ranks.clear();
  if (t == 0) shared.keeps_order = shared.zero = 0;
  const uint tile = take_ticket(scratch, shared.ticket);
  const Index first = pass.first + static_cast<Index>(tile) * S::tile;
  const int count = available(first, pass.last, S::tile);
  const bool whole = count == S::tile;

  // Padding sorts to the end of the tile, and is not stored.
  Key keys[S::items];
#pragma unroll
  for (int k = 0; k < S::items; ++k) keys[k] = order.last_key();
  load_by_warps(keys_in, first, count, whole, keys);
  if (has_values || !whole ||
      order_matters(order, pass.sorted_bits, keys_in.load(first), keys_in.load(first + S::tile - 1),
                    keys)) {
    shared.keeps_order = true;
  }

  uint byte = pass.byte;
  auto bin_of = [&](Key key) { return bin_of_key(order, key, byte); };
#pragma unroll
  for (int k = 0; k < S::items; ++k) shared.ranks.count(bin_of(keys[k]));
  sync_group();

  // Publishing before ranking lets later tiles look back while this one is still busy.
  const DigitStates states{scratch + byte_values + t, pass.parity};
  const bool has_digit = shared.ranks.has_digit();
  const uint own_bin = bin_of_digit(order, t, byte);
  const uint total = has_digit ? shared.ranks.total(own_bin) : 0;
  if (has_digit) states.publish(tile, tile_total, total);
  // Lanes that crowd on one counter are served one by one.
  if (total > S::tile / 4) shared.keeps_order = true;
  const uint start = shared.ranks.place_digits(own_bin, total);

  byte += shared.zero;
  Packed<2, S::items> places;
  if (has_values || shared.keeps_order) {
#pragma unroll
    for (int k = 0; k < S::items; ++k)
      places.set(k, shared.ranks.next_place_in_order(bin_of(keys[k])));
  } else {
#pragma unroll
    for (int k = 0; k < S::items; ++k)
      places.set(k, shared.ranks.next_place_in_any_order(bin_of(keys[k])));
  }

  if (whole) prefetch_tile<S>(values_in, first);
  if (has_digit) {
    const Index digit_start = starts[pass.row * byte_values + t];
    const uint before = states.count_before(tile);
    states.publish(tile, total_so_far, before + total);
    shared.to_output[own_bin] = digit_start + before - start;
    if (tile + 1 == group_count())
      starts[pass.next_row * byte_values + t] = digit_start + before + total;
  }

  Packed<1, S::items> bins;
  shared.rearrange(shared.keys, keys, places, count, [&](int row, uint place, Key key) {
    keys_out.store(shared.to_output[bin_of(key)] + place, key);
    if constexpr (has_values) bins.set(row, bin_of(key));
  });
  if constexpr (has_values) {
    Value values[S::items];
    load_by_warps(values_in, first, count, whole, values);
    shared.rearrange(shared.values, values, places, count, [&](int row, uint place, Value value) {
      values_out.store(shared.to_output[bins.get(row)] + place, value);
    });
  }
}

}  // namespace bolt::kernels
