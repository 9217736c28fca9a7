// For a tile that is cut into runs: which run a place belongs to, without a search.

#include "kernels/group/scan.cl"

namespace bolt::kernels {

struct Run {
  uint number;
  uint start;
  /// Of the whole tile.
  uint runs;
};

/// Lives in local memory.
template <class P, int Bins>
struct RunIndex {
  /// Of 32 places.
  struct alignas(8) Word {
    /// A bit for each that starts a run.
    uint starts;
    uint runs_before;
  };
  static constexpr int word_count = P::tile / 32;

  Word words[word_count];
  ushort starts[Bins];

  /// Gives each of the first `Bins` work-items a run of `length`, unless that is zero. Every
  /// work-item calls this.
  Run lay_out(GroupScan<uint, P::threads>& scan, uint length) {
#pragma unroll 1
    for (int w = thread_id(); w < word_count; w += P::threads) words[w].starts = 0;
    if (thread_id() < Bins) starts[thread_id()] = P::tile;
    const auto [before, all] = exclusive_sum(scan, length | (length > 0) << 16, Bins);
    const Run run{before >> 16, before & 0xFFFF, all >> 16};
    if (length > 0) {
      atomic_or(&words[run.start / 32].starts, 1U << run.start % 32);
      starts[run.number] = static_cast<ushort>(run.start);
    }
    return run;
  }

  /// Every work-item calls this, a barrier after `lay_out` and a barrier before `run_of`.
  void close() {
#pragma unroll 1
    for (int w = thread_id(); w < word_count; w += P::threads) {
      uint runs = 0;
#pragma unroll
      for (int step = Bins / 2; step > 0; step /= 2)
        runs += starts[runs + step - 1] < 32 * w ? step : 0;
      words[w].runs_before = runs + (starts[runs] < 32 * w);
    }
  }

  /// Of this work-item's striped item k.
  uint run_of(int k) const {
    static_assert(P::threads % 32 == 0);
    const auto t = static_cast<uint>(thread_id());
    const Word word = words[k * (P::threads / 32) + t / 32];
    return word.runs_before + popcount(word.starts << (31 - t % 32)) - 1;
  }
};

}  // namespace bolt::kernels
