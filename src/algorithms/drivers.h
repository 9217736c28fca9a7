// The engines' device drivers. They only enqueue. Their terms are staged, and mean what those of
// bolt/cl/detail/device_engines.h do.
#pragma once

#include "algorithms/call.h"
#include "algorithms/tuning.h"
#include "bolt/cl/detail/device_engines.h"

namespace bolt::cl::detail {

/// Bolt 1.x ran a work-item for each item, and functors take `get_global_id(0)` for its index.
bool needs_work_item_for_each(const Request& request, const Term& in);

void enqueue_copy(Call& call, Index count, const Term& in, const Term& out);

void enqueue_reduce(Call& call, Index count, const Term& in, const Term& op, const Term& seed,
                    const Term& out);

void enqueue_scan(Call& call, ScanKind kind, Index count, const Term& in, const Term& op,
                  const Term& seed, const Term& out);

/// `items` and `spare` are alike: arrays of keys, or `Keyed` pairs of arrays. Both sorts leave the
/// result in `items`.
void enqueue_radix_sort(Call& call, Index count, RadixKey key, const Term& items,
                        const Term& spare);
void enqueue_merge_sort(Call& call, Index count, const Term& less, const Term& items,
                        const Term& spare);

/// The shape in which a sort takes so few items as one tile, if it has one.
std::optional<Shape> lone_tile_for(const Target& target, Index count, const Term& items);

/// The radix sort of the `nvidia` strategy. Returns false, with nothing done, where it cannot run.
/// If the call may, it waits for the device to tell how a long range's keys are spread.
bool enqueue_radix_sweeps(Call& call, Index count, const Term& order, const Term& items,
                          const Term& spare);

/// The kernels that merge `a` and `b` into `out`, for use with any terms of the same types.
class Merger {
 public:
  /// There will be up to `count` outputs.
  Merger(Call& call, Index count, const Term& a, const Term& b, const Term& less, const Term& out);

  /// How many outputs a group makes. A plan's parts must be this long.
  Index part_length() const { return shape_ ? shape_->tile() : merge_chunk_length; }
  void enqueue(const views::MergePlan& plan, const Term& a, const Term& b, const Term& out);

 private:
  Call& call_;
  const Term& less_;
  std::optional<Shape> shape_;
  const Program& program_;
  cl_mem splits_;
};

}  // namespace bolt::cl::detail
