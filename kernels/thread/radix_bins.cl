// From a key's rank to its bin. All three ways keep the order of the ranks.

#include "kernels/thread/radix_order.h"

namespace bolt::kernels {

template <class Order>
using RankOf = std::conditional_t<sizeof(typename Order::key_type) <= sizeof(uint), uint, ulong>;

constexpr int log2_of(int power) { return power == 1 ? 0 : 1 + log2_of(power / 2); }

template <class Rank>
int bit_width(Rank rank) {
  return 8 * sizeof(Rank) - clz(rank);
}

/// There are fewer than 2^14 bins. Where they outnumber the ranks, each has one.
template <class Rank>
EvenBins<Rank> even_bins(Rank low, Rank high, uint bins) {
  constexpr int bits = EvenBins<Rank>::fraction_bits;
  const uint shift = max(bit_width(high - low) - bits, 0);
  const uint steps = static_cast<uint>((high - low) >> shift) + 1;
  return {low, high, shift, min((bins << bits) / steps, 1U << bits)};
}

/// In fixed point.
template <class Rank>
uint place_within(EvenBins<Rank> even, Rank rank) {
  return static_cast<uint>((rank - even.low) >> even.shift) * even.scale;
}

template <class Rank>
uint place_of(EvenBins<Rank> even, Rank rank) {
  return place_within(even, clamp(rank, even.low, even.high));
}

template <class Rank>
uint bin_of(EvenBins<Rank> even, Rank rank) {
  return place_of(even, rank) >> even.fraction_bits;
}

/// The least rank from `low` to `high` whose bin is `bin` or later, for `bin_of` that rises.
template <class Rank, class BinOf>
Rank lowest_in(uint bin, Rank low, Rank high, BinOf bin_of) {
  while (low < high) {
    const Rank middle = low + (high - low) / 2;
    if (bin_of(middle) < bin) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  return low;
}

/// A piecewise linear guess at the keys' distribution. Its cells are a power of two wide, so evenly
/// spread floats are even within each.
template <int Cells>
struct BinCurve {
  /// Where a cell starts among the bins, and below that how many it covers. Both count in 256ths.
  uint cells[Cells];

  template <class Rank>
  static EvenBins<Rank> cut(Rank low, Rank high) {
    uint shift = max(bit_width(high - low) - log2_of(Cells), 0);
    if ((high >> shift) - (low >> shift) >= Cells) ++shift;
    constexpr uint bits = EvenBins<Rank>::fraction_bits;
    return {low >> shift << shift, high, max(shift, bits) - bits, 1U << (bits - min(shift, bits))};
  }

  template <class Rank>
  uint bin_of(EvenBins<Rank> even, Rank rank) const {
    const uint place = place_of(even, rank);
    const uint cell = cells[place >> even.fraction_bits];
    return ((cell >> 16) + mul_hi(cell & 0xFFFF, place << (32 - even.fraction_bits))) >> 8;
  }
};

/// Where a binary heap has the splitter before `bin`. `bins` is a power of two.
inline uint heap_node(uint bin, uint bins) { return (bins + bin) >> bit_width(bin & -bin); }

/// Each bin's least rank, as a binary heap: a step of the search then meets few bank conflicts.
template <class Rank, int Bins>
struct SplitterTree {
  Rank nodes[Bins];

  void set(uint bin, Rank lowest) {
    if (bin > 0) nodes[heap_node(bin, Bins)] = lowest;
  }

  uint bin_of(Rank rank) const {
    // In bytes, which saves an instruction a step.
    const auto* bytes = reinterpret_cast<const uchar*>(nodes);
    uint node = sizeof(Rank);
#pragma unroll
    for (int width = 1; width < Bins; width *= 2)
      node = 2 * node +
             (*reinterpret_cast<const Rank*>(bytes + node) <= rank ? uint{sizeof(Rank)} : 0);
    return node / sizeof(Rank) - Bins;
  }
};

}  // namespace bolt::kernels
