// The scans and the reduction by key, which are scans of segments.

#include "kernels/grid/look_back.cl"
#include "kernels/group/segmented_scan.cl"

namespace bolt::kernels {

template <class P, bool Exclusive, class In, class Join, class Init, class Out>
TILE_KERNEL(P)
scan_by_key(TileGrid grid, TileStates states, In in, Join join, Init init, Out out) {
  using T = typename In::item_type;
  using Items = FlaggedValues<P, decltype(T::total), Exclusive>;
  using Partial = typename Items::Partial;
  local TileScan<P, Partial> scan;
  local LookBack<Partial, P::threads> look_back;

  Items items;
  JoinSegments<Partial, decltype(join.op)&> join_partials{join.op};
  const int own = look_back.claim_tile(states, tile_of<P>(grid, group_id()), in);
  const auto earlier = look_back.run(states, own, join_partials, [&](int number, auto publish) {
    items.reduce(scan, in, tile_of<P>(grid, number), join.op, [&](Partial tile) {
      // To tell one run from several is enough, and cannot overflow.
      publish(Partial{tile.total, min(tile.marks, 2 + tile.marks % 2)});
    });
  });
  if (states.only_publishes) return;

  const Optional<T> start = starting_from<T>(init);
  const Optional<Partial> prefix =
      after(Optional<Partial>{{start.value.total, start.value.marks}, start.exists}, earlier,
            join_partials);
  tile_of<P>(grid, own).visit([&](auto tile) {
#pragma unroll
    for (int row = 0; row < decltype(tile)::Policy::rows; ++row) {
      items.scan_vector(row, tile, scan.before(row, tile, prefix, join_partials), join.op,
                        [&](int k, auto exclusive, auto inclusive) {
                          items.values[k] = Exclusive ? exclusive : inclusive;
                        });
    }
    store_tile(out.out, tile, items.values);
  });
}

/// Lives in local memory. A group packs the runs that end in its tile, so that it stores them side
/// by side.
template <class P, class Value>
union RunTile {
  using Items = FlaggedValues<P, Value, false>;
  using Partial = typename Items::Partial;

  TileScan<P, Partial> scan;
  struct {
    alignas(16) alignas(Value) Value totals[P::tile];
    ushort ends[P::tile];
  };

  /// Packs the runs as if nothing came before the tile. `report` gets its segment. Every work-item
  /// calls this.
  template <class In, class Op, class Report>
  void pack(In& in, GridTile<P> whole, Op& op, Report report) {
    Items items;
    items.reduce(scan, in, whole, op, report);
    Optional<Partial> before[P::rows];
#pragma unroll
    for (int row = 0; row < P::rows; ++row) before[row] = scan.before(row);
    sync_group();

    whole.visit([&](auto tile) {
#pragma unroll
      for (int row = 0; row < decltype(tile)::Policy::rows; ++row) {
        int slot = before[row].exists ? (before[row].value.marks + 1) / 2 : 0;
        items.scan_vector(row, tile, before[row], op, [&](int k, Value /*exclusive*/, Value total) {
          if (!items.flags[k]) return;
          totals[slot] = total;
          ends[slot++] = static_cast<ushort>(tile.offset(k));
        });
      }
    });
  }
};

template <class P, class In, class Join, class Init, class Out>
TILE_KERNEL(P)
reduce_by_key(TileGrid grid, TileStates states, In in, Join join, Init /*none*/, Out out) {
  using T = typename In::item_type;
  using Packed = RunTile<P, decltype(T::total)>;
  local Packed packed;
  local LookBack<T, P::threads, typename Packed::Partial> look_back;

  int runs;
  const int own = look_back.claim_tile(states, tile_of<P>(grid, group_id()), in);
  const Optional<T> prefix = look_back.run(states, own, join, [&](int number, auto publish) {
    packed.pack(in, tile_of<P>(grid, number), join.op, [&](auto segment) {
      runs = (segment.marks + 1) / 2;
      publish(segment);
    });
  });
  if (states.only_publishes) return;

  const Index first = tile_of<P>(grid, own).bounds.first;
  const auto runs_before = prefix.exists ? (prefix.value.marks + 1) / 2 : 0;
  if (thread_id() == 0 && runs > 0 && prefix.exists && prefix.value.marks % 2 == 0)
    packed.totals[0] = join.op(prefix.value.total, packed.totals[0]);
  sync_group();
  for_each_by_lines<P>(
      runs_before, runs,
      [&](int run) {
        return accessors::key_of_run(out.keys, first + packed.ends[run], packed.totals[run]);
      },
      [&](int run, const auto& key) {
        out.store_run(first + packed.ends[run], runs_before + run, key, packed.totals[run]);
      });
}

}  // namespace bolt::kernels
