// Selection in a single pass. Each warp packs its part of a tile in local memory, and stores it
// once look-back has told where. By then every earlier tile has been read, so it may run in place.

namespace bolt::kernels {

/// Calls `use(row, item, is kept)` for this lane's item in each of the rows from `first` on.
template <int Rows, class T, class Items, class Test, class Use>
void for_selected_rows(Satisfying<T, Items, Test>& selection, Index first, Use use) {
  typename Items::item_type items[Rows];
  warp::load_rows(selection.items, first, items);
#pragma unroll
  for (int row = 0; row < Rows; ++row)
    use(row, items[row], views::call(selection.test, items[row]));
}

template <int Rows, class T, class Items, class Flags, class Use>
void for_selected_rows(Stenciled<T, Items, Flags>& selection, Index first, Use use) {
  typename Items::item_type items[Rows];
  bool flags[Rows];
  warp::load_rows(selection.flags, first, flags);
  warp::load_rows(selection.items, first, items);
#pragma unroll
  for (int row = 0; row < Rows; ++row) use(row, items[row], flags[row]);
}

/// In place, the item before `first` may already be overwritten, but then only with itself.
template <int Rows, class T, class Items, class Equal, class Use>
void for_selected_rows(RunHeads<T, Items, Equal>& selection, Index first, Use use) {
  typename Items::item_type items[Rows];
  auto above = selection.items.load(max(first - 1, Index{0}));
  warp::load_rows(selection.items, first, items);
  const int lane = warp::lane();
#pragma unroll
  for (int row = 0; row < Rows; ++row) {
    const auto previous =
        warp::from_lane(lane == warp::size - 1 ? above : items[row], (lane - 1) & (warp::size - 1));
    const bool is_first = row == 0 && lane == 0 && first == 0;
    use(row, items[row], is_first || !views::call(selection.equal, previous, items[row]));
    above = items[row];
  }
}

/// A warp's items: the kept ones from the front, and the others, if wanted, from the back.
template <class T, int Length>
struct PackedPart {
  T slots[Length];

  /// Packs the `count` items from `first` on, and returns how many are kept.
  template <bool WithRejected, class Selection>
  int pack(Selection& selection, Index first, int count) {
    int kept = 0;
    auto add = [&](int row, T item, bool is_kept) {
      const uint lanes = warp::ballot(is_kept);
      const int rank = kept + popcount(lanes & warp::lower_lanes());
      const int rejected_rank = row * warp::size + warp::lane() - rank;
      if (is_kept || WithRejected) slots[is_kept ? rank : Length - 1 - rejected_rank] = item;
      kept += popcount(lanes);
    };
    if (count == Length) {
      for_selected_rows<Length / warp::size>(selection, first, add);
      return kept;
    }
    for (int row = 0; row * warp::size < count; ++row) {
      const int i = row * warp::size + warp::lane();
      const Index real = first + min(i, count - 1);
      add(row, selection.items.load(real), i < count && selection.load(real) != 0);
    }
    return kept;
  }

  /// Stores `count` items from one end. Each row of stores stays within one line of memory.
  template <bool FromBack, class Out>
  void store(Out& out, Index to, int count) const {
#pragma unroll 4
    for (int k = warp::lane() - static_cast<int>(to & (warp::size - 1)); k < count;
         k += warp::size) {
      if (k >= 0) out.store(to + k, T(slots[FromBack ? Length - 1 - k : k]));
    }
  }
};

template <class S, class Job>
TILE_KERNEL(S)
select_single_pass(Job job, global ulong* scratch) {
  using T = typename decltype(job.selection.items)::item_type;
  constexpr bool with_rejected = !__is_same(decltype(job.rejected), Nothing);
  constexpr int warps = S::threads / warp::size;
  constexpr int length = S::tile / warps;
  local PackedPart<T, length> parts[warps];
  local Index totals[warps];
  local uint ticket;

  prefetch_likely_tile<S>(job.selection, 0, job.limits.count);
  const Index tile = take_ticket(reinterpret_cast<global uint*>(scratch), ticket);
  const Index first = tile * S::tile + warp::id() * length;
  const int count = available(first, job.limits.count, length);
  auto& part = parts[warp::id()];
  const int kept = part.template pack<with_rejected>(job.selection, first, count);

  if (warp::lane() == 0) totals[warp::id()] = kept;
  sync_group();
  if (warp::id() == 0) {
    Sum sum;
    Constant<Index, Index> zero{0};
    find_warp_prefixes(totals, warps, tile, TileStates<Index>{scratch + 2}, sum, zero);
  }
  sync_group();

  const Index kept_before = totals[warp::id()];
  part.template store<false>(job.kept, kept_before,
                             available(kept_before, job.limits.room.kept, kept));
  if constexpr (with_rejected) {
    const Index before = first - kept_before;
    part.template store<true>(job.rejected, before,
                              available(before, job.limits.room.rejected, count - kept));
  }
  if (tile + 1 == group_count() && thread_id() == S::threads - 1)
    job.store_counts(kept_before + kept);
}

}  // namespace bolt::kernels
