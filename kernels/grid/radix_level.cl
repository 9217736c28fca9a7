// The scratch of one level of the hybrid radix sort.

#include "kernels/grid/radix_plans.h"
#include "kernels/group/tile.cl"
#include "kernels/thread/radix_bins.cl"
#include "kernels/thread/scramble.h"

namespace bolt::kernels {

/// Each array of counts or positions has a row of `Bins` for each tile, span or bucket.
template <class Order, int Bins, class Position>
struct [[bolt::spread]] Level {
  using Key = typename Order::key_type;
  using Rank = RankOf<Order>;
  using position_type = Position;
  static constexpr int bins = Bins;

  Order order;
  RadixLevel plan;
  global Bucket* buckets;
  /// The least rank of each bin.
  global Key* lows;
  /// Only the first level may have one.
  global BinCurve<2 * Bins>* curve;
  global uint* bucket_of_span;
  global BucketTile* tiles;
  /// How many items of a tile's span, up to the tile's end, are in each bin.
  global uint* counts;
  /// For a bucket's first span, where each bin starts. For the others, how far into the bin.
  global Position* starts;

  /// This work-item's entry of a row.
  static Index entry(Index row) { return row * Bins + thread_id(); }
  static bool has_bin() { return thread_id() < Bins; }
};

/// A bucket's way from keys to bins. Lives in local memory.
template <class L>
struct Classifier {
  using Rank = typename L::Rank;

  union {
    SplitterTree<Rank, L::bins> tree;
    BinCurve<2 * L::bins> curve;
  };

  /// Every work-item calls this, a barrier before `for_each_bin`.
  void load(const L& level, uint bucket, Binning binning) {
    const int t = thread_id();
    if (binning == Binning::splitters && L::has_bin()) tree.set(t, level.lows[L::entry(bucket)]);
    if (binning == Binning::curve && L::has_bin()) {
      curve.cells[t] = level.curve->cells[t];
      curve.cells[L::bins + t] = level.curve->cells[L::bins + t];
    }
  }

  /// Calls `use(k, bin)` for each key.
  template <int N, class Use>
  void for_each_bin(const L& level, const Bucket& bucket, typename L::Key (&keys)[N],
                    Use use) const {
    const EvenBins<Rank> even{static_cast<Rank>(bucket.even.low),
                              static_cast<Rank>(bucket.even.high), bucket.even.shift,
                              bucket.even.scale};
    if (bucket.binning == Binning::even) {
      // The mask is for a level that goes by one digit.
      by_eights(level, keys, use, [&](Rank rank) { return bin_of(even, rank) & (L::bins - 1); });
    } else if (bucket.binning == Binning::curve) {
      by_eights(level, keys, use, [&](Rank rank) { return curve.bin_of(even, rank); });
    } else {
      by_eights(level, keys, use, [&](Rank rank) { return tree.bin_of(rank); });
    }
  }

 private:
  /// `use` may write to local memory, which would keep lookups there from overlapping.
  template <int N, class Use, class BinOf>
  static void by_eights(const L& level, typename L::Key (&keys)[N], Use& use, BinOf bin_of) {
#pragma unroll
    for (int first = 0; first < N; first += 8) {
      uint bins[8];
#pragma unroll
      for (int k = 0; k < 8; ++k) {
        if (first + k < N) bins[k] = bin_of(level.order.rank(keys[first + k]));
      }
#pragma unroll
      for (int k = 0; k < 8; ++k) {
        if (first + k < N) use(first + k, bins[k]);
      }
    }
  }
};

}  // namespace bolt::kernels
