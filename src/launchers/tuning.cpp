#include "launchers/tuning.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

#include "launchers/tuned_shapes.h"

namespace bolt::cl::detail {
namespace {

enum class Layout : std::uint8_t {
  /// Rows of 16-byte vectors.
  vectors,
  /// The same, for items that are used as they come, so that only what is read takes registers.
  passing,
  /// An odd number of such rows.
  odd_vectors,
  /// Single items.
  scalar,
  /// An odd number of single items.
  odd
};

/// What a kernel keeps of each work-item's items in local memory.
enum class Staged : std::uint8_t { none, one, row, all };

struct Tuning {
  Tiling tiling;
  Layout layout;
  Index threads;
  Index least_threads;
  /// A work-item holds as many items as fit in both of these.
  Index bytes;
  Index most_items;
  Index groups_per_unit;
  Staged staged;
  /// Local memory besides that, for each work-item.
  Index other_local_bytes;
  Index largest_item;
};

using enum Layout;
using enum Staged;

// Measured on an H100. The first row that suits the item counts.
// clang-format off
constexpr auto tunings = std::to_array<Tuning>({
  // tiling                    layout       threads least bytes items groups staged other largest
  {Tiling::copy,               vectors,     256,    1,    24,   16,   1,     none,  0,    1 << 20},
  {Tiling::copy_pairs,         vectors,     256,    1,    32,   16,   1,     none,  0,    1 << 20},
  {Tiling::reduce,             passing,     512,    16,   32,   32,   12,    one,   0,    8},
  {Tiling::reduce,             passing,     512,    16,   256,  16,   32,    one,   0,    16},
  {Tiling::reduce,             passing,     256,    16,   128,  16,   32,    one,   0,    256},
  {Tiling::find,               vectors,     512,    1,    64,   16,   4,     one,   0,    1},
  {Tiling::copy_selected,      scalar,      256,    1,    32,   8,    32,    none,  0,    256},
  {Tiling::partition,          scalar,      512,    32,   32,   8,    4,     all,   32,   32},
  {Tiling::partition,          scalar,      256,    32,   64,   16,   6,     all,   64,   64},
  {Tiling::select,             odd_vectors, 128,    32,   336,  84,   1,     all,   24,   64},
  {Tiling::scan,               odd_vectors, 128,    16,   432,  108,  1,     row,   24,   4},
  {Tiling::scan,               odd_vectors, 256,    16,   304,  76,   1,     row,   12,   8},
  {Tiling::scan,               odd_vectors, 128,    16,   304,  19,   1,     row,   32,   256},
  {Tiling::scan_by_key,        odd_vectors, 128,    16,   544,  68,   1,     row,   32,   256},
  {Tiling::reduce_by_key,      odd_vectors, 128,    32,   312,  52,   1,     all,   32,   10},
  {Tiling::reduce_by_key,      odd_vectors, 128,    32,   272,  19,   1,     all,   32,   64},
  {Tiling::radix_split,        scalar,      512,    32,   80,   20,   4,     all,   10,   4},
  {Tiling::radix_split,        scalar,      512,    32,   80,   10,   4,     all,   0,    8},
  {Tiling::radix_split_stably, odd,         256,    32,   132,  33,   4,     all,   52,   4},
  {Tiling::radix_split_stably, odd,         256,    32,   176,  21,   4,     all,   6,    24},
  {Tiling::radix_finish_keys,  odd,         256,    32,   152,  29,   1,     all,   8,    8},
  {Tiling::radix_finish_pairs, odd,         256,    32,   176,  21,   1,     all,   6,    24},
  {Tiling::radix_sample,       scalar,      512,    32,   64,   16,   1,     all,   24,   8},
  {Tiling::lone_tile_sort,     odd,         512,    32,   80,   9,    1,     all,   8,    16},
  {Tiling::enumeration_sort,   scalar,      512,    32,   64,   2,    1,     all,   4,    32},
  {Tiling::sample_ranking,     scalar,      512,    32,   64,   8,    1,     all,   4,    32},
  {Tiling::sample_splitting,   odd,         256,    32,   320,  15,   8,     one,   100,  32},
  {Tiling::bucket_of_keys,     odd,         256,    32,   152,  29,   1,     all,   8,    8},
  {Tiling::bucket_of_pairs,    odd,         256,    32,   176,  21,   1,     all,   6,    24},
  {Tiling::bucket_merging,     odd,         512,    32,   88,   13,   1,     all,   4,    32},
  {Tiling::refill_bytes,       vectors,     256,    256,  16,   16,   8,     none,  0,    1},
  {Tiling::merge,              odd,         256,    32,   108,  27,   1,     all,   8,    512},
  {Tiling::sets,               odd,         256,    32,   124,  31,   1,     all,   16,   256},
  {Tiling::segment_blocks,     vectors,     256,    16,   64,   16,   1,     one,   0,    256},
  {Tiling::segment_teams,      scalar,      64,     1,    32,   8,    32,    one,   0,    256},
  {Tiling::short_segment_sort, scalar,      256,    64,   64,   8,    1,     all,   48,   32},
  {Tiling::segment_least,      scalar,      256,    32,   128,  32,   32,    one,   128,  64},
  {Tiling::exact_sum,          vectors,     256,    1,    64,   16,   12,    none,  0,    8},
  {Tiling::histogram,          passing,     256,    1,    64,   32,   6,     one,   0,    8},
});
// clang-format on

/// The most bytes of items that a work-item holds on a GPU with fewer registers than NVIDIA's.
struct RegisterBudget {
  Vendor vendor;
  /// Nothing for any.
  std::optional<Tiling> tiling;
  Index bytes;
};

// The first row that suits counts. scripts/registers checks that AMD's and Intel's do not spill.
// clang-format off
constexpr auto register_budgets = std::to_array<RegisterBudget>({
  {Vendor::amd,   {},                         256},
  {Vendor::intel, Tiling::reduce_by_key,      80},
  {Vendor::intel, Tiling::radix_split_stably, 96},
  {Vendor::intel, Tiling::radix_finish_pairs, 88},
  {Vendor::intel, Tiling::bucket_of_keys,     60},
  {Vendor::intel, Tiling::bucket_of_pairs,    44},
  {Vendor::intel, {},                         128},
  {Vendor::other, Tiling::reduce_by_key,      80},
  {Vendor::other, Tiling::radix_finish_pairs, 88},
  {Vendor::other, Tiling::bucket_of_keys,     60},
  {Vendor::other, Tiling::bucket_of_pairs,    44},
  {Vendor::other, {},                         96},
});
// clang-format on

constexpr Index vector_bytes = 16;
/// For a CPU, which has few registers and is slow to compile long loops.
constexpr Index short_tile_rows = 5;
/// Of one item for each work-item. A CPU driver keeps many copies of them all on one stack.
constexpr Index most_group_bytes = 128 << 10;

Index floor_power_of_two(Index n) {
  return static_cast<Index>(std::bit_floor(static_cast<std::size_t>(std::max<Index>(n, 1))));
}

Index largest_group(const Target& target, Index item_bytes) {
  return floor_power_of_two(
      std::min(static_cast<Index>(target.limits.group_size), most_group_bytes / item_bytes));
}

Index bytes_within_budget(const Tuning& tuning, const Device& device) {
  const auto* budget = std::ranges::find_if(register_budgets, [&](const RegisterBudget& row) {
    return row.vendor == device.vendor && row.tiling.value_or(tuning.tiling) == tuning.tiling;
  });
  if (budget == register_budgets.end() || (device.type & CL_DEVICE_TYPE_CPU)) return tuning.bytes;
  return std::min(tuning.bytes, budget->bytes);
}

TileShape usual_shape(const Tuning& tuning, const Device& device) {
  return {tuning.threads, bytes_within_budget(tuning, device), tuning.groups_per_unit};
}

TilePolicy arrange(Layout layout, Index threads, Index items, Index streamed_bytes) {
  const bool has_vectors = layout == vectors || layout == passing || layout == odd_vectors;
  const Index width =
      has_vectors ? floor_power_of_two(std::min(items, vector_bytes / streamed_bytes)) : 1;
  const Index rows = items / width;
  return {threads, width, layout == odd || layout == odd_vectors ? (rows - 1) | 1 : rows};
}

TilePolicy shortened(const Tuning& tuning, TilePolicy policy) {
  const bool is_odd = tuning.layout == odd || tuning.layout == odd_vectors;
  policy.rows = std::min(policy.rows, is_odd ? short_tile_rows : short_tile_rows - 1);
  return policy;
}

Index local_bytes(const Tuning& tuning, TilePolicy policy, Index item_bytes) {
  if (tuning.staged == none) return 0;
  Index each = 1;
  if (tuning.staged == all) each = policy.vector_width * policy.rows;
  if (tuning.staged == row) each = policy.rows + 1;
  // A quarter as many items again covers the rows of a group scan, and padding.
  const Index items = policy.threads * each + policy.threads / 4 + 1;
  return items * item_bytes + policy.threads * tuning.other_local_bytes + 1024;
}

Spans cut(Index count, Index most_spans, Index granule) {
  const Index granules = Spans{count, granule}.size();
  return {count, Spans{granules, most_spans}.size() * granule};
}

}  // namespace

Spans TilePolicy::spans(Index count) const {
  // Groups count in 32 bits.
  constexpr Index longest = Index{1} << 30;
  return cut(count, std::max(groups, count / longest + 1), tile());
}

std::string TilePolicy::name() const {
  return "bolt::kernels::TilePolicy<" + std::to_string(threads) + ", " +
         std::to_string(vector_width) + ", " + std::to_string(rows) + ">";
}

std::optional<TilePolicy> policy_for(const Target& target, Tiling tiling, ItemSizes items) {
  const auto* row = std::ranges::find_if(tunings, [&](const Tuning& tuning) {
    return tuning.tiling == tiling && std::cmp_less_equal(items.held, tuning.largest_item);
  });
  if (row == tunings.end() || target.strategy == Strategy::cpu) return std::nullopt;
  const Tuning& tuning = *row;
  const auto held = static_cast<Index>(items.held);
  const auto streamed = static_cast<Index>(items.streamed > 0 ? items.streamed : items.held);

  const TileShapes& shapes = tuned_shapes(target);
  const auto tuned = shapes.find(static_cast<std::size_t>(&tuning - tunings.data()));
  const TileShape shape =
      tuned != shapes.end() ? tuned->second : usual_shape(tuning, *target.device);
  const Index in_registers = tuning.layout == passing ? streamed : std::max(held, streamed);
  const Index per_thread = std::clamp<Index>(shape.bytes / in_registers, 1, tuning.most_items);
  const Index most_threads = largest_group(target, std::max(held, streamed));
  for (Index threads = std::min(shape.threads, most_threads); threads >= tuning.least_threads;
       threads /= 2) {
    TilePolicy policy = arrange(tuning.layout, threads, per_thread, streamed);
    if (target.device->type & CL_DEVICE_TYPE_CPU) policy = shortened(tuning, policy);
    policy.groups = static_cast<Index>(target.compute_units) * shape.groups_per_unit;
    if (std::cmp_less_equal(local_bytes(tuning, policy, held), target.limits.local_memory_bytes)) {
      return policy;
    }
  }
  return std::nullopt;
}

std::vector<TableRow> table_rows(const Device& device) {
  std::vector<TableRow> rows;
  rows.reserve(tunings.size());
  for (const Tuning& each : tunings) {
    rows.push_back({each.tiling,
                    each.largest_item,
                    each.least_threads,
                    {each.threads, each.bytes, each.groups_per_unit},
                    usual_shape(each, device)});
  }
  return rows;
}

TilePolicy policy_or_single(const Target& target, Tiling tiling, ItemSizes items) {
  constexpr Index plenty = Index{1} << 32;
  return policy_for(target, tiling, items)
      .value_or(TilePolicy{1, 1, 1, chunks_for(target, plenty).size()});
}

Index plain_group_size(const Target& target, std::size_t item_bytes) {
  return std::min<Index>(256, largest_group(target, static_cast<Index>(item_bytes)));
}

Spans chunks_for(const Target& target, Index count) {
  const auto units = static_cast<Index>(target.compute_units);
  // A core gets a few, to even out delays. A GPU needs many, and gets here only with large items.
  if (target.device->type & CL_DEVICE_TYPE_CPU) return cut(count, 4 * units, 4096);
  return cut(count, 32 * units, 128);
}

}  // namespace bolt::cl::detail
