// The two short kernels of a level of the hybrid radix sort, each with a group for each bucket.
// `radix_sample` chooses the bins before they are counted, and `radix_scan` places them afterwards.
// A poor sample costs time, never a wrong order.

#include "kernels/grid/radix_level.cl"
#include "kernels/group/radix_sort.cl"
#include "kernels/group/scan.cl"

namespace bolt::kernels {

/// Lives in local memory. Every work-item makes each call.
template <class P, class L>
struct Sample {
  using Rank = typename L::Rank;

  /// A power of two of them.
  Rank ranks[P::tile];
  uint in_bin[L::bins];
  int is_crowded;
  int repeats;
  BinCurve<2 * L::bins> curve;
  union {
    GroupScan<RankRange<Rank>, P::threads> ranges;
    GroupScan<uint, P::threads> sums;
  };

  /// Takes a key at random from each of `size` strata, and returns their range.
  template <class Keys>
  RankRange<Rank> draw(const L& level, Keys& keys, Stretch items, int size) {
    const ulong stratum = (items.count << 8) / size;
    Rank drawn[P::items];
#pragma unroll
    for (int k = 0; k < P::items; ++k) {
      drawn[k] = 0;
      if (k > 0 && k * P::threads >= size) continue;
      const uint i = striped<P>(k) & (size - 1);
      const uint random = scrambled(i + level.plan.number * P::tile) >> 16;
      drawn[k] =
          level.order.rank(keys.load(items.first + (i * stratum + (random * stratum >> 16) >> 8)));
    }
    JoinRanges join;
    RankRange<Rank> own{drawn[0], drawn[0]};
#pragma unroll
    for (int k = 0; k < P::items; ++k) {
      if (k > 0 && k * P::threads >= size) continue;
      ranks[striped<P>(k)] = drawn[k];
      own = join(own, RankRange<Rank>{drawn[k], drawn[k]});
    }
    return ranges.run(own, P::threads, join).aggregate;
  }

  template <class BinOf>
  bool fits(int size, uint most_in_bin, BinOf bin_of) {
    sync_group();
    if (L::has_bin()) in_bin[thread_id()] = 0;
    if (thread_id() == 0) is_crowded = 0;
    sync_group();
    for (int i = thread_id(); i < size; i += P::threads) {
      if (atomic_inc(&in_bin[bin_of(ranks[i])]) == most_in_bin) is_crowded = 1;
    }
    sync_group();
    return is_crowded == 0;
  }

  /// Whether keys come in such heaps that bins of equal width get unequal shares.
  bool is_lumpy(int size) {
    const auto slot = [&](int i) -> uint& {
      const auto folded = static_cast<uint>(ranks[i] ^ ulong{ranks[i]} >> 32);
      return curve.cells[folded * 0x9E3779B1U >> (31 - log2_of(L::bins))];
    };
    if (thread_id() == 0) repeats = 0;
    for (int i = thread_id(); i < size; i += P::threads)
      atomic_xchg(&slot(i), static_cast<uint>(i));
    sync_group();
    for (int i = thread_id(); i < size; i += P::threads) {
      if (slot(i) != i && ranks[slot(i)] == ranks[i]) atomic_inc(&repeats);
    }
    sync_group();
    return repeats >= 4;
  }

  /// Gives each of the `cells` a share of the `bins` as large as its share of the sample.
  void fit_curve(EvenBins<Rank> cells, int size, uint bins) {
    uint* own = curve.cells + 2 * thread_id();
    if (L::has_bin()) own[0] = own[1] = 0;
    sync_group();
    for (int i = thread_id(); i < size; i += P::threads)
      atomic_inc(&curve.cells[bin_of(cells, ranks[i])]);
    sync_group();
    uint before = exclusive_sum(sums, L::has_bin() ? own[0] + own[1] : 0, L::bins).before;
    const auto start_at = [&](uint drawn) { return drawn * (256 * bins - 1) / size; };
    for (int k = 0; k < 2 && L::has_bin(); ++k) {
      const uint start = start_at(before);
      before += own[k];
      own[k] = start << 16 | (start_at(before) - start);
    }
  }

  /// Bitonic sort.
  void sort(int size) {
    for (int length = 2; length <= size; length *= 2) {
      for (int distance = length / 2; distance > 0; distance /= 2) {
#pragma unroll 4
        for (int pair = thread_id(); pair < size / 2; pair += P::threads) {
          const int i = 2 * pair - (pair & (distance - 1));
          const Rank a = ranks[i];
          const Rank b = ranks[i + distance];
          if ((b < a) != ((i & length) == 0)) continue;
          ranks[i] = b;
          ranks[i + distance] = a;
        }
        sync_group();
      }
    }
  }

  /// After `sort`. A key that is met twice gets a bin to itself, which then needs no more sorting.
  Rank splitter(int bin, int size, Rank high) const {
    const int step = size / L::bins;
    const Rank rank = ranks[bin * step];
    return rank == ranks[(bin - 1) * step] && bin > 1 && rank < high ? rank + 1 : rank;
  }
};

/// Widens a sample's range to what the keys likely span. Round ends make bins of whole digits, and
/// a narrow range gets a bin on each side for the keys that the sample missed.
template <class Rank>
RankRange<Rank> likely_range(RankRange<Rank> sampled, Rank low, Rank high, uint bins) {
  const Rank width = sampled.high - sampled.low;
  if (width < bins - 2)
    return {sampled.low - (sampled.low > low), sampled.high + (sampled.high < high)};
  const Rank mask = (Rank{1} << max(bit_width(width) - 7, 0)) - 1;
  return {sampled.low - low <= mask ? low : sampled.low & ~mask,
          high - sampled.high <= mask ? high : sampled.high | mask};
}

/// Fewer bins make longer runs, which are quicker to write. So the levels that a bucket needs share
/// the work evenly, and the last makes bins that just fill a batch, or half of one if it can.
template <int Bins>
uint bins_for(Index count, int batch) {
  constexpr float fill = 0.9F;
  constexpr float margin = 1.05F;
  const float batches = static_cast<float>(count) / batch;
  const float levels = ceil(log2(batches / 0.98F) / log2_of(Bins));
  float bins = margin * exp2(log2(batches / fill) / max(levels, 1.0F));
  if (levels <= 1) bins = ceil(batches / fill) * (2 * batches / fill < Bins ? 2 : 1);
  return static_cast<uint>(clamp(bins, Bins / 4.0F, 1.0F * Bins));
}

/// The first level makes its one bucket of all `count` items.
template <class P, class Order, int Bins, class Position, class Keys>
TILE_KERNEL(P)
radix_sample(Level<Order, Bins, Position> level, Index count, Keys keys,
             global RadixCensus* census) {
  using L = decltype(level);
  using Rank = typename L::Rank;
  local Sample<P, L> sample;

  const int t = thread_id();
  Bucket bucket{{0, count}, 0, static_cast<typename L::Key>(-1), 0, 0};
  if (count == 0) bucket = level.buckets[group_id()];
  const auto low = static_cast<Rank>(bucket.low);
  const auto high = static_cast<Rank>(bucket.high);
  const Spans spans = level.plan.limits.spans(bucket.items.count);
  for (int span = t; span < spans.size(); span += P::threads)
    level.bucket_of_span[bucket.first_span + span] = static_cast<uint>(group_id());

  const Index wanted = clamp(bucket.items.count / 512, Index{4 * L::bins}, Index{P::tile});
  const int size = 1 << (bit_width(static_cast<uint>(wanted)) - 1);
  const Stretch source{bucket.items.first + bucket.skew, bucket.items.count};
  const auto range = likely_range(sample.draw(level, keys, source, size), low, high, L::bins);
  // So few ranks may end in bins of one each, which is quicker still.
  const bool is_narrow = range.high - range.low < Bins * Bins;
  const uint bins = sample.is_lumpy(size) || is_narrow
                        ? Bins
                        : bins_for<Bins>(bucket.items.count, level.plan.limits.batch);
  EvenBins<Rank> even = even_bins(range.low, range.high, bins);

  // Half as many again as the mean, with room for chance; or whatever makes half a batch.
  const float mean = static_cast<float>(size) / bins;
  const auto most_in_bin =
      max(static_cast<uint>(1.5F * mean + 5 * sqrt(mean) + 2),
          static_cast<uint>(size * level.plan.limits.batch / 2 / bucket.items.count));
  const bool goes_by_digit = level.plan.digit_shift >= 0;
  const bool is_even =
      sample.fits(size, most_in_bin, [&](Rank rank) { return bin_of(even, rank); }) ||
      range.high - range.low < Bins || goes_by_digit;
  const EvenBins<Rank> cells = sample.curve.cut(range.low, range.high);
  bool is_curved = false;
  if (!is_even && level.plan.number == 0 && !is_narrow) {
    sample.fit_curve(cells, size, bins);
    is_curved =
        sample.fits(size, most_in_bin, [&](Rank rank) { return sample.curve.bin_of(cells, rank); });
  }
  sample.sort(is_even || is_curved ? 0 : size);

  if (is_curved) even = cells;
  if (goes_by_digit)
    even = {0, high, static_cast<uint>(level.plan.digit_shift), 1U << even.fraction_bits};
  bucket.even = {even.low, even.high, even.shift, even.scale};
  bucket.binning = is_even ? Binning::even : is_curved ? Binning::curve : Binning::splitters;
  const auto bin_at = [&](Rank rank) {
    return is_curved ? sample.curve.bin_of(even, rank) : bin_of(even, rank);
  };
  bucket.top_bin = is_even || is_curved ? bin_at(high) : Bins - 1;
  if (L::has_bin()) {
    level.lows[L::entry(group_id())] =
        static_cast<typename L::Key>(t == 0                 ? low
                                     : is_even || is_curved ? lowest_in(t, low, high, bin_at)
                                                            : sample.splitter(t, size, high));
  }
  for (int cell = t; is_curved && cell < 2 * Bins; cell += P::threads)
    level.curve->cells[cell] = sample.curve.cells[cell];
  sync_group_globally();
  if (t == 0) level.buckets[group_id()] = bucket;
  if (t == 0 && group_id() == 0) *census = RadixCensus{};
}

/// Gives each span its offset in this work-item's bin, and returns the bin's length.
template <class L>
Index scan_spans(const L& level, const Bucket& bucket) {
  constexpr int batch = 24;
  const Spans spans = level.plan.limits.spans(bucket.items.count);
  const auto count = static_cast<int>(spans.size());
  typename L::position_type length = 0;
  if (count == 1) return level.counts[L::entry(bucket.first_tile + spans.count - 1)];
  for (int first = 0; first < count; first += batch) {
    uint counts[batch];
#pragma unroll
    for (int k = 0; k < batch; ++k) {
      const int last_tile =
          min((first + k + 1) * static_cast<int>(spans.length), static_cast<int>(spans.count)) - 1;
      counts[k] = level.counts[L::entry(bucket.first_tile + last_tile)];
    }
#pragma unroll
    for (int k = 0; k < batch; ++k) {
      if (first + k >= count) continue;
      level.starts[L::entry(bucket.first_span + first + k)] = length;
      length += counts[k];
    }
  }
  return length;
}

/// Joins neighbouring bins to batches. Lives in local memory.
template <int Bins>
struct Batching {
  /// Of each bin, up to one more than a batch may have.
  int lengths[Bins];
  /// Of the batch that each bin starts, or zero.
  int batch_lengths[Bins];
  uint numbers[Bins];
  /// The bin after its last.
  int ends[Bins];
  uint first_number;

  void run(int bins, int capacity, global uint* batch_count) {
    uint batches = 0;
    int first = 0;
    int length = 0;
#pragma unroll 8
    for (int bin = 0; bin <= bins; ++bin) {
      const int more = bin < bins ? lengths[bin] : capacity + 1;
      if (length + more > capacity) {
        if (length > 0 && length <= capacity) {
          batch_lengths[first] = length;
          numbers[first] = batches++;
          ends[first] = bin;
        }
        first = bin;
        length = 0;
      }
      length += more;
    }
    first_number = atomic_add(batch_count, batches);
  }
};

/// P has a work-item for each bin.
template <class P, class Order, int Bins, class Position>
TILE_KERNEL(P)
radix_scan(Level<Order, Bins, Position> level, global RadixCensus* census,
           global Bucket* next_buckets, global Batch* batches) {
  using L = decltype(level);
  local GroupScan<Index, P::threads> scan;
  local Batching<L::bins> batching;
  local int has_mixed_bin;
  local int is_one_key;

  const int t = thread_id();
  const RadixLimits limits = level.plan.limits;
  const Bucket bucket = level.buckets[group_id()];
  const bool follows_guess = level.plan.follows_guess;
  if (bucket.verdict != BucketVerdict::split && !follows_guess) return;
  const Index length =
      follows_guess ? level.starts[t] - level.counts[t] : scan_spans(level, bucket);
  if (follows_guess && length > level.counts[Bins + t])
    atomic_or(&census->verdicts, 1U << static_cast<int>(BucketVerdict::abandoned));
  if (t == 0) has_mixed_bin = is_one_key = 0;
  const Index first = bucket.items.first + exclusive_sum(scan, length).before;
  level.starts[L::entry(bucket.first_span)] = first;

  const auto low = level.lows[L::entry(group_id())];
  const ulong high = t < bucket.top_bin ? level.lows[L::entry(group_id()) + 1] - 1 : bucket.high;
  const bool is_equal = low == high;
  if (length > 0 && (!is_equal || level.order.has_twins(low))) has_mixed_bin = 1;
  if (length == bucket.items.count && is_equal) is_one_key = 1;
  // A bin of one key that lands in the result is done. Only a long one is worth parting batches
  // for.
  const bool is_done = is_equal && !level.plan.reads_result && 2 * length > limits.batch;
  // Guessed bins have gaps between them, and so cannot be joined.
  const bool is_bucket = length > (follows_guess ? 0 : limits.batch);
  batching.lengths[t] = is_done || is_bucket ? limits.batch + 1 : static_cast<int>(length);
  batching.batch_lengths[t] = 0;
  sync_group_globally();

  const bool is_final = level.plan.digit_shift >= 0;
  BucketVerdict verdict = BucketVerdict::split;
  if (has_mixed_bin == 0 && level.plan.may_refill) verdict = BucketVerdict::refill;
  if (!is_final && is_one_key != 0 && level.plan.reads_result) verdict = BucketVerdict::is_sorted;
  const bool leaves_work = verdict == BucketVerdict::split && !is_final &&
                           (has_mixed_bin != 0 || level.plan.reads_result);
  if (t == 0) {
    level.buckets[group_id()].verdict = verdict;
    atomic_or(&census->verdicts, 1U << static_cast<int>(verdict));
    if (leaves_work) batching.run(bucket.top_bin + 1, limits.batch, &census->batches);
  }
  sync_group();

  if (batching.batch_lengths[t] > 0) {
    const int end = batching.ends[t];
    const ulong last =
        end <= bucket.top_bin ? level.lows[group_id() * Bins + end] - 1 : bucket.high;
    // An outer bin may reach far past its keys.
    const bool is_tight =
        low >= bucket.even.low && last <= bucket.even.high && bucket.binning == Binning::even;
    batches[batching.first_number + batching.numbers[t]] =
        Batch{{first, batching.batch_lengths[t]}, is_tight ? low : 1UL, is_tight ? last : 0};
  }
  if (leaves_work && is_bucket && !is_done) {
    const Spans spans = limits.spans(length);
    const uint first_tile = atomic_add(&census->tiles, static_cast<uint>(spans.count));
    const uint first_span = atomic_add(&census->spans, static_cast<uint>(spans.size()));
    next_buckets[atomic_inc(&census->buckets)] =
        Bucket{{first, length}, low,        high,
               first_tile,      first_span, follows_guess ? level.counts[t] - first : 0};
  }
}

}  // namespace bolt::kernels
