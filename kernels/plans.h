// How drivers divide a range among work-groups. Compiled by the host compiler and the front end.
#pragma once

#include "bolt/cl/detail/shared/merge_path.h"

namespace bolt::cl::detail::views {

/// `count` positions, cut into spans of `length`.
struct Spans {
  Index count;
  Index length;

  Index size() const { return (count + length - 1) / length; }
  Index first(Index span) const { return span * length; }
  Index last(Index span) const { return count - first(span) < length ? count : first(span + 1); }
};

/// Merges of pairs of runs, with the output cut into `parts`. No part straddles two pairs.
struct MergePlan {
  Spans parts;
  Index a_length;
  Index pair_length;
  /// Where the `b` side's position 0 would be if it followed the `a` side in one array.
  Index b_origin;

  /// The pair that gives `part`. Its output starts at its position `a`.
  MergeRanges<Index> pair_of(Index part) const {
    const Spans pairs{parts.count, pair_length};
    const Index pair = parts.first(part) / pair_length;
    const Index first = pairs.first(pair);
    const Index last = pairs.last(pair);
    const Index middle = last - first < a_length ? last : first + a_length;
    return MergeRanges<Index>{first, middle, middle - b_origin, last - b_origin};
  }
};

constexpr int most_ways = 8;

/// Merges of `ways` runs each, which is a power of two. No part straddles two runs.
struct WaysPlan {
  Spans parts;
  /// In parts, as a shift.
  int log2_run_length;
  int ways;

  /// Where run `way` of the merge that gives `part` starts. Those from `ways` on are empty.
  Index run_start(Index part, int way) const {
    const Index run = (part >> log2_run_length & -Index{ways}) + (way < ways ? way : ways);
    const Index start = parts.first(run << log2_run_length);
    return start < parts.count ? start : parts.count;
  }
  bool ends_its_merge(Index part) const { return parts.last(part) == run_start(part, ways); }
};

constexpr int byte_values = 256;

/// The counters of `count_bytes` are narrow.
constexpr Index most_counted_by_a_group = Index{1} << 18;

/// Of the 48 KiB of local memory that NVIDIA's driver allows a group.
constexpr int sweep_staging_bytes = 45 * 1024;

/// One launch of a radix pass, over fewer than 2^29 items.
struct Sweep {
  Index first;
  Index last;
  /// The bits of the keys' ranks that earlier passes sorted by.
  std::uint64_t sorted_bits;
  std::uint32_t byte;
  std::uint32_t parity;
  std::uint32_t row;
  std::uint32_t next_row;
};

}  // namespace bolt::cl::detail::views
