// Maps a key's bits to an unsigned number that sorts as the key should. Keys themselves are never
// changed. Compiled by the host compiler and by the front end.
#pragma once

#include <cstdint>

namespace bolt::cl::detail::accessors {

/// One mask covers sign and direction, so all integers of a size share a program.
template <class Bits>
struct IntegerOrder {
  using key_type = Bits;

  Bits flip;

  Bits rank(Bits key) const { return static_cast<Bits>(key ^ flip); }
  Bits key_of_rank(Bits rank) const { return static_cast<Bits>(rank ^ flip); }
  Bits last_number() const { return static_cast<Bits>(~flip); }
  bool is_twin(Bits /*key*/) const { return false; }
  bool has_twins(Bits /*rank*/) const { return false; }
};

/// -0 ranks with +0, and NaNs last in either direction.
template <class Bits>
struct FloatOrder {
  using key_type = Bits;

  static constexpr Bits sign = Bits{1} << (8 * sizeof(Bits) - 1);
  static constexpr Bits infinity = sign - (Bits{1} << (sizeof(Bits) == 4 ? 23 : 52));

  /// The sign bit for a descending sort, else zero.
  Bits flip;

  Bits rank(Bits key) const {
    const Bits magnitude = key & ~sign;
    const Bits number = ((key ^ flip) & sign) != 0 ? sign - magnitude : sign + magnitude;
    return magnitude > infinity ? ~Bits{0} : number;
  }
  /// The key that is no twin.
  Bits key_of_rank(Bits rank) const {
    if (rank == sign) return 0;
    return (rank > sign ? rank - sign : (sign - rank) | sign) ^ flip;
  }
  Bits last_number() const { return infinity | flip; }
  /// Of the keys that share a rank, at most one is not a twin.
  bool is_twin(Bits key) const { return key == sign || (key & ~sign) > infinity; }
  bool has_twins(Bits rank) const { return rank == sign || rank == ~Bits{0}; }
};

template <int DigitBits, class Order, class Bits>
unsigned digit_of(Order order, Bits key, unsigned shift) {
  return static_cast<unsigned>(order.rank(key) >> shift) & ((1U << DigitBits) - 1);
}

/// Deals the ranks from `low` to `high` evenly over some bins, and clamps the others.
template <class Rank>
struct EvenBins {
  static constexpr int fraction_bits = 18;

  Rank low;
  Rank high;
  std::uint32_t shift;
  std::uint32_t scale;
};

}  // namespace bolt::cl::detail::accessors
