// Scanning one value from each work-item, in order.

#include "bolt/cl/detail/shared/group_scan.h"
#include "kernels/arch/arch.cl"
#include "kernels/subgroup/scan.cl"
#include "kernels/thread/optional.cl"

namespace bolt::kernels {

template <class T>
struct Scanned {
  /// Of the work-items before this one. It has no meaning for the first, or one without a value.
  T before;
  T aggregate;
};

struct TileGroup {
  static int id() { return thread_id(); }
  static void sync() { sync_group(); }
};

/// Lives in local memory. Every work-item calls `run`, which starts with a barrier. The first
/// `count`, at least one, have a value.
template <class T, int Threads>
struct GroupScan {
  BasicGroupScan<T, Threads, TileGroup> raking;

  template <class Op>
  Scanned<T> run(T value, int count, Op& op) {
    raking.scan(value, count, op);
    return {raking.total_of(clamp(thread_id(), 1, count), op), raking.total_of(count, op)};
  }
};

template <class T, int Threads>
  requires(arch::has_shuffle && Threads >= arch::width && sizeof(T) <= 32)
struct GroupScan<T, Threads> {
  T aggregates[Threads / arch::width];

  template <class Op>
  Scanned<T> run(T value, int count, Op& op) {
    const int t = thread_id();
    sync_group();
    const T inclusive = subgroup_scan(value, t < count, op);
    if (t == min(t | (arch::width - 1), count - 1)) aggregates[subgroup_id()] = inclusive;
    const T below = shuffle_up(inclusive, 1);
    sync_group();

    T aggregate = aggregates[0];
    T before = aggregate;
#pragma unroll
    for (int subgroup = 1; subgroup < Threads / arch::width; ++subgroup) {
      if (subgroup * arch::width < count) aggregate = op(aggregate, aggregates[subgroup]);
      if (subgroup < subgroup_id()) before = aggregate;
    }
    if (t < arch::width) {
      before = below;
    } else if (lane_id() > 0 && t < count) {
      before = op(before, below);
    }
    return {before, aggregate};
  }
};

/// Sums the values of the first `count` work-items. The first one's `before` is zero.
template <class T, int Threads>
Scanned<T> exclusive_sum(GroupScan<T, Threads>& scan, T value, int count = Threads) {
  Sum sum;
  Scanned<T> sums = scan.run(value, count, sum);
  if (thread_id() == 0) sums.before = 0;
  return sums;
}

}  // namespace bolt::kernels
