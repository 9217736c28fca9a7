// Sums of floating-point numbers with no rounding, in integers. Compiled by the host compiler and
// by the front end.
#pragma once

#include "bolt/cl/detail/shared/accessors.h"

namespace bolt::cl::detail::accessors {

/// A sum is a whole number of the least subnormal, written in digits. Each digit has a word of 64
/// bits, and so takes many items before it must carry. `Bits` holds one item.
template <class Bits>
struct ExactSum {
  static constexpr int item_bits = 8 * sizeof(Bits);
  static constexpr int fraction_bits = item_bits == 32 ? 23 : 52;
  static constexpr int top_exponent = item_bits == 32 ? 0xFF : 0x7FF;
  static constexpr int digit_bits = item_bits / 2;
  static constexpr Index digit_mask = (Index{1} << digit_bits) - 1;
  static constexpr int digit_count = (top_exponent + fraction_bits) / digit_bits + 1;
  /// How many items the digits can take after `carry`.
  static constexpr Index items_between_carries = item_bits == 32 ? 1 << 22 : 1 << 9;

  /// After the digits come words that are nonzero if there was an infinity of either sign, or a
  /// NaN.
  static constexpr int positive_infinity = digit_count;
  static constexpr int negative_infinity = digit_count + 1;
  static constexpr int not_a_number = digit_count + 2;
  static constexpr int word_count = digit_count + 3;

  /// `word(w)` is a reference to word w. For an item that is not finite, `note(w)` is called.
  template <class Word, class Note>
  static void add(Bits item, Word word, Note note) {
    using Signed = std::conditional_t<item_bits == 32, int, Index>;
    const int exponent = static_cast<int>(item >> fraction_bits) & top_exponent;
    const Bits fraction = item & ((Bits{1} << fraction_bits) - 1);
    const bool is_negative = static_cast<Signed>(item) < 0;
    if (exponent == top_exponent) {
      note(fraction != 0 ? not_a_number : positive_infinity + (is_negative ? 1 : 0));
    }
    // What such an item adds to the digits is never looked at.
    const auto magnitude =
        static_cast<Signed>(exponent == 0 ? fraction : fraction | Bits{1} << fraction_bits);
    const Index value = is_negative ? -magnitude : magnitude;
    const auto place = static_cast<unsigned>(exponent > 1 ? exponent - 1 : 0);
    const auto digit = static_cast<int>(place / digit_bits);
    const unsigned shift = place % digit_bits;
    const auto shifted = static_cast<Index>(static_cast<std::uint64_t>(value) << shift);
    if constexpr (item_bits == 32) {
      word(digit) += shifted;
    } else {
      word(digit) += shifted & digit_mask;
      word(digit + 1) += value >> (digit_bits - shift);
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
