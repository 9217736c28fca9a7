// The merge engine. `find_splits` cuts the merges of a plan into parts, `check_splits` makes sure
// that they fit together, and a group merges each part.
//
// A comparator that is no strict weak order can give parts that overlap. Then the runs are joined
// unmerged, so that no item is lost.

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
  const int last = available(first, splits.plan.size(), get_local_size(0)) - 1;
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

/// A tile in local memory, in which runs are merged. S has an odd number of items for each
/// work-item, which spreads their stretches over the banks.
template <class S, class T>
struct MergeTile {
  /// A merge reads one item past the end of a run.
  T items[S::tile + 1];
  int splits[S::threads];
  int overlapping;

  /// Sets item i to `source(i)`. Every work-item calls this, and asks for items in rising order.
  template <class Source>
  void load(int count, Source source) {
    // Wide enough for whole memory lines, and narrow so that a work-item's items lie close.
    constexpr int row = 32;
    const int own = thread_id() / row * row * S::items + thread_id() % row;
    T loaded[S::items];
#pragma unroll
    for (int k = 0; k < S::items; ++k) loaded[k] = source(min(own + k * row, count - 1));
#pragma unroll
    for (int k = 0; k < S::items; ++k) items[own + k * row] = loaded[k];
    if (thread_id() == 0) overlapping = 0;
    sync_group();
  }

  /// Loads two stretches, which are not both empty, and returns where they now are.
  template <class A, class B>
  MergeRanges<int> load_pair(MergeRanges<Index> part, A& a, B& b) {
    const int a_count = static_cast<int>(part.a_end - part.a);
    const int count = static_cast<int>(part.size());
    load(count, [&](int i) {
      if (i < a_count) return a.load(part.a + i);
      return b.load(part.b + (i - a_count));
    });
    return MergeRanges<int>{0, a_count, a_count, count};
  }

  template <class Out>
  void store(Out& out, Index first, int count) const {
#pragma unroll
    for (int k = 0; k < S::items; ++k) {
      const int i = k * S::threads + thread_id();
      if (i < count) out.store(first + i, items[i]);
    }
  }

  /// Merges adjacent runs in place. Every work-item calls this, with a pair and the stretch of the
  /// tile that it makes of it. The pair's next stretch is the next work-item's.
  template <class Less>
  void merge(MergeRanges<int> pair, int stretch, Less& less) {
    const int t = thread_id();
    const int from = clamp(stretch * S::items - pair.a, 0, pair.size());
    const int to = clamp((stretch + 1) * S::items - pair.a, 0, pair.size());
    const int a_before =
        merge_path(pair, from, [&](int j, int i) { return less(T(items[j]), T(items[i])); });
    splits[t] = a_before;
    sync_group();

    const MergeRanges<int> part =
        pair.part(from, a_before, to, to == pair.size() ? pair.a_end - pair.a : splits[t + 1]);
    T merged[S::items];
    if (part.is_valid()) {
      merge_part(part, less, merged);
    } else {
      overlapping = 1;
    }
    sync_group();

    const int count = overlapping != 0 ? 0 : to - from;
#pragma unroll
    for (int k = 0; k < S::items; ++k) {
      if (k < count) items[pair.a + from + k] = merged[k];
    }
    sync_group();
  }

  /// Past the end of the part, `merged` repeats some item.
  template <class Less>
  void merge_part(MergeRanges<int> part, Less& less, T (&merged)[S::items]) const {
    T from_a = items[part.a];
    T from_b = items[part.b];
#pragma unroll
    for (int k = 0; k < S::items; ++k) {
      const bool has_a = part.a < part.a_end;
      if (part.b < part.b_end && (!has_a || less(from_b, from_a))) {
        merged[k] = from_b;
        from_b = items[++part.b];
      } else {
        merged[k] = from_a;
        if (has_a) from_a = items[++part.a];
      }
    }
  }
};

template <class S, class Plan, class A, class B, class Less, class Out>
TILE_KERNEL(S)
merge_tiles(Splits<Plan> splits, A a, B b, Less less, Out out) {
  using T = typename A::item_type;
  local MergeTile<S, T> tile;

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
