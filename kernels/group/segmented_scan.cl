// A work-item's share of a scan by key. Its segments of one item become a value and a flag each,
// which halves the registers. Only the partials of whole vectors are segments again.

#include "bolt/cl/detail/shared/segments.h"
#include "kernels/group/tile_scan.cl"

namespace bolt::kernels {

/// Where the range goes on, `RunEnds` sees a last position that lets its test fold away. Code with
/// no branches then computes each key once.
template <class P, class T, class Keys, class Equal>
struct HeldMember<P, RunEnds<T, Keys, Equal, Index>, 2, Index> {
  struct Last : Untouched<Index> {
    static constexpr bool has_arrays = true;
    Index seen_from(Index last, Cursor at) { return at.is_followed ? at.position + 1 : last; }
  };
  Last held;
};

/// The flags mark the heads of runs if `FlagsHeads`, and else their tails.
template <class P, class Value, bool FlagsHeads>
struct FlaggedValues {
  /// Within a tile, narrow marks count the runs.
  using Partial = Segment<Value, uint>;

  Value values[P::items];
  ItemFlags<P> flags;

  /// Loads a tile and scans its partials, whose aggregate goes to `report`. Every work-item calls
  /// this.
  template <class In, class Op, class Report>
  void reduce(TileScan<P, Partial>& scan, In& in, GridTile<P> whole, Op& op, Report report) {
    flags.clear();
    whole.visit([&](auto tile) {
      for_each_item_by_halves(in, tile, [&](auto& held, Index i, int k) {
        const auto segment = held.load(i);
        values[k] = segment.total;
        flags.set(k, segment.marks != 0);
      });
#pragma unroll
      for (int row = 0; row < decltype(tile)::Policy::rows; ++row)
        scan.partial(row) = reduce_vector(row, tile, op);
    });
    JoinSegments<Partial, Op&> join{op};
    scan.run(whole.vectors(), join, report);
  }

  /// Calls `use(k, exclusive, inclusive)` for the items of a row. `before` is the segment of all
  /// that comes before them.
  template <class Tile, class Op, class Use>
  void scan_vector(int row, Tile tile, Optional<Partial> before, Op& op, Use use) {
    Optional<Value> run{before.value.total, before.exists && before.value.marks % 2 == 0};
#pragma unroll
    for (int i = 0; i < P::vector_width; ++i) {
      const int k = row * P::vector_width + i;
      const Value exclusive = run.value;
      if (FlagsHeads && flags[k]) run.exists = false;
      if (tile.has(k)) run.append(values[k], op);
      use(k, exclusive, run.value);
      if (!FlagsHeads && flags[k]) run.exists = false;
    }
  }

 private:
  template <class Tile, class Op>
  Partial reduce_vector(int row, Tile tile, Op& op) {
    const int first = row * P::vector_width;
    Value total = values[first];
    bool has_ended = flags[first];
#pragma unroll
    for (int i = 1; i < P::vector_width; ++i) {
      const int k = first + i;
      if (!tile.has(k)) continue;
      const bool restarts = (FlagsHeads ? flags[k] : has_ended) || tile.starts_with(k);
      total = restarts ? Value(values[k]) : op(total, values[k]);
      has_ended = flags[k];
    }
    return {total, 2U * flags.count_in(row) - (!FlagsHeads && has_ended)};
  }
};

}  // namespace bolt::kernels
