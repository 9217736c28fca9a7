// The steps of a segmented top-k that no other engine has.

#include "kernels/arch/arch.cl"
#include "kernels/thread/accessors.cl"

namespace bolt::kernels {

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
