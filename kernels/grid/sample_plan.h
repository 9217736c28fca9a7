// How a sample sort divides its work. Compiled by the host compiler and by the front end.
#pragma once

#include <cstdint>

#include "kernels/thread/scramble.h"

namespace bolt::cl::detail::accessors {

constexpr int most_sample_buckets = 1024;

/// A work-item looks up a bucket's piece of so many tiles.
constexpr int pieces_each = 2;

/// The positions that matter to the caller. Every bucket lands where a full sort would put it.
struct Wanted {
  /// Buckets with none of the positions from `first` up to `last` stay unsorted.
  std::int32_t first;
  std::int32_t last;
  /// Those from here on are not even stored.
  std::int32_t stored;
};

struct SamplePlan {
  std::int32_t count;
  /// Both are powers of two.
  std::int32_t sample_size;
  std::int32_t buckets;
  std::int32_t tile_length;
  std::int32_t tiles;
  Wanted wanted;

  /// A position at random in the `i`-th stratum.
  int sampled(int i) const {
    const std::uint32_t random = scrambled(static_cast<std::uint32_t>(i));
    const auto stratum = static_cast<std::uint32_t>(count / sample_size);
    const int longer = count % sample_size;
    return i * static_cast<int>(stratum) + (i < longer ? i : longer) +
           static_cast<int>(std::uint64_t{random} * stratum >> 32);
  }
};

}  // namespace bolt::cl::detail::accessors
