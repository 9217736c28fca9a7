#include <algorithm>
#include <bit>

#include "kernels/group/ranked_together.h"
#include "launchers/launchers.h"

namespace bolt::cl::detail {
namespace {

using accessors::SamplePlan;

constexpr Index largest_sample = 4096;
constexpr Index most_oversampling = 16;

struct SamplePolicies {
  TilePolicy rank;
  TilePolicy split;
  TilePolicy sort;
  Index buckets;
};

/// Of what a group holds while it sorts a tile. A radix sort exchanges keys and values in turn. A
/// merge holds each key with its place.
ItemSizes sorted_sizes(const Term& items, bool has_ranks) {
  const DeviceType& key = *keys_of(items).type;
  const Term& values = values_of(items);
  const std::size_t place = is_nothing(values) ? 0 : std::max(key.alignment, sizeof(cl_int));
  const std::size_t bytes = std::max(
      sizeof(cl_uint), has_ranks ? std::max(key.size, item_bytes(values)) : key.size + place);
  return {bytes, bytes};
}

class SampleSort {
 public:
  SampleSort(Call& call, Index count, const Term& order, bool has_ranks, const SortArrays& arrays)
      : call_(call), count_(count), order_(order), has_ranks_(has_ranks), arrays_(arrays) {}

  bool enqueue(accessors::Wanted wanted) const {
    const Term& in = arrays_.in;
    for (TileFitter fitter(call_); const auto policies = policies_on(fitter.target());) {
      const auto& [rank, split, sort, buckets] = *policies;
      const Program* program =
          fitter.program(std::ranges::max({rank, split, sort}, {}, &TilePolicy::threads),
                         {{"rank_sample", {rank.name(), &in, &order_}},
                          {"split_tiles", {split.name(), &in, &order_}},
                          {"sort_buckets", {sort.name(), &in, &order_}}});
      if (program == nullptr) continue;
      launch(*program, *policies, wanted);
      return true;
    }
    return false;
  }

 private:
  std::optional<SamplePolicies> policies_on(const Target& target) const {
    const Term& items = arrays_.in;
    const std::size_t label_bytes = std::max(keys_of(items).type->size, sizeof(cl_uint));
    const auto rank = policy_for(target, Tiling::sample_ranking, {label_bytes, label_bytes});
    const auto split =
        policy_for(target, Tiling::sample_splitting, {label_bytes, item_bytes(items)});
    const Tiling by_ranks =
        is_nothing(values_of(items)) ? Tiling::bucket_of_keys : Tiling::bucket_of_pairs;
    const auto sort = policy_for(target, has_ranks_ ? by_ranks : Tiling::bucket_merging,
                                 sorted_sizes(items, has_ranks_));
    return rank && split && sort ? if_suited(*rank, *split, *sort) : std::nullopt;
  }

  std::optional<SamplePolicies> if_suited(TilePolicy rank, TilePolicy split,
                                          TilePolicy sort) const {
    // A bucket of nearly twice the mean length still fits a tile.
    const auto buckets = static_cast<Index>(
        std::bit_ceil(static_cast<std::size_t>(Spans{count_ * 19 / 10, sort.tile()}.size())));
    if (buckets < 2 || count_ < most_oversampling * buckets ||
        buckets > std::min<Index>({split.groups, split.tile(), accessors::most_sample_buckets}) ||
        count_ > accessors::pieces_each * sort.threads * split.tile()) {
      return std::nullopt;
    }
    return SamplePolicies{rank, split, sort, buckets};
  }

  void launch(const Program& program, const SamplePolicies& policies,
              accessors::Wanted wanted) const {
    const auto count = static_cast<cl_int>(count_);
    const Index sample_size = std::clamp<Index>(most_oversampling * policies.buckets,
                                                accessors::ranked_together, largest_sample);
    const SamplePlan plan{.count = count,
                          .sample_size = static_cast<cl_int>(sample_size),
                          .buckets = static_cast<cl_int>(policies.buckets),
                          .tile_length = static_cast<cl_int>(policies.split.tile()),
                          .tiles = static_cast<cl_int>(Spans{count_, policies.split.tile()}.size()),
                          .wanted = wanted};
    cl_mem tables =
        call_.scratch(policies.buckets * (2 + plan.tiles) + 2 * sample_size, sizeof(cl_ushort));
    const auto& [in, spare, out] = arrays_;
    call_.launch(program[0], {sample_size / accessors::ranked_together, policies.rank.threads},
                 plan, tables, in, order_);
    call_.launch(program[1], {plan.tiles, policies.split.threads}, plan, tables, in, spare, order_);
    call_.launch(program[2], {plan.buckets, policies.sort.threads}, plan, tables, spare, out,
                 order_);
  }

  Call& call_;
  Index count_;
  const Term& order_;
  bool has_ranks_;
  const SortArrays& arrays_;
};

}  // namespace

bool enqueue_short_sort(Call& call, Index count, const Term& order, bool has_ranks,
                        const SortArrays& arrays, std::optional<accessors::Wanted> wanted) {
  if (count > longest_sample_sort || !suits_sample_sort(call.target())) return false;
  // One group is slow to merge more.
  constexpr Index most_merged_alone = 512;
  const bool suits_one_group =
      has_ranks ? lone_tile_policy(call.target(), sorted_sizes(arrays.in, true), count).has_value()
                : count <= most_merged_alone;
  if (suits_one_group) return false;
  const auto all = static_cast<cl_int>(count);
  const accessors::Wanted positions = wanted.value_or(accessors::Wanted{0, all, all});
  return enqueue_enumeration_sort(call, count, order, has_ranks, arrays, positions.stored) ||
         SampleSort(call, count, order, has_ranks, arrays).enqueue(positions);
}

}  // namespace bolt::cl::detail
