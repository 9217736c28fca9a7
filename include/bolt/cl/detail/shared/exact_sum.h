// Sums of floating-point numbers with no rounding, in integers. Compiled by the host compiler and
// by the front end.
#pragma once

#include "bolt/cl/detail/shared/accessors.h"

namespace bolt::cl::detail::accessors {

/// A sum is a whole number of the least subnormal, written in digits. Each digit has a word of 64
/// bits, and so takes many items before it must carry. `Bits` holds one item.
template <class Bits>
struct ExactSum {
  using Signed = std::conditional_t<sizeof(Bits) == 4, int, Index>;
  static constexpr int item_bits = 8 * sizeof(Bits);
  static constexpr int fraction_bits = item_bits == 32 ? 23 : 52;
  static constexpr int top_exponent = item_bits == 32 ? 0xFF : 0x7FF;
  static constexpr Bits sign = Bits{1} << (item_bits - 1);
  static constexpr Bits infinity = Bits{top_exponent} << fraction_bits;

  static constexpr int digit_bits = 16;
  static constexpr Index digit_mask = (Index{1} << digit_bits) - 1;
  static constexpr int digit_count = (top_exponent + fraction_bits) / digit_bits + 1;
  /// How many pieces of `split` an `int` can add up, and how many of the wider ones an `Index`.
  static constexpr int pieces_in_an_int = item_bits == 32 ? 1 << 8 : 1 << 11;
  static constexpr Index items_between_carries = 1 << 22;

  /// After the digits come words that are nonzero if there was an infinity of either sign, or a
  /// NaN.
  static constexpr int positive_infinity = digit_count;
  static constexpr int negative_infinity = digit_count + 1;
  static constexpr int not_a_number = digit_count + 2;
  static constexpr int word_count = digit_count + 3;

  /// As integers, infinities and NaNs are the greatest items of their sign.
  struct Extremes {
    Signed positive;
    Bits negative;

    void note(Bits item) {
      positive = static_cast<Signed>(item) > positive ? static_cast<Signed>(item) : positive;
      negative = item > negative ? item : negative;
    }

    /// Calls `set(word)` for the words after the digits that must be nonzero.
    template <class Set>
    void report(Set set) const {
      const auto top = static_cast<Bits>(positive);
      if (top >= infinity) set(top > infinity ? not_a_number : positive_infinity);
      if (negative >= (sign | infinity))
        set(negative > (sign | infinity) ? not_a_number : negative_infinity);
    }
  };

  /// Calls `add(digit, piece)` with pieces that add up to `item`. Each but the last is as long as
  /// half a `Piece`. What an item that is not finite adds is never looked at.
  template <class Piece, class Add>
  static void split(Bits item, Add add) {
    constexpr int piece_bits = 4 * sizeof(Piece);
    constexpr int last = item_bits / piece_bits - 1;
    const Bits size = item & ~sign;
    const auto exponent = static_cast<unsigned>(size >> fraction_bits);
    const unsigned place = (exponent > 1 ? exponent : 1) - 1;
    const auto magnitude = static_cast<Signed>(size - (Bits{place} << fraction_bits));
    const Signed value = static_cast<Signed>(item) < 0 ? -magnitude : magnitude;
    const auto digit = static_cast<int>(place / digit_bits);
    const unsigned shift = place % digit_bits;

    const Bits low = static_cast<Bits>(value) << shift;
    for (int k = 0; k < last; ++k) {
      add(digit + k * piece_bits / digit_bits,
          static_cast<Piece>(low >> k * piece_bits & ~Bits{0} >> (item_bits - piece_bits)));
    }
    if constexpr (last == 0) {
      add(digit, Piece{value} * (Piece{1} << shift));
    } else {
      add(digit + last * piece_bits / digit_bits,
          static_cast<Piece>(value >> (last * piece_bits - shift)));
    }
  }

  /// Leaves only the top digit negative or longer than `digit_bits`.
  template <class Word>
  static void carry(Word word) {
    Index carried = 0;
    for (int digit = 0; digit + 1 < digit_count; ++digit) {
      carried += word(digit);
      word(digit) = carried & digit_mask;
      carried >>= digit_bits;
    }
    word(digit_count - 1) += carried;
  }
};

}  // namespace bolt::cl::detail::accessors
