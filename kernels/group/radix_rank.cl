// Where a tile's items go when it is sorted stably by a digit of four bits.

#include "kernels/group/exchange.cl"
#include "kernels/group/scan.cl"

namespace bolt::kernels {

/// Lives in local memory. Each work-item holds consecutive items and has a counter of its own for
/// each digit. So there are no atomics, and crowded digits cost no more than even ones.
template <class P>
struct RadixRank {
  static constexpr int digit_bits = 4;
  /// A word holds the counters of the digits d and d + 8. One more row makes the number odd, which
  /// spreads the raking over the banks.
  static constexpr int rows = 9;

  union {
    uint words[rows * P::threads];
    ushort halves[2 * rows * P::threads];
  };
  GroupScan<uint, P::threads> sums;
  Reread digit_shift;

  /// Every work-item calls this, and then `take_place` for each of its items in turn. Only the low
  /// bits of a digit count.
  template <class Digit>
  void count(Digit digit_of) {
    const int t = thread_id();
    sync_group();
#pragma unroll
    for (int row = 0; row < rows; ++row) words[row * P::threads + t] = 0;
    sync_group();
#pragma unroll
    for (int k = 0; k < P::items; ++k) ++counter(digit_of(k));
    sync_group();

    uint* raked = words + t * rows;
    uint own = 0;
#pragma unroll
    for (int i = 0; i < rows; ++i) own += raked[i];
    const auto [before, all] = exclusive_sum(sums, own);
    uint next = before + (all << 16);
#pragma unroll
    for (int i = 0; i < rows; ++i) {
      const uint counts = raked[i];
      raked[i] = next;
      next += counts;
    }
    sync_group();
  }

  uint take_place(uint digit) { return counter(digit)++; }

  /// Sorts a tile of tags by the low `bits` of their upper halves. Every work-item calls this.
  void sort_tags(uint (&tags)[P::tile], int bits) {
    const Places blocks{thread_id() * P::items, 1};
#pragma unroll 1
    for (int shift = 16; shift < 16 + bits; shift += digit_bits) {
      uint own[P::items];
#pragma unroll
      for (int k = 0; k < P::items; ++k) own[k] = tags[blocks[k]];
      digit_shift.set(shift);
      count([&](int k) { return own[k] >> shift; });
      const int same_shift = digit_shift.value;
#pragma unroll
      for (int k = 0; k < P::items; ++k) tags[take_place(own[k] >> same_shift)] = own[k];
      sync_group();
    }
  }

 private:
  ushort& counter(uint digit) {
    return halves[2 * thread_id() + digit % 8 * (2 * P::threads) + (digit >> 3 & 1)];
  }
};

}  // namespace bolt::kernels
