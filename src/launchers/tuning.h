// How each engine cuts up its work on a target.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "kernels/grid/plans.h"
#include "runtime/target.h"

namespace bolt::cl::detail {

using accessors::Index;
using accessors::Spans;

/// Each of `threads` work-items holds `rows` vectors of `vector_width` items.
struct TilePolicy {
  Index threads;
  Index vector_width;
  Index rows;
  /// How many groups to launch of a kernel that loops over tiles.
  Index groups = 1;

  Index tile() const { return threads * vector_width * rows; }
  /// Up to `groups` spans of whole tiles.
  Spans spans(Index count) const;
  /// As the kernels' template argument.
  std::string name() const;
};

/// The families of tile kernels.
enum class Tiling : std::uint8_t {
  copy,
  reduce,
  find,
  select,
  copy_selected,
  partition,
  scan,
  scan_by_key,
  reduce_by_key,
  radix_sample,
  radix_split,
  radix_split_stably,
  radix_finish_keys,
  radix_finish_pairs,
  lone_tile_sort,
  enumeration_sort,
  sample_ranking,
  sample_splitting,
  bucket_of_keys,
  bucket_of_pairs,
  bucket_merging,
  refill_bytes,
  merge,
  sets,
  segment_blocks,
  segment_teams,
  short_segment_sort,
  segment_least,
  exact_sum,
  histogram,
  copy_pairs
};

/// The sizes of the items that a kernel holds, and of the widest that it streams from memory.
struct ItemSizes {
  std::size_t held;
  std::size_t streamed;
};

/// Nothing if the target's strategy does not use these kernels, or no tile of such items fits the
/// device. The launcher then takes the next more portable kernels; the `_chunks` ones always fit.
std::optional<TilePolicy> policy_for(const Target& target, Tiling tiling, ItemSizes items);

/// A row of the table behind `policy_for`, as far as `bolt-info --tune` needs it.
struct TableRow {
  Tiling tiling;
  Index largest_item;
  Index least_threads;
  TileShape measured;
  /// That shape, within the device's budget of registers.
  TileShape usual;
};

std::vector<TableRow> table_rows(const Device& device);

/// As `policy_for`, or else groups of one work-item, for kernels that work in those too.
TilePolicy policy_or_single(const Target& target, Tiling tiling, ItemSizes items);

/// The largest power of two that a kernel with no policy of its own should have for a group.
Index plain_group_size(const Target& target, std::size_t item_bytes);

/// Chunks for the kernels in which each work-item works alone.
Spans chunks_for(const Target& target, Index count);

/// How many items a group makes in a pass of merge sort. Its first runs are as long.
inline Index merged_part_length(TilePolicy policy) {
  return (policy.threads - accessors::most_ways) * policy.rows;
}

/// The length of the runs and parts of the `_chunks` merge kernels.
inline constexpr Index merge_chunk_length = 1024;

}  // namespace bolt::cl::detail
