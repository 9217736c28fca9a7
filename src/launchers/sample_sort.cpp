#include <algorithm>
#include <bit>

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
  /// All three are then the same.
  bool are_short;
};

class SampleSort {
 public:
  SampleSort(Call& call, Index count, const Term& order, bool has_ranks, const SortArrays& arrays)
      : call_(call), count_(count), order_(order), has_ranks_(has_ranks), arrays_(arrays) {}

  bool enqueue(accessors::Wanted wanted) const {
    const Term& in = arrays_.in;
    for (TileFitter fitter(call_); const auto policies = policies_on(fitter.target());) {
      const auto& [rank, split, sort, buckets, are_short] = *policies;
      const bool is_one_launch = are_short && call_.target().has_forward_progress();
      const Program* program =
          is_one_launch
              ? fitter.program(sort, {{"sample_sort", {tried_policy, &in, &order_}}})
              : fitter.program(std::ranges::max({rank, split, sort}, {}, &TilePolicy::threads),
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
  /// Short tiles end sooner, for as long as the device holds all their groups at once.
  std::optional<SamplePolicies> policies_on(const Target& target) const {
    const Term& items = arrays_.in;
    const bool has_values = !is_nothing(values_of(items));
    const DeviceType& key = *keys_of(items).type;
    // A radix sort exchanges keys and values in turn. A merge holds each key with its place.
    const std::size_t sorted_bytes = std::max(
        sizeof(cl_uint),
        has_ranks_ ? std::max(key.size, item_bytes(values_of(items)))
                   : key.size + (has_values ? std::max(key.alignment, sizeof(cl_int)) : 0));
    const ItemSizes sorted{sorted_bytes, sorted_bytes};
    if (lone_tile_policy(target, has_ranks_ ? sorted : sizes_of(items), count_))
      return std::nullopt;

    if (const auto all = policy_for(target, Tiling::short_sample_sort, sorted)) {
      if (const auto suited = if_suited(*all, *all, *all, true)) return suited;
    }
    const std::size_t label_bytes = std::max(key.size, sizeof(cl_uint));
    const auto rank = policy_for(target, Tiling::sample_ranking, {label_bytes, label_bytes});
    const auto split =
        policy_for(target, Tiling::sample_splitting, {label_bytes, item_bytes(items)});
    const Tiling by_ranks = has_values ? Tiling::bucket_of_pairs : Tiling::bucket_of_keys;
    const auto sort = policy_for(target, has_ranks_ ? by_ranks : Tiling::bucket_merging, sorted);
    return rank && split && sort ? if_suited(*rank, *split, *sort, false) : std::nullopt;
  }

  std::optional<SamplePolicies> if_suited(TilePolicy rank, TilePolicy split, TilePolicy sort,
                                          bool are_short) const {
    // A bucket of nearly twice the mean length still fits a tile.
    const auto buckets = static_cast<Index>(
        std::bit_ceil(static_cast<std::size_t>(Spans{count_ * 19 / 10, sort.tile()}.size())));
    if (buckets < 2 || count_ < most_oversampling * buckets ||
        buckets > std::min<Index>({split.groups, split.tile(), accessors::most_sample_buckets}) ||
        count_ > accessors::pieces_each * sort.threads * split.tile()) {
      return std::nullopt;
    }
    return SamplePolicies{rank, split, sort, buckets, are_short};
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
    if (program.size() == 1) {
      call_.launch(program[0],
                   {plan.groups(0) + plan.groups(1) + plan.groups(2), policies.sort.threads},
                   call_.grid_state(0, 0), plan, tables, in, spare, out, order_);
    } else {
      call_.launch(program[0], {plan.groups(0), policies.rank.threads}, plan, tables, in, order_);
      call_.launch(program[1], {plan.groups(1), policies.split.threads}, plan, tables, in, spare,
                   order_);
      call_.launch(program[2], {plan.groups(2), policies.sort.threads}, plan, tables, spare, out,
                   order_);
    }
  }

  Call& call_;
  Index count_;
  const Term& order_;
  bool has_ranks_;
  const SortArrays& arrays_;
};

}  // namespace

bool enqueue_sample_sort(Call& call, Index count, const Term& order, bool has_ranks,
                         const SortArrays& arrays, std::optional<accessors::Wanted> wanted) {
  const auto all = static_cast<cl_int>(count);
  return count <= longest_sample_sort && suits_sample_sort(call.target()) &&
         SampleSort(call, count, order, has_ranks, arrays)
             .enqueue(wanted.value_or(accessors::Wanted{0, all, all}));
}

}  // namespace bolt::cl::detail
