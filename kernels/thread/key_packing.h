// How the parts of a comparator's key share one number. Compiled by the host compiler and by the
// front end.
#pragma once

#include <cstdint>

namespace bolt::cl::detail::accessors {

constexpr int most_key_parts = 16;

/// The number is the sum of the taken parts' ranks, each shifted left, less `bias`.
struct KeyPacking {
  std::uint64_t bias;
  /// Only for unpacking: each part's least rank, as wide as its type, the first part lowest.
  std::uint64_t least_ranks;
  /// Zero for a part that is not taken.
  std::uint8_t widths[most_key_parts];  // NOLINT(modernize-avoid-c-arrays): device code
  std::uint8_t shifts[most_key_parts];  // NOLINT(modernize-avoid-c-arrays): device code
};

}  // namespace bolt::cl::detail::accessors
