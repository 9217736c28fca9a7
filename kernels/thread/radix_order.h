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
  // NOLINTNEXTLINE(readability-avoid-nested-conditional-operator): a table of three
  static constexpr int fraction_bits = sizeof(Bits) == 2 ? 10 : sizeof(Bits) == 4 ? 23 : 52;
  static constexpr Bits infinity = sign - (Bits{1} << fraction_bits);
  static constexpr auto last_rank = static_cast<Bits>(~Bits{0});

  /// The sign bit for a descending sort, else zero.
  Bits flip;

  Bits rank(Bits key) const {
    const auto magnitude = static_cast<Bits>(key & ~sign);
    const auto number =
        static_cast<Bits>(((key ^ flip) & sign) != 0 ? sign - magnitude : sign + magnitude);
    return magnitude > infinity ? last_rank : number;
  }
  /// The key that is no twin.
  Bits key_of_rank(Bits rank) const {
    if (rank == sign) return 0;
    return static_cast<Bits>((rank > sign ? rank - sign : (sign - rank) | sign) ^ flip);
  }
  Bits last_number() const { return infinity | flip; }
  /// Of the keys that share a rank, at most one is not a twin.
  bool is_twin(Bits key) const { return key == sign || (key & ~sign) > infinity; }
  bool has_twins(Bits rank) const { return rank == sign || rank == last_rank; }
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
