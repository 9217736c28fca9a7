// The merge engine. `find_splits` cuts the merges of a plan into parts, `check_splits` makes sure
// that they fit together, and a group merges each part.
//
// A comparator that is no strict weak order can give parts that overlap. Then the runs are joined
// unmerged, so that no item is lost.

#include "kernels/grid/plans.h"
#include "kernels/group/merge.cl"
#include "kernels/group/tile.cl"

namespace bolt::kernels {

template <class Plan>
struct [[bolt::spread]] Splits {
  Plan plan;
  /// Whether the parts overlap; then for each, how many outputs of its pair before it come from
  /// `a`.
  global Index* words;

  MergeRanges<Index> part(Index k, bool merged) const {
    const MergeRanges<Index> pair = plan.pair_of(k);
    const Index from = plan.first(k) - pair.a;
    const Index to = plan.last(k) - pair.a;
    const Index a_count = pair.a_end - pair.a;
    if (!merged) return pair.part(from, min(from, a_count), to, min(to, a_count));
    return pair.part(from, words[k + 1], to, to == pair.size() ? a_count : words[k + 2]);
  }

  MergeRanges<Index> safe_part(Index k) const { return part(k, words[0] == 0); }
};

/// Each probe of a search is a trip to a new place in memory, and those trips bound this kernel. So
/// only a group's outermost searches start from nothing; the others first close in on the line
/// between.
template <class Plan, class A, class B, class Less>
kernel void find_splits(Splits<Plan> splits, A a, B b, Less less) {
  local Index outermost[2];

  const Index first = group_id() * static_cast<Index>(get_local_size(0));
  const int last = num_valid(first, splits.plan.size(), get_local_size(0)) - 1;
  const int t = thread_id();
  const Index k = first + min(t, last);
  const MergeRanges<Index> pair = splits.plan.pair_of(k);
  auto b_first = [&](Index j, Index i) { return less(b.load(j), a.load(i)); };
  MergePath<Index, decltype(b_first)> path{pair, splits.plan.first(k) - pair.a, b_first};
  if (t == 0 || t == last) outermost[t > 0] = path.bisect();
  sync_group();

  if (t > last) return;
  const Index guess = t == 0 ? 0 : outermost[0] + (outermost[1] - outermost[0]) * t / last;
  for (Index radius = 64; path.high - path.low > 2 * radius; radius *= 4) {
    if (path.low <= guess - radius && guess - radius < path.high) path.probe(guess - radius);
    if (path.low <= guess + radius && guess + radius < path.high) path.probe(guess + radius);
  }
  splits.words[k + 1] = path.bisect();
  if (k == 0) splits.words[0] = 0;
}

template <class Plan>
kernel void check_splits(Splits<Plan> splits) {
  const Index k = get_global_id(0);
  if (k < splits.plan.size() && !splits.part(k, true).is_valid()) splits.words[0] = 1;
}

template <class P, class Plan, class A, class B, class Less, class Out>
TILE_KERNEL(P)
merge_tiles(Splits<Plan> splits, A a, B b, Less less, Out out) {
  using T = typename A::item_type;
  local MergeTile<P, T> tile;

  const MergeRanges<Index> part = splits.safe_part(group_id());
  if (part.size() == 0) return;
  const MergeRanges<int> pair = tile.load_pair(part, a, b);
  tile.merge(pair, thread_id(), less);
  tile.store(out, splits.plan.first(group_id()), pair.size());
}

template <class Plan, class A, class B, class Less, class Out>
kernel void merge_chunks(Splits<Plan> splits, A a, B b, Less less, Out out) {
  merge_serially(splits.safe_part(group_id()), a, b, less, out, splits.plan.first(group_id()));
}

}  // namespace bolt::kernels
