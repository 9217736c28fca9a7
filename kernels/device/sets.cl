// The set operations. `cut_sets` makes parts, and a group works through each. How many items the
// parts before it give, a tile learns by look-back, and a chunk from a pass that only counts.

#include "bolt/cl/detail/shared/balanced_path.h"
#include "kernels/grid/look_back.cl"
#include "kernels/grid/plans.h"
#include "kernels/group/merge.cl"
#include "kernels/group/scan.cl"
#include "kernels/group/tile.cl"

namespace bolt::kernels {

template <class A, class B, class Less>
kernel void cut_sets(SetPlan plan, Spans parts, A a, B b, Less less, global SetCut<Index>* cuts) {
  const Index k = get_global_id(0);
  if (k > parts.size()) return;
  cuts[k] = set_cut(
      MergeRanges<Index>{0, plan.a_count, 0, plan.b_count}, parts.first(k),
      [&](Index i) { return a.load(i); }, [&](Index j) { return b.load(j); }, less);
}

/// Works through a work-item's part of a tile. Bit k of the result tells whether `given[k]` counts.
template <int N, class T, class Less>
uint combine_part(SetRule rule, const T* items, MergeRanges<int> part, Less& less, T (&given)[N]) {
  uint kept = 0;
#pragma unroll
  for (int k = 0; k < N; ++k) {
    // LLVM 19 takes exponential time over items or indices that change in branches.
    T from_a = items[part.a];
    T from_b = items[part.b];
    const bool has_a = part.a < part.a_end;
    const bool has_b = part.b < part.b_end;
    const bool takes_a = has_a && !(has_b && less(from_b, from_a));
    const bool takes_b = has_b && !(takes_a && less(from_a, from_b));
    given[k] = takes_a ? from_a : from_b;
    // Shifting as it goes keeps compilers from holding a bit for each item in registers.
    if (takes_a ? (takes_b ? rule.pairs : rule.unpaired_a) : takes_b && rule.unpaired_b) {
      kept = kept >> 1 | 1U << 31;
    } else {
      kept >>= 1;
    }
    part.a += takes_a;
    part.b += takes_b;
  }
  return kept >> (32 - N);
}

/// A part is shorter than a tile. A work-item's may be one item longer than its share, but then
/// starts with a pair.
template <class P, class A, class B, class Less, class Out, class Found>
TILE_KERNEL(P)
combine_tiles(SetPlan plan, global const SetCut<Index>* cuts, TileStates states, A a, B b,
              Less less, Out out, Found found) {
  using T = typename A::item_type;
  local MergeTile<P, T> tile;
  local GroupScan<int, P::threads> scan;
  local LookBack<Index, P::threads, ushort> look_back;

  const int t = thread_id();
  const auto pack = [&](int number, auto publish) {
    const MergeRanges<int> pair = tile.load_pair(
        set_part(SetCut<Index>(cuts[number]), SetCut<Index>(cuts[number + 1])), a, b);

    auto item = [&](int i) { return T(tile.items[i]); };
    const SetCut<int> from = set_cut(pair, t * P::items, item, item, less);
    tile.splits[t] = from.a << 16 | from.b;
    sync_group();
    const int next = t + 1 < P::threads ? tile.splits[t + 1] : pair.a_end << 16 | pair.b_end;
    T given[P::items];
    const uint kept = combine_part(
        plan.rule, tile.items, set_part(from, SetCut<int>{next >> 16, next & 0xFFFF}), less, given);

    auto [slot, count] = exclusive_sum(scan, static_cast<int>(popcount(kept)));
    publish(count);
    if constexpr (!__is_same(Out, Nothing)) {
#pragma unroll
      for (int k = 0; k < P::items; ++k) {
        if ((kept >> k & 1) != 0) tile.items[slot++] = given[k];
      }
    }
  };

  const int own = look_back.claim_tile(states);
  const auto [before, count] = look_back.sum(states, own, pack);
  if constexpr (!__is_same(Out, Nothing))
    tile.store(out, before, num_valid(before, plan.room, count));
  if constexpr (!__is_same(Found, Nothing)) {
    if (t == 0 && own + 1 == group_count()) found.store(0, before + count);
  }
}

template <bool Counts, class A, class B, class Less, class Out, class Found>
kernel void combine_chunks(SetPlan plan, global const SetCut<Index>* cuts, global Index* offsets,
                           A a, B b, Less less, Out out, Found found) {
  const Index own = group_id();
  const Index before = Counts ? 0 : offsets[own];
  const Index given =
      combine_serially(plan, set_part(SetCut<Index>(cuts[own]), SetCut<Index>(cuts[own + 1])), a, b,
                       less, out, before);
  if constexpr (Counts) {
    offsets[own] = given;
  } else {
    if (own + 1 == group_count()) found.store(0, before + given);
  }
}

}  // namespace bolt::kernels
