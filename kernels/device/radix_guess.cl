// The first level of a long sort need not count its keys. A large sample tells each bin's length
// closely enough to set room aside, and tiles claim that room by atomics anyway. The next level
// closes the gaps. A wrong guess costs one split, since the keys are still where they were.

#include "kernels/grid/radix_level.cl"
#include "kernels/grid/state.cl"
#include "kernels/group/scan.cl"

namespace bolt::kernels {

/// Counts the sample in two halves. Every work-item calls this, and learns whether it met a twin.
template <class L, class Keys>
bool count_sample(const L& level, const Bucket& bucket, RadixGuess guess, Keys& in,
                  const Classifier<L>& classifier, uint (&counts)[2][L::bins]) {
  constexpr int rows = 64 / sizeof(typename L::Rank);
  constexpr int runs_in_row = L::bins / RadixGuess::run;
  const ulong stratum = (bucket.items.count << 8) / (guess.sample_size / RadixGuess::run);
  const auto leeway = static_cast<uint>(stratum >> 8) - RadixGuess::run;
  bool has_twin = false;
#pragma unroll 1
  for (int done = 0; done < RadixGuess::keys_each; done += rows) {
    const auto run_at = [&](int k) {
      return (static_cast<uint>(group_id()) * RadixGuess::keys_each + done + k) * runs_in_row +
             thread_id() / RadixGuess::run;
    };
    typename L::Key keys[rows];
#pragma unroll
    for (int k = 0; k < rows; ++k) {
      keys[k] = in.load((run_at(k) * stratum >> 8) + mul_hi(scrambled(run_at(k)), leeway) +
                        thread_id() % RadixGuess::run);
    }
    classifier.for_each_bin(level, bucket, keys, [&](int k, uint bin) {
      atomic_inc(&counts[run_at(k) % 2][bin]);
      has_twin |= level.order.is_twin(keys[k]);
    });
  }
  return has_twin;
}

/// P has a work-item for each bin. The counters of `state` are two rows of bins, and a flag for
/// twins. The last group leaves each bin's start in the level's first row of counts, and its room
/// in the second.
template <class P, class Order, int Bins, class Position, class Keys>
TILE_KERNEL(P)
radix_guess(Level<Order, Bins, Position> level, RadixGuess guess, GridState state, Keys in,
            global RadixCensus* census) {
  using L = decltype(level);
  local Classifier<L> classifier;
  local uint counts[2][Bins];
  local GroupScan<ulong, P::threads> scan;
  local int is_last;

  const int t = thread_id();
  const Bucket bucket = level.buckets[0];
  // Counts may be all that it takes to sort keys of few values.
  if (bucket.binning == Binning::splitters || bucket.even.high - bucket.even.low < Bins) return;
  classifier.load(level, 0, bucket.binning);
  counts[0][t] = counts[1][t] = 0;
  sync_group();
  if (count_sample(level, bucket, guess, in, classifier, counts))
    atomic_or(state.words + 2 * Bins, 1U);
  sync_group();
  atomic_add(state.words + t, counts[0][t]);
  atomic_add(state.words + Bins + t, counts[1][t]);
  arch::fence();
  sync_group_globally();
  if (t == 0) is_last = state.arrives_last_in_order();
  sync_group_globally();
  if (is_last == 0) return;

  const auto even_runs = static_cast<float>(atomic_xchg(state.words + t, 0U));
  const auto odd_runs = static_cast<float>(atomic_xchg(state.words + Bins + t, 0U));
  const float sampled = even_runs + odd_runs;
  const auto room =
      static_cast<uint>((sampled + RadixGuess::deviations * sqrt(sampled) + RadixGuess::padding) *
                        (static_cast<float>(bucket.items.count) / guess.sample_size));
  const auto [start, all_room] = exclusive_sum(scan, ulong{room});
  level.starts[t] = level.counts[t] = static_cast<uint>(start);
  level.counts[Bins + t] = room;

  // If neighbouring keys are alike, the halves differ by more than chance, and so would the bins.
  // This is Pearson's chi-squared, in sixteenths, above its degrees of freedom.
  const float difference = even_runs - odd_runs;
  const auto term = static_cast<uint>(16 * difference * difference / max(sampled, 1.0F));
  const ulong test = exclusive_sum(scan, upsample(term, uint{sampled > 0})).aggregate;
  if (t > 0) return;
  const bool is_sound = test >> 32 <= 21 * (test & 0xFFFF) + 128 && all_room <= guess.room;
  const bool has_twins = atomic_xchg(state.words + 2 * Bins, 0U) != 0;
  if (!is_sound && !has_twins) return;
  const auto verdict = has_twins ? BucketVerdict::abandoned : BucketVerdict::guessed;
  level.buckets[0].verdict = verdict;
  census->verdicts = 1U << static_cast<int>(verdict);
  census->has_twins = has_twins;
}

}  // namespace bolt::kernels
