// The select engine. A group packs its tile in local memory, and stores it once look-back has told
// where. Items too large for that take a scan of the flags, whose output puts each in its place.

#include "bolt/cl/detail/shared/selection.h"
#include "bolt/cl/detail/shared/serial.h"
#include "kernels/grid/look_back.cl"
#include "kernels/group/tile.cl"
#include "kernels/group/tile_scan.cl"

namespace bolt::cl::detail::accessors {

/// `Rejected` may be `Nothing`. `counts` gets how many items are kept, and how many not.
template <class Selection, class Kept, class Rejected, class Counts, class Limits>
struct [[bolt::spread]] Compacting {
  Selection selection;
  Kept kept;
  Rejected rejected;
  Counts counts;
  Limits limits;

  /// Also false below zero, to which a predicate that changes its mind could lead.
  static bool fits(Index place, Index room) { return place >= 0 && place < room; }

  void store(Index i, Index kept_through) {
    if (selection.load(i) != 0) {
      if (fits(kept_through - 1, limits.room.kept))
        kept.store(kept_through - 1, selection.items.load(i));
    } else if constexpr (!__is_same(Rejected, Nothing)) {
      if (fits(i - kept_through, limits.room.rejected))
        rejected.store(i - kept_through, selection.items.load(i));
    }
    if (i + 1 == limits.count) store_counts(kept_through);
  }

  void store_counts(Index kept_in_all) {
    counts.store(0, kept_in_all);
    counts.store(1, limits.count - kept_in_all);
  }
};

}  // namespace bolt::cl::detail::accessors

namespace bolt::kernels {

/// Lives in local memory. The kept items are packed from the front, and the others, if wanted, from
/// the back.
template <class P, class T>
union SelectTile {
  TileScan<P, int> scan;
  alignas(16) alignas(T) T items[P::tile];

  /// Returns how many are kept. Every work-item calls this.
  template <bool WithRejected, class Selection>
  int pack(Selection& selection, GridTile<P> whole) {
    T own[P::items];
    ItemFlags<P> kept;
    kept.clear();
    whole.visit([&](auto tile) {
      for_each_item<true>(selection, tile, [&](auto& held, Index i, int k) {
        own[k] = held.items.load(i);
        kept.set(k, held.load(i) != 0);
      });
    });

#pragma unroll
    for (int row = 0; row < P::rows; ++row) scan.partial(row) = kept.count_in(row);
    Sum sum;
    int count;
    scan.run(P::rows * P::threads, sum, [&](int aggregate) { count = aggregate; });
    int slots[P::rows];
#pragma unroll
    for (int row = 0; row < P::rows; ++row)
      slots[row] = scan.before(row).exists ? scan.before(row).value : 0;
    sync_group();

    const PartialTile<P> tile{0, whole.bounds.skipped, whole.bounds.end};
#pragma unroll
    for (int k = 0; k < P::items; ++k) {
      int& slot = slots[k / P::vector_width];
      if (kept[k]) {
        items[slot++] = own[k];
      } else if (WithRejected && tile.has(k)) {
        items[P::tile - 1 - (tile.offset(k) - tile.skipped - slot)] = own[k];
      }
    }
    return count;
  }

  template <bool FromBack, class Out>
  void store(Out& out, Index to, int count) const {
    for_each_by_lines<P>(
        to, count, [&](int k) { out.store(to + k, T(items[FromBack ? P::tile - 1 - k : k])); });
  }
};

/// With tickets every earlier tile has been read before one is stored, so it may run in place.
template <class P, class Job>
TILE_KERNEL(P)
select_tiles(TileGrid grid, TileStates states, Job job) {
  using T = typename decltype(job.selection.items)::item_type;
  constexpr bool with_rejected = !__is_same(decltype(job.rejected), Nothing);
  local SelectTile<P, T> packed;
  local LookBack<Index, P::threads, ushort> look_back;

  const int own = look_back.claim_tile(states, tile_of<P>(grid, group_id()), job.selection);
  const auto [kept_before, kept] = look_back.sum(states, own, [&](int number, auto publish) {
    // Not before the items are packed: in place, a later tile may then overwrite them.
    publish(packed.template pack<with_rejected>(job.selection, tile_of<P>(grid, number)));
  });

  packed.template store<false>(job.kept, kept_before,
                               num_valid(kept_before, job.limits.room.kept, kept));
  if constexpr (with_rejected) {
    const TileBounds tile = tile_of<P>(grid, own).bounds;
    const Index before = tile.first + tile.skipped - kept_before;
    packed.template store<true>(
        job.rejected, before,
        num_valid(before, job.limits.room.rejected, tile.end - tile.skipped - kept));
  }
  if (own + 1 == group_count() && thread_id() == 0) job.store_counts(kept_before + kept);
}

/// Brings the kept or the rejected items of a selection in place back from scratch. Only the device
/// knows how many they are, so a few groups share whatever there is.
template <class P, class In, class Counts, class Out, class Result>
TILE_KERNEL(P)
copy_selected(In in, Counts counts, bool are_rejected, Out out, Result result) {
  if (get_global_id(0) == 0) copy_serially(counts, result, 0, 2);
  const Index count = counts.load(are_rejected ? 1 : 0);
  const Index to = are_rejected ? counts.load(0) : 0;
  const Index share = (count / (group_count() * P::tile) + 1) * P::tile;
  const Index last = min((group_id() + 1) * share, count);
  for (Index first = group_id() * share; first < last; first += P::tile) {
    typename In::item_type items[P::items];
#pragma unroll
    for (int k = 0; k < P::items; ++k) items[k] = in.load(min(first + striped<P>(k), last - 1));
#pragma unroll
    for (int k = 0; k < P::items; ++k) {
      if (first + striped<P>(k) < last) out.store(to + first + striped<P>(k), items[k]);
    }
  }
}

}  // namespace bolt::kernels
