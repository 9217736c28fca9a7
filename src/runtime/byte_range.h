#pragma once

#include <algorithm>
#include <cstddef>
#include <limits>

namespace bolt::cl::detail {

/// The bytes of a buffer from `first` up to, but without, `last`. The default stands for bytes
/// that may lie anywhere, as those that indices name.
struct ByteRange {
  std::size_t first = 0;
  std::size_t last = std::numeric_limits<std::size_t>::max();

  bool overlaps(ByteRange other) const {
    return std::max(first, other.first) < std::min(last, other.last);
  }
  bool is_anywhere() const { return *this == ByteRange(); }
  friend bool operator==(ByteRange, ByteRange) = default;
};

}  // namespace bolt::cl::detail
