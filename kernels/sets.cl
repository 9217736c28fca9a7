// The set operations. `cut_sets` makes parts, and a group works through each. How many items the
// parts before it give, a group learns by look-back, or else from an earlier pass that only counts.

namespace bolt::kernels {

template <class A, class B, class Less>
kernel void cut_sets(SetPlan plan, Spans parts, A a, B b, Less less, global SetCut<Index>* cuts) {
  const Index k = get_global_id(0);
  if (k > parts.size()) return;
  cuts[k] = set_cut(
      MergeRanges<Index>{0, plan.a_count, 0, plan.b_count}, parts.first(k),
      [&](Index i) { return a.load(i); }, [&](Index j) { return b.load(j); }, less);
}

/// Sums one count from each work-item. Lives in local memory. Every work-item calls `before`, which
/// has a barrier.
template <int Threads>
struct GroupSums {
  GroupScan<int, Threads> group;

  int before(int own, int& total) {
    Sum sum;
    const int earlier = sum_before(group, own);
    total = group.total_of(Threads, sum);
    return earlier;
  }
};

/// The same by NVIDIA's warps.
template <int Threads>
struct WarpSums {
  int totals[Threads / warp::size];

  int before(int own, int& total) {
    Sum sum;
    const int through = warp::scan(own, true, sum);
    if (warp::lane() == warp::size - 1) totals[warp::id()] = through;
    sync_group();
    int earlier = through - own;
    total = 0;
#pragma unroll
    for (int w = 0; w < Threads / warp::size; ++w) {
      total += totals[w];
      if (w < warp::id()) earlier += totals[w];
    }
    return earlier;
  }
};

/// The portable way: the first pass stores each part's count, and a scan makes offsets of them.
template <bool Counts>
struct [[bolt::spread]] PartOffsets {
  template <int Threads>
  using Sums = GroupSums<Threads>;

  global Index* words;

  Index own_part(uint& /*shared*/) const { return group_id(); }
  Index given_before(Index part, int given, Index& /*shared*/) const {
    if constexpr (!Counts) return words[part];
    if (thread_id() == 0) words[part] = given;
    return 0;
  }
};

struct [[bolt::spread]] OffsetsByLookBack {
  template <int Threads>
  using Sums = WarpSums<Threads>;

  global ulong* scratch;

  Index own_part(uint& shared) const {
    return take_ticket(reinterpret_cast<global uint*>(scratch), shared);
  }
  Index given_before(Index part, int given, Index& shared) const {
    if (warp::id() == 0) {
      const Index before = TileStates<Index>{scratch + 2}.sum_before(part, given);
      if (warp::lane() == 0) shared = before;
    }
    sync_group();
    return shared;
  }
};

/// Works through a work-item's part of a tile. Bit k of the result tells whether `given[k]` counts.
template <int N, class T, class Less>
uint combine_part(SetRule rule, const T* items, MergeRanges<int> part, Less& less, T (&given)[N]) {
  uint kept = 0;
  T from_a = items[part.a];
  T from_b = items[part.b];
#pragma unroll
  for (int k = 0; k < N; ++k) {
    const bool has_a = part.a < part.a_end;
    const bool has_b = part.b < part.b_end;
    const bool takes_a = has_a && !(has_b && less(from_b, from_a));
    const bool takes_b = has_b && !(takes_a && less(from_a, from_b));
    given[k] = takes_a ? from_a : from_b;
    if (takes_a ? (takes_b ? rule.pairs : rule.unpaired_a) : takes_b && rule.unpaired_b) {
      kept |= 1U << k;
    }
    if (takes_a) from_a = items[++part.a];
    if (takes_b) from_b = items[++part.b];
  }
  return kept;
}

/// A part is shorter than a tile. A work-item's may be one item longer than its share, but then
/// starts with a pair.
template <class S, class Offsets, class A, class B, class Less, class Out, class Found>
TILE_KERNEL(S)
combine_tiles(SetPlan plan, global const SetCut<Index>* cuts, Offsets offsets, A a, B b, Less less,
              Out out, Found found) {
  using T = typename A::item_type;
  local MergeTile<S, T> tile;
  local typename Offsets::template Sums<S::threads> sums;
  local uint ticket;
  local Index shared_offset;

  const int t = thread_id();
  const Index own = offsets.own_part(ticket);
  MergeRanges<Index> part = set_part(SetCut<Index>(cuts[own]), SetCut<Index>(cuts[own + 1]));
  // A tile cannot load nothing.
  const bool is_empty = part.size() == 0;
  if (is_empty) part = MergeRanges<Index>{0, min(plan.a_count, Index{1}), 0, plan.a_count == 0};
  MergeRanges<int> pair = tile.load_pair(part, a, b);
  if (is_empty) pair = MergeRanges<int>{0, 0, 0, 0};

  auto item = [&](int i) { return T(tile.items[i]); };
  const SetCut<int> from = set_cut(pair, t * S::items, item, item, less);
  tile.splits[t] = from.a << 16 | from.b;
  sync_group();
  const int next = t + 1 < S::threads ? tile.splits[t + 1] : pair.a_end << 16 | pair.b_end;
  T given[S::items];
  const uint kept = combine_part(
      plan.rule, tile.items, set_part(from, SetCut<int>{next >> 16, next & 0xFFFF}), less, given);

  int total;
  int slot = sums.before(popcount(kept), total);
  if constexpr (!__is_same(Out, Nothing)) {
#pragma unroll
    for (int k = 0; k < S::items; ++k) {
      if ((kept >> k & 1) != 0) tile.items[slot++] = given[k];
    }
    sync_group();
  }
  const Index before = offsets.given_before(own, total, shared_offset);
  if constexpr (!__is_same(Out, Nothing))
    tile.store(out, before, available(before, plan.room, total));
  if constexpr (!__is_same(Found, Nothing)) {
    if (t == 0 && own + 1 == group_count()) found.store(0, before + total);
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
