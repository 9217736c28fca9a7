// The exact sum. A group keeps several columns of digits in local memory, and neighbouring
// work-items add to different columns. So an item costs the same whatever its magnitude.

#include "bolt/cl/detail/shared/exact_sum.h"
#include "kernels/device/histogram.cl"

namespace bolt::kernels {

/// Lives in local memory.
template <class P, class Sum, int Columns>
struct DigitColumns {
  static constexpr int tiles_between_drains = Sum::pieces_in_an_int / (P::tile / Columns);
  int digits[Sum::digit_count][Columns];
  Index totals[Sum::digit_count];

  void add(int digit, int piece) {
    auto& word = digits[digit][thread_id() % Columns];
    if constexpr (Columns == P::threads) {
      word += piece;
    } else {
      atomic_add(&word, piece);
    }
  }

  /// Every work-item calls this and the next two.
  void clear() {
    for (int digit = thread_id() / Columns; digit < Sum::digit_count; digit += P::threads / Columns)
      digits[digit][thread_id() % Columns] = 0;
    sync_group();
  }

  /// Adds the columns to the totals, or starts those with them.
  void drain(bool is_first) {
    sync_group();
    for (int digit = thread_id(); digit < Sum::digit_count; digit += P::threads) {
      Index total = is_first ? 0 : totals[digit];
      // Each starts in a bank of its own.
#pragma unroll 8
      for (int c = 0; c < Columns; ++c) total += digits[digit][(c + digit) & (Columns - 1)];
      totals[digit] = total;
    }
    sync_group();
  }

  void add_totals_to(global uint* words) const {
    for (int digit = thread_id(); digit < Sum::digit_count; digit += P::threads) {
      if (totals[digit] == 0) continue;
      add_to_total(words, digit, static_cast<uint>(totals[digit]));
      atomic_add(words + 2 * digit + 1, static_cast<uint>(totals[digit] >> 32));
    }
  }
};

/// The counters of `state` are the words of the sum, as totals of a histogram.
template <class P, int Columns, class In, class Out>
TILE_KERNEL(P)
sum_exactly(Index count, bool aligned, GridState state, In in, Out out) {
  using Item = typename In::item_type;
  using Bits = std::conditional_t<sizeof(Item) == 4, uint, ulong>;
  using Sum = ExactSum<Bits>;
  local DigitColumns<P, Sum, Columns> columns;
  local uint is_last;

  typename Sum::Extremes extremes{0, 0};
  const auto add = [&](Item item) {
    const auto bits = std::bit_cast<Bits>(item);
    extremes.note(bits);
    Sum::template split<int>(bits, [&](int digit, int piece) { columns.add(digit, piece); });
  };
  const Index stride = group_count() * P::tile;
  for (Index start = group_id() * P::tile; start < count;
       start += columns.tiles_between_drains * stride) {
    columns.clear();
    const Index last = min(start + columns.tiles_between_drains * stride, count);
    for (Index first = start; first < last; first += stride)
      visit_tile<P>(in, first, count, aligned, add);
    columns.drain(start < stride);
  }
  columns.add_totals_to(state.words);
  extremes.report([&](int word) { atomic_or(state.words + 2 * word, 1U); });
  arch::fence();
  deliver_totals<P>(state, Sum::word_count, out, is_last);
}

}  // namespace bolt::kernels
