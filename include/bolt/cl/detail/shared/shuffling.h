// A permutation that a seed chooses. Compiled by the host compiler and by the front end.
#pragma once

#include "bolt/cl/detail/shared/accessors.h"

namespace bolt::cl::detail::accessors {

/// A Feistel network permutes the numbers of `bits` bits. Applying it until the result is below
/// `count` permutes those, so each position is computed alone.
template <class T, class Key, class Count, class Bits>
BOLT_DETAIL_ACCESSOR Shuffling {
  using item_type = T;
  Key key;
  Count count;
  Bits bits;

  T load(Index i) const {
    do {
      i = scrambled(i);
    } while (i >= count);
    return i;
  }

  /// It adds where the usual network takes an exclusive or, which gives only even permutations.
  Index scrambled(Index i) const {
    const int low_bits = bits / 2;
    const int high_bits = bits - low_bits;
    auto low = static_cast<std::uint32_t>(i) & ~(~0U << low_bits);
    auto high = static_cast<std::uint32_t>(i >> low_bits);
    for (std::uint32_t round = 0; round < 16; round += 2) {
      high = (high + hash(low, round, high_bits)) & ~0U >> (32 - high_bits);
      low = (low + hash(high, round + 1, low_bits)) & ~0U >> (32 - low_bits);
    }
    return static_cast<Index>(high) << low_bits | low;
  }

  std::uint32_t hash(std::uint32_t x, std::uint32_t round, int result_bits) const {
    x = (x + static_cast<std::uint32_t>(key) + round * 0x9E3779B9U) * 0x85EBCA6BU;
    x = (x ^ x >> 15 ^ static_cast<std::uint32_t>(key >> 32)) * 0xC2B2AE35U;
    return x >> (32 - result_bits);
  }
};

inline Shuffling<Index, std::uint64_t, Index, int> shuffling(Index count, std::uint64_t seed) {
  // Narrower halves would reach some permutations more often than others.
  int bits = 6;
  while ((count - 1) >> bits > 0) ++bits;
  // Neighbouring seeds must not give similar keys.
  for (int round = 0; round < 3; ++round) seed = (seed ^ seed >> 31) * 0x9E3779B97F4A7C15U + 1;
  return {seed, count, bits};
}

}  // namespace bolt::cl::detail::accessors
