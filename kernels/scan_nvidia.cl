// The single-pass scan: each item is read once and written once.
//
// A warp holds a contiguous part of the tile as rows of 32 packets. In a tile that is not `Whole`,
// positions past the end repeat the last item and take part in no operation.

namespace bolt::kernels {

/// Scans a warp's rows as if nothing came before them, and returns their total. The first of the
/// `count` items of an exclusive scan is left without a meaning.
template <bool Exclusive, bool Whole, class T, int Rows, int N, class Op>
T scan_rows(T (&items)[Rows][N], int count, Op& op) {
  const int lane = warp::lane();
  T carry = items[0][0];
#pragma unroll
  for (int row = 0; row < Rows; ++row) {
    T(&packet)[N] = items[row];
    const int held = Whole ? N : count - (row * warp::size + lane) * N;
#pragma unroll
    for (int k = 1; k < N; ++k) {
      if (k < held) packet[k] = op(packet[k - 1], packet[k]);
    }
    T through = warp::scan(packet[N - 1], held >= N, op);
    if (row > 0 && held >= N) through = op(carry, through);
    T before = warp::from_below(through, 1);
    if (lane == 0) before = carry;
    carry = warp::from_lane(through, warp::size - 1);

    const bool has_before = row > 0 || lane > 0;
#pragma unroll
    for (int k = 0; k + 1 < N; ++k) {
      if (has_before && k < held) packet[k] = op(before, packet[k]);
    }
    packet[N - 1] = through;
    if constexpr (Exclusive) {
#pragma unroll
      for (int k = N - 1; k > 0; --k) packet[k] = packet[k - 1];
      packet[0] = before;
    }
  }
  return carry;
}

/// Run by the first warp: turns each warp's total into the total of everything before that warp.
/// Only the tile's first `whole_warps` totals are real.
template <int Warps, class T, class Op, class Seed>
void find_warp_prefixes(T (&totals)[Warps], int whole_warps, Index tile, TileStates<T> states,
                        Op& op, Seed& seed) {
  const int lane = warp::lane();
  T through = warp::scan(totals[min(lane, Warps - 1)], lane < whole_warps, op);
  // Only the last tile can be short, and nothing comes after that.
  const bool publishes = lane == Warps - 1 && whole_warps == Warps;

  Running<T> prefix = starting_from<T>(seed);
  if (tile > 0) {
    if (publishes) states.publish(tile, tile_total, through);
    prefix.total = states.total_before(tile, op);
    prefix.started = true;
  }
  if (prefix.started && lane < whole_warps) through = op(prefix.total, through);
  if (publishes) states.publish(tile, total_so_far, through);

  warp::sync();
  if (lane + 1 < Warps) totals[lane + 1] = through;
  if (lane == 0 && prefix.started) totals[0] = prefix.total;
}

template <class S, bool Exclusive, bool Whole, class T, int Warps, class In, class Op, class Seed,
          class Out>
void scan_tile(Index tile, Index first, Index last, bool aligned, T (&totals)[Warps],
               TileStates<T> states, In& in, Op& op, Seed& seed, Out& out) {
  constexpr int row_items = warp::size * S::packet;
  constexpr int warp_items = row_items * S::rows;
  const Index warp_first = first + warp::id() * warp_items;
  const int warp_count = Whole ? warp_items : available(warp_first, last, warp_items);
  const int own = warp::lane() * S::packet;

  T items[S::rows][S::packet];
  if (Whole && aligned) {
#pragma unroll
    for (int row = 0; row < S::rows; ++row)
      load_packet(in, warp_first + own + row * row_items, items[row]);
  } else {
#pragma unroll
    for (int k = 0; k < S::items; ++k) {
      const Index i = warp_first + own + (k / S::packet * row_items + k % S::packet);
      items[k / S::packet][k % S::packet] = in.load(Whole ? i : min(i, last - 1));
    }
  }

  const T warp_total = scan_rows<Exclusive, Whole>(items, warp_count, op);
  if (warp::lane() == 0) totals[warp::id()] = warp_total;
  sync_group();
  if (warp::id() == 0) {
    const int whole_warps = Whole ? Warps : available(first, last, S::tile) / warp_items;
    find_warp_prefixes(totals, whole_warps, tile, states, op, seed);
  }
  sync_group();

  const bool has_prefix = !__is_same(Seed, Nothing) || warp_first > 0;
  const T prefix = totals[warp::id()];
#pragma unroll
  for (int row = 0; row < S::rows; ++row) {
    const int position = own + row * row_items;
    const int held = Whole ? S::packet : available(position, warp_count, S::packet);
#pragma unroll
    for (int k = 0; k < S::packet; ++k) {
      if (Exclusive && position + k == 0) {
        items[row][k] = prefix;
      } else if (has_prefix && k < held) {
        items[row][k] = op(prefix, items[row][k]);
      }
    }
    store_some(out, warp_first + position, held, aligned, items[row]);
  }
}

/// What whole tiles leave over goes in tiles of one row, which keeps the guarded code short.
/// `scratch` is zeroed: a word for the ticket, then the tiles' states.
template <class S, bool Exclusive, class In, class Op, class Seed, class Out>
TILE_KERNEL(S)
scan_single_pass(Index count, bool aligned, In in, Op op, Seed seed, global ulong* scratch,
                 Out out) {
  using T = typename In::item_type;
  local T totals[S::threads / warp::size];
  local uint ticket;

  prefetch_likely_tile<S>(in, 0, count);
  const Index tile = take_ticket(reinterpret_cast<global uint*>(scratch), ticket);
  const TileStates<T> states{scratch + 1};
  const Index whole_tiles = count / S::tile;
  if (tile < whole_tiles) {
    scan_tile<S, Exclusive, true>(tile, tile * S::tile, count, aligned, totals, states, in, op,
                                  seed, out);
  } else {
    using Row = Shape<S::threads, S::packet, 1>;
    const Index first = whole_tiles * S::tile + (tile - whole_tiles) * Row::tile;
    scan_tile<Row, Exclusive, false>(tile, first, count, false, totals, states, in, op, seed, out);
  }
}

}  // namespace bolt::kernels
