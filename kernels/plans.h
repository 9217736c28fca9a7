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

}  // namespace bolt::cl::detail::views
