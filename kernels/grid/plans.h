// How launchers divide a range among work-groups. Compiled by the host compiler and the front end.
#pragma once

#include "bolt/cl/detail/shared/merge_path.h"

namespace bolt::cl::detail::accessors {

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

  Index size() const { return parts.size(); }
  Index first(Index part) const { return parts.first(part); }
  Index last(Index part) const { return parts.last(part); }

  /// The pair that gives `part`. Its output starts at its position `a`.
  MergeRanges<Index> pair_of(Index part) const {
    const Spans pairs{parts.count, pair_length};
    const Index pair = parts.first(part) / pair_length;
    const Index start = pairs.first(pair);
    const Index end = pairs.last(pair);
    const Index middle = end - start < a_length ? end : start + a_length;
    return MergeRanges<Index>{start, middle, middle - b_origin, end - b_origin};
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

/// The last of so many tiles publishes an inclusive prefix.
constexpr int look_back_block = 16;

/// How many words of a grid's state hold a value of so many bytes.
constexpr int state_words(int bytes) { return (bytes + 2) / 3; }

/// The counters of tickets and of arrivals have a memory line each.
constexpr int group_counter_words = 64;

/// So many neighbouring work-items search for neighbouring values.
constexpr Index search_row = 32;

/// Of the searches for `value_count` values among `count` items.
struct SearchPlan {
  Index count;
  Index value_count;
  /// A power of two. If the values are sorted, most answers are less than this past that of a row
  /// before.
  Index reach;
  int rows;
  int block_shift;
};

constexpr Index most_partition_groups = 2048;

// NOLINTBEGIN(modernize-avoid-c-arrays): device code
/// Of a partition in place. The counters that all groups contend for have a memory line each.
struct PartitionState {
  std::uint32_t claims[32];
  /// The rest are for each side.
  std::uint32_t taken[2][32];
  std::uint32_t spilled[2];
  std::uint32_t holes[2];
  std::uint32_t moved[2];
};
// NOLINTEND(modernize-avoid-c-arrays)

/// A work-item reduces a segment of up to this many items alone.
constexpr Index longest_short_segment = 64;

/// A segment of up to this many items is sorted by counting each item's rank.
constexpr int longest_ranked_segment = 96;

/// The stretch of a segment from `first` on that one group sorts, or makes in a merge.
struct SegmentPart {
  Index segment_first;
  Index segment_last;
  Index first;
};

/// Segments are sorted in ways that suit their lengths. These many ways have a list of parts.
constexpr int segment_classes = 5;
/// The last two: segments that are merged from parts, and those that the whole device sorts.
constexpr int merged_segments = 3;
constexpr int giant_segments = 4;

// NOLINTBEGIN(modernize-avoid-c-arrays): device code
struct SegmentClasses {
  Index longest_unlisted;
  /// Of a class's segments.
  Index longest[segment_classes];
  Index part_length;
  /// Where a class's list starts.
  Index list[segment_classes];
};

struct SegmentCensus {
  std::uint32_t parts[segment_classes];
  std::uint32_t most_passes;
  /// Those that are not the first of their segment.
  std::uint32_t later_parts;
};
// NOLINTEND(modernize-avoid-c-arrays)

}  // namespace bolt::cl::detail::accessors
