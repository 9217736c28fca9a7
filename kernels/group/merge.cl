// Merging runs in local memory, by merge path.

#include "bolt/cl/detail/shared/merge_path.h"
#include "kernels/arch/arch.cl"

namespace bolt::kernels {

/// A tile in local memory, in which runs are merged. P has an odd number of items for each
/// work-item, which spreads their stretches over the banks.
template <class P, class T>
struct MergeTile {
  /// A merge reads one item past the end of a run.
  alignas(16) alignas(T) T items[P::tile + 1];
  int splits[P::threads];
  int overlapping;

  /// Sets item i to `source(i)`. Every work-item calls this, and asks for items in rising order.
  template <class Source>
  void load(int count, Source source) {
    load_rows([&](int step, T& item) { item = source(min(first_own() + step, count - 1)); });
  }

  /// Loads two stretches, and returns where they now are.
  template <class A, class B>
  MergeRanges<int> load_pair(MergeRanges<Index> part, A& a, B& b) {
    const int a_count = static_cast<int>(part.a_end - part.a);
    const int count = static_cast<int>(part.size());
    // The steps are constants, so no item needs registers for an address of its own.
    const int own = first_own();
    const Index in_a = part.a + own;
    const Index in_b = part.b + (own - a_count);
    // A place past the end gets some value, or compilers would keep its register for ever.
    const T filler = items[own];
    load_rows([&](int step, T& item) {
      item = filler;
      if (step < a_count - own) {
        item = a.load(in_a + step);
      } else if (step < count - own) {
        item = b.load(in_b + step);
      }
    });
    return MergeRanges<int>{0, a_count, a_count, count};
  }

  template <class Out>
  void store(Out& out, Index first, int count) const {
#pragma unroll
    for (int k = 0; k < P::items; ++k) {
      const int i = k * P::threads + thread_id();
      if (i < count) out.store(first + i, items[i]);
    }
  }

  /// Merges adjacent runs in place. Every work-item calls this, with a pair and the stretch of the
  /// tile that it makes of it. The pair's next stretch is the next work-item's.
  template <class Less>
  void merge(MergeRanges<int> pair, int stretch, Less& less) {
    const int t = thread_id();
    const int from = clamp(stretch * P::items - pair.a, 0, pair.size());
    const int to = clamp((stretch + 1) * P::items - pair.a, 0, pair.size());
    const int a_before =
        merge_path(pair, from, [&](int j, int i) { return less(T(items[j]), T(items[i])); });
    splits[t] = a_before;
    sync_group();

    const MergeRanges<int> part =
        pair.part(from, a_before, to, to == pair.size() ? pair.a_end - pair.a : splits[t + 1]);
    T merged[P::items];
    if (!part.is_valid()) {
      overlapping = 1;
    } else if (from < to) {
      merge_part(part, less, merged);
    }
    sync_group();

    const int count = overlapping != 0 ? 0 : to - from;
#pragma unroll
    for (int k = 0; k < P::items; ++k) {
      if (k < count) items[pair.a + from + k] = merged[k];
    }
    sync_group();
  }

  /// Past the end of the part, `merged` repeats some item.
  template <class Less>
  void merge_part(MergeRanges<int> part, Less& less, T (&merged)[P::items]) const {
    T from_a = items[part.a];
    T from_b = items[part.b];
#pragma unroll
    for (int k = 0; k < P::items; ++k) {
      const bool has_a = part.a < part.a_end;
      // One load for both sides is quicker for these sizes. The others' test must stay in its `if`,
      // or NVIDIA's compiler gives them this form too.
      if constexpr (sizeof(T) > 4 && sizeof(T) <= 16) {
        const bool takes_b = part.b < part.b_end && (!has_a || less(from_b, from_a));
        merged[k] = takes_b ? T(from_b) : T(from_a);
        part.b += takes_b;
        part.a += !takes_b && has_a;
        T next = items[takes_b ? part.b : part.a];
        from_a = takes_b ? T(from_a) : T(next);
        from_b = takes_b ? T(next) : T(from_b);
      } else if (part.b < part.b_end && (!has_a || less(from_b, from_a))) {
        merged[k] = from_b;
        from_b = items[++part.b];
      } else {
        merged[k] = from_a;
        if (has_a) from_a = items[++part.a];
      }
    }
  }

 private:
  /// Wide enough for whole memory lines, and narrow so that a work-item's items lie close.
  static constexpr int row = 32;

  static int first_own() { return thread_id() / row * row * P::items + thread_id() % row; }

  template <class Load>
  void load_rows(Load load_item) {
    T loaded[P::items];
#pragma unroll
    for (int k = 0; k < P::items; ++k) load_item(k * row, loaded[k]);
#pragma unroll
    for (int k = 0; k < P::items; ++k) items[first_own() + k * row] = loaded[k];
    if (thread_id() == 0) overlapping = 0;
    sync_group();
  }
};

}  // namespace bolt::kernels
