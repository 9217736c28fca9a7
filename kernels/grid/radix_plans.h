// What the kernels of the hybrid radix sort hand to each other. Compiled by the host compiler and
// by the front end.
//
// A level splits each of its buckets into bins. Bins that fit in local memory are joined to
// batches, which one group finishes; larger ones are the next level's buckets.
#pragma once

#include <cstdint>

#include "kernels/grid/plans.h"
#include "kernels/thread/radix_order.h"

namespace bolt::cl::detail::accessors {

/// How a bucket finds bins. Each way is slower than the one before, and copes with more.
enum class Binning : std::uint8_t { even, curve, splitters };

enum class BucketVerdict : std::uint8_t {
  split,
  /// Each bin holds one key, so the counts alone give the result.
  refill,
  is_sorted,
  /// Its bins have room for a little more than a sample suggests, and are not counted.
  guessed,
  /// The level must start again: a bin has outgrown that room, or the order of equal keys shows.
  abandoned
};

struct Stretch {
  Index first;
  Index count;
};

struct Batch {
  Stretch items;
  /// No rank in it lies outside these. If `low` is the greater, the group must look for itself.
  std::uint64_t low;
  std::uint64_t high;
};

struct Bucket {
  Stretch items;
  /// No rank in it lies outside these.
  std::uint64_t low;
  std::uint64_t high;
  /// Where its rows start among those of the level's tiles and spans.
  std::uint32_t first_tile;
  std::uint32_t first_span;
  /// How much further on its items are read from, after a level that guessed.
  Index skew;

  /// Its bins, or the cells of its curve. With splitters, only the likely range.
  EvenBins<std::uint64_t> even;
  std::uint32_t top_bin;
  Binning binning;
  BucketVerdict verdict;
};

/// All that a downsweep must know to start loading.
struct BucketTile {
  Index first;
  std::int32_t count;
  std::uint32_t bucket;
  std::uint32_t span;
  std::uint32_t starts_span;
};

/// What a level has found, and how much work it leaves.
struct RadixCensus {
  /// Of the next level.
  std::uint32_t buckets;
  std::uint32_t spans;
  std::uint32_t tiles;

  std::uint32_t batches;
  std::uint32_t crowded;
  /// A bit for each `BucketVerdict` that a bucket has.
  std::uint32_t verdicts;
  std::uint32_t has_twins;

  bool has(BucketVerdict verdict) const { return (verdicts >> static_cast<int>(verdict) & 1) != 0; }
};

struct RadixLimits {
  std::int32_t tile;
  std::int32_t batch;
  /// A span is the tiles that one group counts. Few spans keep the scan of their counts short.
  std::int32_t most_spans;
  std::int32_t shortest_span;

  /// Over the tiles of a bucket.
  Spans spans(Index count) const {
    const Index tiles = Spans{count, tile}.size();
    const Index length = Spans{tiles, most_spans}.size();
    return Spans{tiles, length > shortest_span ? length : shortest_span};
  }
};

/// Of the estimate of a first level's bins. A bin of n sampled keys gets room for
/// n + deviations * sqrt(n) + padding such shares of the range.
struct RadixGuess {
  static constexpr float deviations = 5.5F;
  static constexpr float padding = 40;
  /// The sample has so many neighbouring keys from each of its strata.
  static constexpr int run = 32;
  /// And so many keys for each work-item.
  static constexpr int keys_each = 64;

  std::uint32_t sample_size;
  /// Of the spare.
  std::uint32_t room;
};

/// A level that goes by the digit at `shift` makes a pass of a sort from the lowest digit up.
struct RadixLevel {
  RadixLimits limits;
  std::int32_t number;
  /// Negative if the bins are chosen from a sample.
  std::int32_t digit_shift;
  /// Whether it reads the caller's items and writes the spare, or the reverse.
  bool reads_result;
  bool may_refill;
  /// Whether the keys have already been split into guessed bins.
  bool follows_guess;
};

}  // namespace bolt::cl::detail::accessors
