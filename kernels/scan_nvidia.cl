// The single-pass scan: each item is read once and written once.

namespace bolt::kernels {

/// Scans a warp's part of a tile. Lives in local memory. Outputs that allow a cheaper scan
/// specialise it.
template <class S, class Out>
struct PartScanner {
  /// `prefix_for(total)` takes the part's total and gives that of everything before it.
  template <bool Exclusive, class Rows, bool Whole, class In, class Op, class Prefix>
  void scan(WarpPart<Rows, Whole> part, In& in, Op& op, Out& out, Prefix prefix_for) {
    typename In::item_type items[Rows::rows][Rows::packet];
    part.load(in, items);
    const auto prefix = prefix_for(part.template scan<Exclusive>(items, NoHeads(), op));
    part.template store<Exclusive>(out, items, prefix.total, op,
                                   [&](int) { return prefix.started; });
  }
};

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

/// What whole tiles leave over goes in tiles of one row, which keeps the guarded code short.
/// `scratch` is zeroed: two words for the ticket, then the tiles' states.
template <class S, bool Exclusive, class In, class Op, class Seed, class Out>
TILE_KERNEL(S)
scan_single_pass(Index count, bool aligned, In in, Op op, Seed seed, global ulong* scratch,
                 Out out) {
  using T = typename In::item_type;
  constexpr int warps = S::threads / warp::size;
  local PartScanner<S, Out> scanner;
  local T totals[warps];
  local uint ticket;

  prefetch_likely_tile<S>(in, 0, count);
  const Index tile = take_ticket(reinterpret_cast<global uint*>(scratch), ticket);

  auto scan_tile = [&](auto part, int whole_warps) {
    part.first += warp::id() * part.length;
    scanner.template scan<Exclusive>(part, in, op, out, [&](T total) {
      if (warp::lane() == 0) totals[warp::id()] = total;
      sync_group();
      if (warp::id() == 0)
        find_warp_prefixes(totals, whole_warps, tile, TileStates<T>{scratch + 2}, op, seed);
      sync_group();
      return Running<T>{totals[warp::id()], !__is_same(Seed, Nothing) || part.first > 0};
    });
  };

  const Index whole_tiles = count / S::tile;
  if (tile < whole_tiles) {
    scan_tile(WarpPart<S, true>{tile * S::tile, count, aligned}, warps);
  } else {
    using Row = Shape<S::threads, S::packet, 1>;
    const Index first = whole_tiles * S::tile + (tile - whole_tiles) * Row::tile;
    scan_tile(WarpPart<Row, false>{first, count, aligned},
              available(first, count, Row::tile) / (Row::tile / warps));
  }
}

}  // namespace bolt::kernels
