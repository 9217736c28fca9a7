// Segmented top-k. A work-item takes a short segment, and a group streams through any other. The
// blocks that lie within one segment are first cut down to their own least items, so that no stream
// is long.

#include "bolt/cl/detail/shared/offsets.h"
#include "kernels/grid/plans.h"
#include "kernels/group/least.cl"
#include "kernels/group/tile.cl"

namespace bolt::kernels {

/// One group's search. Every work-item makes each call.
template <class P, class T>
struct LeastSearch {
  int wanted;
  int held = 0;
  int place = 0;

  /// Adds `source(i)` for each i from `first` up to `last`.
  template <class Less, class Source>
  void add(GroupLeast<P, T>& least, Index first, Index last, Less& less, Source source) {
    for (; first < last; first += P::tile, place += P::tile) {
      const int count = num_valid(first, last, P::tile);
      const Index start = first + thread_id();
      Contenders<T, P::items> own;
      own.load((count - thread_id() + P::threads - 1) / P::threads,
               [&](int k) { return source(start + k * P::threads); });
      held = least.add(own, place, held, wanted, less);
    }
  }

  template <class Out>
  void store(GroupLeast<P, T>& least, Out& out, Index first) const {
    if (thread_id() < held) out.store(first + thread_id(), T(least.kept[thread_id()].item));
  }
};

/// Group b stores the k least items of block b, if that lies within one segment.
template <class P, class Offsets, class In, class Less, class Blocks>
TILE_KERNEL(P)
least_of_blocks(Index segments, Offsets offsets, int k, int block_bits, In in, Less less,
                Blocks blocks) {
  using T = typename In::item_type;
  local GroupLeast<P, T> least;

  const Index first = group_id() << block_bits;
  const Index last = (group_id() + 1) << block_bits;
  const bool is_inner = offsets.load(segment_at(offsets, first, 0, segments - 1) + 1) >= last;
  LeastSearch<P, T> search{k};
  search.add(least, first, is_inner ? last : first, less, [&](Index i) { return in.load(i); });
  search.store(least, blocks, group_id() * k);
}

/// A group takes one share of the segments, which has at most one for each work-item.
template <class P, class Offsets, class In, class Less, class Blocks, class Out>
TILE_KERNEL(P)
least_of_segments(Spans shares, Offsets offsets, int k, int block_bits, In in, Less less,
                  Blocks blocks, Out out) {
  using T = typename In::item_type;
  local GroupLeast<P, T> least;
  local int long_segments[P::threads];
  local int long_count;

  const Index first_segment = shares.first(group_id());
  if (thread_id() == 0) long_count = 0;
  sync_group();
  if (const Index s = first_segment + thread_id(); s < shares.last(group_id())) {
    const Index first = offsets.load(s);
    const Index length = offsets.load(s + 1) - first;
    if (length > P::items) {
      long_segments[atomic_inc(&long_count)] = thread_id();
    } else {
      Contenders<T, P::items> own;
      own.load(static_cast<int>(length), [&](int i) { return in.load(first + i); });
      for (int i = 0; i < k && own.left != 0; ++i) out.store(s * k + i, own.take_least(less).item);
    }
  }
  sync_group();

  for (int i = 0; i < long_count; ++i) {
    const Index s = first_segment + long_segments[i];
    const Index first = offsets.load(s);
    const Index last = offsets.load(s + 1);
    const Index first_block = ((first - 1) >> block_bits) + 1;
    const Index last_block = last >> block_bits;
    const bool has_blocks = first_block < last_block;
    LeastSearch<P, T> search{k};
    // The head, the blocks and the tail share one copy of the code.
    for (int part = 0; part < (has_blocks ? 3 : 1); ++part) {
      const Index head_last = has_blocks ? first_block << block_bits : last;
      search.add(least,
                 part == 0   ? first
                 : part == 1 ? first_block * k
                             : last_block << block_bits,
                 part == 0   ? head_last
                 : part == 1 ? last_block * k
                             : last,
                 less, [&](Index at) { return part == 1 ? blocks.load(at) : in.load(at); });
    }
    search.store(least, out, s * k);
  }
}

// A large k takes a segmented sort, and these two.

/// For each of `count` segments, stores where it starts and where it ends.
template <class Offsets>
kernel void bound_segments(Index count, global const Index* segments, Offsets offsets,
                           global Index* bounds) {
  const Index i = get_global_id(0);
  if (i < 2 * count) bounds[i] = offsets.load(segments[i / 2] + i % 2);
}

/// Copies up to `taken` leading items of each segment to its `k` places in `out`.
template <class Offsets, class Items, class Out>
kernel void copy_leading(Index segments, Offsets offsets, Items items, Index taken, Index k,
                         Out out) {
  const Index i = get_global_id(0);
  const Index s = i / taken;
  if (s >= segments) return;
  const Index from = offsets.load(s) + i % taken;
  if (from < offsets.load(s + 1)) out.store(s * k + i % taken, items.load(from));
}

}  // namespace bolt::kernels
