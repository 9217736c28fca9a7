// The engines' launchers. They only enqueue. Their terms are staged, and mean what those of
// namespace `on_device` do.
#pragma once

#include "bolt/cl/detail/call/request.h"
#include "bolt/cl/detail/engines/options.h"
#include "execution/staging.h"
#include "execution/terms.h"
#include "kernels/grid/sample_plan.h"
#include "launchers/tile_fitter.h"

namespace bolt::cl::detail {

/// For kernels that hold an accessor's items and read them one by one.
inline ItemSizes sizes_of(const Term& items) { return {item_bytes(items), item_bytes(items)}; }

accessors::IndexBounds find_bounds(Call& call, Index count, const Term& indices, const Term& mask);

/// Starts an engine's call.
inline StagedCall stage(const Request& request, std::initializer_list<Operand> operands) {
  return {request, operands, find_bounds};
}

void enqueue_copy(Call& call, Index count, const Term& in, const Term& out);

/// Scratch that holds 0, 1, 2 and so on.
Term enqueue_positions(Call& call, Index count);

/// `room`, if given, is scratch for the items to pass through.
void enqueue_rearrange(Call& call, Index count, const Term& items, const Term& positions,
                       cl_mem room = nullptr);

void enqueue_reduce(Call& call, Index count, const Term& in, const Term& op, const Term& init,
                    const Term& out);

void enqueue_scan(Call& call, ScanKind kind, Index count, const Term& in, const Term& op,
                  const Term& init, const Term& out);

void enqueue_count_bins(Call& call, Index count, const Term& bin_numbers, Index bins,
                        const Term& out);

void enqueue_select(Call& call, Index count, const Term& selection, const Term& kept,
                    const Term& counts);
void enqueue_select_in_place(Call& call, Index count, Rejects rejects, const Term& selection,
                             const Term& counts);

/// Of any accessors.
void enqueue_sort(Call& call, Index count, const Term& keys, const Term& values,
                  const KeyOrder& order);

/// A radix sort by the key of `less`. Returns false, with the items as they were, if it has none or
/// merging is quicker.
bool enqueue_key_sort(Call& call, Index count, const Term& keys, const Term& values,
                      const Term& less);

struct Segments {
  Index count;
  const Term& offsets;
};

/// `items` and `spare` are alike: columns of keys, or `Keyed` pairs of columns. All these sorts
/// leave the result in `items`.
void enqueue_array_sort(Call& call, Index count, const KeyOrder& order, Term items, Term spare);
/// Waits for the device to tell how long the segments are, unless they have one length.
void enqueue_segmented_sort(Call& call, Index count, const Segments& segments,
                            const KeyOrder& order, const Term& items, const Term& spare);
/// The keys' ranks differ only in their lowest `bits`.
void enqueue_radix_sort(Call& call, Index count, RadixKey key, const Term& items, const Term& spare,
                        int bits = 64);
void enqueue_merge_sort(Call& call, Index count, const Term& less, const Term& items,
                        const Term& spare);

/// Nothing unless one group can sort all `count` items.
inline std::optional<TilePolicy> lone_tile_policy(const Target& target, ItemSizes sizes,
                                                  Index count) {
  const auto policy = policy_for(target, Tiling::lone_tile_sort, sizes);
  return policy && count <= policy->tile() ? policy : std::nullopt;
}

/// No device has the tiles for more.
inline constexpr Index longest_sample_sort = Index{1} << 22;

/// A smaller device is busy with any range, and gains nothing from fewer steps.
inline bool suits_sample_sort(const Target& target) {
  return target.strategy != Strategy::cpu && target.compute_units >= 8;
}

/// Fewer items are merged sooner than their keys are measured. Their comparator is not analysed.
inline Index shortest_key_sort(const Target& target) {
  return suits_sample_sort(target) ? Index{1} << 19 : Index{1} << 16;
}

/// All three are alike, and `in` may be `out`.
struct SortArrays {
  const Term& in;
  const Term& spare;
  const Term& out;
};

/// The sorts of ranges that are too long for one group and fit the device's cache. Returns false,
/// with nothing done, for any other. `order` is one of the radix sort's if it `has_ranks`.
bool enqueue_short_sort(Call& call, Index count, const Term& order, bool has_ranks,
                        const SortArrays& arrays,
                        std::optional<accessors::Wanted> wanted = std::nullopt);

/// Whether the device would be mostly idle in any other sort.
bool suits_enumeration_sort(const Target& target, Index count);

/// The same for those ranges alone. It stores only the first `stored` items.
bool enqueue_enumeration_sort(Call& call, Index count, const Term& order, bool has_ranks,
                              const SortArrays& arrays, Index stored);

/// Sorts an array of numbers of one byte by counting them. Returns false, with nothing done, for
/// any other keys, if they are few, or if no tile fits.
bool enqueue_counting_sort(Call& call, Index count, const Term& keys, const KeyOrder& order);

/// The radix sort of GPUs. Returns false, with nothing done, where no tile fits. If the call may,
/// it waits after each level for the device to tell what is left.
bool enqueue_hybrid_sort(Call& call, Index count, RadixKey key, const Term& order,
                         const Term& items, const Term& spare);

/// The kernels that merge `a` and `b` into `out`, for use with any terms of the same types.
class Merger {
 public:
  /// There will be up to `count` outputs in whole parts, by plans of the device type `plan`.
  Merger(TileFitter& fitter, Index count, const Term& a, const Term& b, const Term& less,
         const Term& out, std::string_view plan = "bolt::kernels::MergePlan");

  /// How many outputs a group makes. A plan's parts must be this long.
  Index part_length() const { return tiled_ ? tiled_->policy.tile() : merge_chunk_length; }

  /// `plan` is the plan as the kernels take it.
  template <class... Plan>
  void enqueue(Index parts, const Term& a, const Term& b, const Term& out, const Plan&... plan) {
    const Grid each_part = Grid::covering(parts, plain_group_size(call_.target(), item_bytes(a)));
    call_.launch(program_[0], each_part, plan..., splits_, a, b, less_);
    call_.launch(program_[1], each_part, plan..., splits_);
    call_.launch(program_[2], {parts, tiled_ ? tiled_->policy.threads : 1}, plan..., splits_, a, b,
                 less_, out);
  }

 private:
  Call& call_;
  const Term& less_;
  std::optional<Tiled> tiled_;
  const Program& program_;
  cl_mem splits_;
};

/// Scratch that starts with the first `k` keys of a stable sort. It may wait.
Term enqueue_least(Call& call, Index count, const Term& keys, Index k, const KeyOrder& order);

}  // namespace bolt::cl::detail
