// Segmented reduce. A work-item totals each short segment, and a small group each of the others.
// Blocks that lie within one segment are totalled beforehand, so no group has much to do.

#include "bolt/cl/detail/shared/bounds.h"
#include "bolt/cl/detail/shared/serial.h"
#include "kernels/grid/plans.h"
#include "kernels/group/reduce.cl"
#include "kernels/group/tile.cl"
#include "kernels/thread/optional.cl"

namespace bolt::kernels {

template <class Offsets>
struct [[bolt::spread]] SegmentedRange {
  Index segments;
  Offsets offsets;
  Index block_length;
  /// For each block, whether it lies within one segment.
  global uchar* is_inner;
  /// How many segments are not short, and then their numbers.
  global uint* listed;
  global Index* list;
};

/// Work-item i takes segment i and block i.
template <class Offsets, class In, class Op, class Init, class Out>
kernel void reduce_short_segments(SegmentedRange<Offsets> range, Index blocks, In in, Op op,
                                  Init init, Out out) {
  const Index i = get_global_id(0);
  if (i < blocks) {
    const Index start = i * range.block_length;
    const Index next =
        Bisection()(range.segments + 1, [&](Index s) { return range.offsets.load(s) <= start; });
    range.is_inner[i] = next > 0 && next <= range.segments &&
                        range.offsets.load(next) >= start + range.block_length;
  }
  if (i >= range.segments) return;
  const Index first = range.offsets.load(i);
  const Index last = range.offsets.load(i + 1);
  if (last - first <= longest_short_segment) {
    out.store(i, fold_serially(init.load(0), in, op, first, last));
  } else {
    range.list[atomic_inc(range.listed)] = i;
  }
}

template <class P, class Offsets, class In, class Op, class Aggregates>
TILE_KERNEL(P)
reduce_inner_blocks(SegmentedRange<Offsets> range, bool aligned, In in, Op op, Aggregates totals) {
  using T = typename In::item_type;
  local T shared[P::threads];

  if (range.is_inner[group_id()] == 0) return;
  const Index last = (group_id() + 1) * range.block_length;
  Optional<T> own = starting_from<T>();
  for (Index first = last - range.block_length; first < last; first += P::tile) {
    visit_tile<P>(in, first, last, aligned, [&](T item) { own.append(item, op); });
  }
  const T total = group_reduce(shared, own.value, P::threads, op);
  if (thread_id() == 0) totals.store(group_id(), total);
}

/// Adds this work-item's share of a stretch to `own`.
template <class P, class T, class In, class Op>
void add_share(Optional<T>& own, In& in, Index first, Index last, Op& op) {
  for (; first + P::tile <= last; first += P::tile) {
    T items[P::items];
    load_striped<P>(in, first, items);
#pragma unroll
    for (int k = 0; k < P::items; ++k) own.append(items[k], op);
  }
  for (Index i = first + thread_id(); i < last; i += P::threads) own.append(in.load(i), op);
}

template <class P, class Offsets, class In, class Op, class Init, class Aggregates, class Out>
TILE_KERNEL(P)
reduce_listed_segments(SegmentedRange<Offsets> range, In in, Op op, Init init, Aggregates totals,
                       Out out) {
  using T = typename In::item_type;
  local T shared[P::threads];

  const Index listed = *range.listed;
  for (Index entry = group_id(); entry < listed; entry += group_count()) {
    const Index segment = range.list[entry];
    const Index first = range.offsets.load(segment);
    const Index last = range.offsets.load(segment + 1);
    const int shift = 63 - clz(range.block_length);
    const Index first_block = (first + range.block_length - 1) >> shift;
    const Index last_block = max(last >> shift, first_block);
    const Index head_end = min(first_block << shift, last);
    const Index tail = min(last_block << shift, last);

    Optional<T> own = starting_from<T>();
    add_share<P>(own, in, first, head_end, op);
    add_share<P>(own, totals, first_block, last_block, op);
    add_share<P>(own, in, tail, last, op);
    const Index longest = max(max(head_end - first, last - tail), last_block - first_block);
    const T total = group_reduce(shared, own.value, num_valid(0, longest, P::threads), op);
    if (thread_id() == 0) out.store(segment, op(init.load(0), total));
    sync_group();
  }
}

}  // namespace bolt::kernels
