// Segmented sort. `list_segments` sorts the segments into classes by length. Short ones are sorted
// many to a tile by counting ranks, longer ones by a group each, and the longest are merged from
// such parts.

#include "bolt/cl/detail/shared/bounds.h"
#include "kernels/grid/plans.h"
#include "kernels/group/merge_sort.cl"
#include "kernels/group/tile.cl"

namespace bolt::kernels {

/// How many passes merge a segment's parts into one.
inline int merge_passes(SegmentPart part, Index part_length) {
  const Index others = (part.segment_last - part.segment_first - 1) / part_length;
  return others == 0 ? 0 : 64 - clz(others);
}

/// Work-item i takes segment i, and finds the first segment that starts in window i or after it.
template <class Offsets>
kernel void list_segments(Index segments, Offsets offsets, SegmentClasses classes, Spans windows,
                          global Index* window_segments, global SegmentCensus* census,
                          global SegmentPart* lists) {
  const Index i = get_global_id(0);
  if (i <= windows.size()) {
    window_segments[i] =
        Bisection()(segments, [&](Index s) { return offsets.load(s) < windows.first(i); });
  }
  if (i >= segments) return;
  const Index first = offsets.load(i);
  const Index last = offsets.load(i + 1);
  if (last - first <= classes.longest_unlisted) return;
  int kind = 0;
  Index list = classes.list[0];
#pragma unroll
  for (int k = 1; k < segment_classes; ++k) {
    if (last - first > classes.longest[k - 1]) {
      kind = k;
      list = classes.list[k];
    }
  }
  SegmentPart part{first, last, first};
  uint parts = 1;
  if (kind == merged_segments) {
    parts = static_cast<uint>(Spans{last - first, classes.part_length}.size());
    atomic_max(&census->most_passes, static_cast<uint>(merge_passes(part, classes.part_length)));
    atomic_add(&census->later_parts, parts - 1);
  }
  list += atomic_add(&census->parts[kind], parts);
  for (uint k = 0; k < parts; ++k, part.first += classes.part_length) lists[list + k] = part;
}

/// A group sorts the short segments that start in its window. With them it is at most a tile long.
template <class P, class Offsets, class Items, class Less>
TILE_KERNEL(P)
sort_short_segments(Offsets offsets, Spans windows, global const Index* window_segments,
                    Items items, Less less) {
  using T = typename Items::item_type;
  constexpr ushort unclaimed = 0xFFFF;
  local T tile[P::tile];
  /// For each position, where its segment starts and ends, or zero if that is not sorted here.
  local uint bounds[P::tile];
  local ushort sources[P::tile];
  local int has_gaps;

  const Index start = windows.first(group_id());
#pragma unroll
  for (int k = 0; k < P::items; ++k) {
    bounds[striped<P>(k)] = 0;
    sources[striped<P>(k)] = unclaimed;
  }
  if (thread_id() == 0) has_gaps = 0;
  sync_group();
  const Index last_segment = window_segments[group_id() + 1];
  for (Index s = window_segments[group_id()] + thread_id(); s < last_segment; s += P::threads) {
    const Index length = offsets.load(s + 1) - offsets.load(s);
    if (length < 2 || length > longest_ranked_segment) continue;
    const auto first = static_cast<uint>(offsets.load(s) - start);
    const auto last = static_cast<uint>(first + length);
    for (uint i = first; i < last; ++i) bounds[i] = first << 16 | last;
  }
  sync_group();

  T own[P::items];
#pragma unroll
  for (int k = 0; k < P::items; ++k) {
    if (bounds[striped<P>(k)] != 0) own[k] = items.load(start + striped<P>(k));
  }
#pragma unroll
  for (int k = 0; k < P::items; ++k) tile[striped<P>(k)] = own[k];
  sync_group();

  for (int i = thread_id(); i < P::tile; i += P::threads) {
    const int first = bounds[i] >> 16;
    const int last = bounds[i] & 0xFFFF;
    const T item = tile[i];
    int place = first;
#pragma unroll 4
    for (int j = first; j < last; ++j) {
      const T other = tile[j];
      place += j < i ? !less(item, other) : less(other, item);
    }
    if (place < last) sources[place] = static_cast<ushort>(i);
  }
  sync_group();

  // Under a comparator that is no strict weak order, two items may claim one place.
#pragma unroll
  for (int k = 0; k < P::items; ++k) {
    if (bounds[striped<P>(k)] != 0 && sources[striped<P>(k)] == unclaimed) has_gaps = 1;
  }
  sync_group();
#pragma unroll
  for (int k = 0; k < P::items; ++k) {
    const int i = striped<P>(k);
    if (bounds[i] != 0 && has_gaps == 0) items.store(start + i, T(tile[sources[i]]));
  }
}

/// The same where work-items work alone.
template <class Offsets, class Items, class Less>
kernel void sort_segments_serially(Offsets offsets, Index longest,
                                   global const Index* window_segments, Items items, Items spare,
                                   Less less) {
  for (Index s = window_segments[group_id()]; s < window_segments[group_id() + 1]; ++s) {
    const Index first = offsets.load(s);
    const Index last = offsets.load(s + 1);
    if (last - first <= longest) sort_serially(items, items, spare, first, last, less);
  }
}

/// A part goes where its segment's passes, to and fro, will bring it back to `items`.
template <class P, class Items, class Less>
TILE_KERNEL(P)
sort_segment_parts(global const SegmentPart* lists, Index list, Items items, Items spare,
                   Less less) {
  local MergeTile<P, typename Items::item_type> tile;

  const SegmentPart part = lists[list + group_id()];
  const int count = num_valid(part.first, part.segment_last, P::tile);
  tile.load(count, [&](int i) { return items.load(part.first + i); });
  sort_tile(tile, count, less);
  Items out = merge_passes(part, P::tile) % 2 == 0 ? items : spare;
  tile.store(out, part.first, count);
}

/// A plan for the merge engine. A segment joins only in the last passes, as many as it needs.
struct [[bolt::spread]] SegmentMerges {
  global const SegmentPart* lists;
  Index list;
  Index count;
  Index part_length;
  int passes_left;

  Index size() const { return count; }
  Index first(Index k) const { return lists[list + k].first; }
  Index last(Index k) const { return min(first(k) + part_length, pair_of(k).b_end); }

  MergeRanges<Index> pair_of(Index k) const {
    const SegmentPart part = lists[list + k];
    const int passes_done = merge_passes(part, part_length) - passes_left;
    if (passes_done < 0) return MergeRanges<Index>{part.first, part.first, part.first, part.first};
    const Index run = part_length << passes_done;
    return run_pair(part.first - (part.first - part.segment_first) % (2 * run), run,
                    part.segment_last);
  }
};

}  // namespace bolt::kernels
