// The memory that a range may touch, and the one place that decides whether two ranges overlap.
#pragma once

#include <boost/container/small_vector.hpp>
#include <cstddef>
#include <cstdint>
#include <span>

#include "bolt/cl/detail/erasure/term.h"

namespace bolt::cl::detail {

enum class Overlap : std::uint8_t {
  apart,
  /// Each item that they share is used by both at one position, and at no other.
  in_place,
  crossing
};

/// How closely to look at a host range that is not contiguous.
enum class Scrutiny : std::uint8_t { ends, every_item };

/// The positions of its vector that a device range may touch.
Window touched(const Range& range);

class Footprint {
 public:
  /// Where the range is now: in its buffer once it is staged. Other terms have no footprint.
  explicit Footprint(const Term& term, Scrutiny scrutiny = Scrutiny::ends);
  /// Of the part of a host range that `bytes` hold.
  Footprint(const Term& term, std::span<const std::byte> bytes);

  Overlap with(const Footprint& other) const;

 private:
  /// Adjacent bytes, and where the range would start if all its items were adjacent too.
  struct Extent {
    std::intptr_t first;
    std::intptr_t last;
    std::intptr_t origin;
  };

  void add(std::intptr_t first, Index position, Index count);

  /// A vector or a buffer, or null for the host's memory.
  const void* memory_ = nullptr;
  /// In rising order.
  boost::container::small_vector<Extent, 2> extents_;
  Index item_bytes_;
  bool keeps_to_own_position_;
  bool is_only_ends_ = false;
};

/// Whether, with positions handled in parallel, a write to the range `written` could change an item
/// of the range `read` before its use.
bool may_overwrite(const Term& written, const Term& read, Scrutiny scrutiny = Scrutiny::ends);

/// Whether the staged accessor `out` writes to any memory of the staged accessor `in`, even in
/// place.
bool is_written_by(const Term& in, const Term& out);

}  // namespace bolt::cl::detail
