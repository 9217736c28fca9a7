// Selection on any device: a scan of the flags, whose output puts each item in its place.

namespace bolt::cl::detail::views {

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

}  // namespace bolt::cl::detail::views

namespace bolt::kernels {

/// Brings the kept or the rejected items of a selection in place back from scratch. Only the device
/// knows how many they are, so a few groups share whatever there is.
template <class S, class In, class Counts, class Out>
TILE_KERNEL(S)
copy_selected(In in, Counts counts, bool are_rejected, Out out) {
  const Index count = counts.load(are_rejected ? 1 : 0);
  const Index to = are_rejected ? counts.load(0) : 0;
  const Index share = (count / (group_count() * S::tile) + 1) * S::tile;
  const Index last = min((group_id() + 1) * share, count);
  for (Index first = group_id() * share; first < last; first += S::tile) {
    typename In::item_type items[S::items];
#pragma unroll
    for (int k = 0; k < S::items; ++k)
      items[k] = in.load(min(first + item_position<S>(k), last - 1));
#pragma unroll
    for (int k = 0; k < S::items; ++k) {
      if (first + item_position<S>(k) < last) out.store(to + first + item_position<S>(k), items[k]);
    }
  }
}

}  // namespace bolt::kernels
