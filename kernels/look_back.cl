// Single-pass scans: a tile publishes its own total, then adds up those before it until it meets
// one that has published the total of everything so far (Merrill and Garland's decoupled
// look-back).

namespace bolt::kernels {

/// Numbers tiles in the order in which their groups start. A tile then waits only for groups that
/// are already running, which group ids do not promise. Every work-item calls this. The last
/// ticket sets the counter back to zero.
inline uint take_ticket(global uint* counter, uint& shared) {
  if (thread_id() == 0) {
    shared = atomic_inc(counter);
    if (shared + 1 == group_count()) relaxed::store(counter, 0U);
  }
  sync_group();
  return shared;
}

constexpr uint unpublished = 0;
constexpr uint tile_total = 1;
constexpr uint total_so_far = 2;

/// One state for each tile, zeroed before the launch. Each 32 bits of a total share a word with the
/// status, so totals of any size need no fence: a state counts once all its words agree.
template <class T>
struct TileStates {
  static constexpr int words = warp::WordsOf<T>::count;

  global ulong* states;

  void publish(Index tile, uint status, T total) const {
    const warp::WordsOf<T> split = warp::words_of(total);
#pragma unroll
    for (int w = 0; w < words; ++w) {
      relaxed::store(states + tile * words + w, static_cast<ulong>(status) << 32 | split.words[w]);
    }
  }

  uint read(Index tile, T& total) const {
    ulong state[words];
#pragma unroll
    for (int w = 0; w < words; w += 2 - words % 2) {
      if constexpr (words % 2 == 0) {
        relaxed::load(states + tile * words + w, state[w], state[w + 1]);
      } else {
        state[w] = relaxed::load(states + tile * words + w);
      }
    }
    warp::WordsOf<T> split;
    uint status = static_cast<uint>(state[0] >> 32);
#pragma unroll
    for (int w = 0; w < words; ++w) {
      split.words[w] = static_cast<uint>(state[w]);
      if (state[w] >> 32 != status) status = unpublished;
    }
    total = split.item;
    return status;
  }

  /// The total of all tiles before `tile`, which is above 0. One whole warp calls this.
  template <class Op>
  T total_before(Index tile, Op& op) const {
    // The tiles just before are seldom ready at once, and polling would slow their stores.
    asm volatile("nanosleep.u32 1250;");
    // Higher lanes hold earlier tiles.
    auto reversed = [&](T later, T earlier) { return op(earlier, later); };
    Running<T> running;
    running.started = false;
    for (Index nearest = tile - 1;; nearest -= warp::size) {
      const Index own = max(nearest - warp::lane(), Index{0});
      T total;
      uint status = read(own, total);
      while (warp::ballot(status == unpublished) != 0) {
        asm volatile("nanosleep.u32 100;");
        if (status == unpublished) status = read(own, total);
      }
      const uint complete = warp::ballot(status == total_so_far);
      const int last_lane =
          min(static_cast<int>(popcount((complete - 1) & ~complete)), warp::size - 1);
      total = warp::scan(total, warp::lane() <= last_lane, reversed);
      running.add(warp::from_lane(total, last_lane), reversed);
      if (complete != 0) return running.total;
    }
  }

  /// Publishes a tile's own count, and gives the sum of those before. One whole warp calls this.
  T sum_before(Index tile, T own) const {
    Sum sum;
    T before = 0;
    if (tile > 0) {
      if (warp::lane() == 0) publish(tile, tile_total, own);
      before = total_before(tile, sum);
    }
    if (warp::lane() == 0) publish(tile, total_so_far, before + own);
    return before;
  }
};

/// The same for a radix pass: a count for each tile and digit, with the status in the top bits.
/// Launches alternate in `parity`, so that one takes the states of the last for unpublished.
struct DigitStates {
  static constexpr int count_bits = 29;

  /// The state of tile 0 for this work-item's digit.
  global uint* states;
  uint parity;

  uint tag(uint status) const { return (2 * status + parity) << count_bits; }

  void publish(uint tile, uint status, uint count) const {
    relaxed::store(states + tile * byte_values, tag(status) | count);
  }

  /// Reading several states at once shortens the walk, but slowed the whole pass on an H100.
  uint count_before(uint tile) const {
    constexpr uint count_mask = (1U << count_bits) - 1;
    uint count = 0;
    while (tile > 0) {
      const uint state = relaxed::load(states + (tile - 1) * byte_values);
      if ((state & ~count_mask) == tag(total_so_far)) return count + (state & count_mask);
      if ((state & ~count_mask) == tag(tile_total)) {
        count += state & count_mask;
        --tile;
      }
    }
    return count;
  }
};

}  // namespace bolt::kernels
