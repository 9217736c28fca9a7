// The spread engine. A group marks where segments start in its tile, and a running maximum of the
// marks then gives every item its segment.

#include "bolt/cl/detail/shared/spread.h"
#include "kernels/grid/plans.h"
#include "kernels/group/scan.cl"
#include "kernels/group/tile.cl"

namespace bolt::kernels {

/// `found[i]` is the segment of the first item of span i, and then that of the very last item.
template <class Offsets>
kernel void find_span_segments(Spans spans, Index segments, Offsets offsets, global Index* found) {
  const Index i = get_global_id(0);
  if (i > spans.size()) return;
  found[i] = segment_at(offsets, min(i * spans.length, spans.count - 1), 0, segments - 1);
}

/// Lives in local memory.
template <class P>
struct TileSegments {
  /// A tile that spans more segments, nearly all of them empty, searches them for each item.
  static constexpr int most_segments = 8 * P::tile;

  /// For each item, how many segments its own comes after that of the first item.
  uint later[P::tile];
  GroupScan<uint, P::threads> scan;

  /// The segments from `low` to `high` hold the tile at `first`. Every work-item calls this.
  template <class Offsets>
  void find(Offsets& offsets, Index first, Index low, Index high) {
    const int marked = high - low <= most_segments ? static_cast<int>(high - low) : 0;
#pragma unroll
    for (int k = 0; k < P::items; ++k) later[striped<P>(k)] = 0;
    sync_group();
#pragma unroll 4
    for (int s = 1 + thread_id(); s <= marked; s += P::threads) {
      const Index start = offsets.load(low + s) - first;
      const Index end = offsets.load(low + s + 1) - first;
      if (start < min(end, Index{P::tile})) later[start] = s;
    }
    sync_group();

    const int own = thread_id() * P::items;
    uint running[P::items];
    uint greatest = 0;
#pragma unroll
    for (int k = 0; k < P::items; ++k) running[k] = greatest = max(greatest, later[own + k]);
    auto greater = [](uint a, uint b) { return max(a, b); };
    const uint scanned = scan.run(greatest, P::threads, greater).before;
    const uint before = thread_id() > 0 ? scanned : 0;
#pragma unroll
    for (int k = 0; k < P::items; ++k) later[own + k] = max(before, running[k]);
    sync_group();
  }
};

/// `found` is from `find_span_segments`, and is not read if there is only one tile.
template <class P, class Offsets, class Values, class Make, class Out>
TILE_KERNEL(P)
spread_tiles(Index count, Index segments, global const Index* found, Offsets offsets, Values values,
             Make make, Out out) {
  local TileSegments<P> tile;

  const Index first = group_id() * P::tile;
  const Index low = group_count() > 1 ? found[group_id()] : 0;
  const Index high = group_count() > 1 ? found[group_id() + 1] : segments - 1;
  tile.find(offsets, first, low, high);

  const auto item_at = [&](int k, Index s) {
    return item_of_rank(make, values.load(s), first + k - offsets.load(s));
  };
  const int length = num_valid(first, count, P::tile);
  if (high - low > TileSegments<P>::most_segments) {
    for (int k = thread_id(); k < length; k += P::threads)
      out.store(first + k, item_at(k, segment_at(offsets, first + k, low, high)));
  } else {
    for_each_by_lines<P, (P::items + 1) / 2>(
        0, length, [&](int k) { return item_at(k, low + tile.later[k]); },
        [&](int k, const auto& item) { out.store(first + k, item); });
  }
}

template <class Offsets, class Values, class Make, class Out>
kernel void spread_chunks(Spans chunks, Index segments, Offsets offsets, Values values, Make make,
                          Out out) {
  spread_serially(segments, offsets, values, make, out, chunks.first(group_id()),
                  chunks.last(group_id()));
}

}  // namespace bolt::kernels
