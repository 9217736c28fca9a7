// The exact sum. Each work-item keeps digits of its own in local memory, so an item takes no atomic
// and costs the same whatever its magnitude.

#include "bolt/cl/detail/shared/exact_sum.h"
#include "kernels/device/histogram.cl"

namespace bolt::kernels {

/// The counters of `state` are the words of the sum, as totals of a histogram.
template <class P, class In, class Out>
TILE_KERNEL(P)
sum_exactly(Index count, bool aligned, GridState state, In in, Out out) {
  using Item = typename In::item_type;
  using Bits = std::conditional_t<sizeof(Item) == 4, uint, ulong>;
  using Digits = ExactSum<Bits>;
  local Index digits[Digits::digit_count * P::threads];
  local uint is_last;

  const auto own = [&](int digit) -> auto& { return digits[digit * P::threads + thread_id()]; };
  for (int digit = 0; digit < Digits::digit_count; ++digit) own(digit) = 0;
  uint noted = 0;
  const auto note = [&](int word) { noted |= 1U << (word - Digits::digit_count); };
  Index uncarried = 0;
  for (Index first = group_id() * P::tile; first < count; first += group_count() * P::tile) {
    visit_tile<P>(in, first, count, aligned,
                  [&](Item item) { Digits::add(std::bit_cast<Bits>(item), own, note); });
    uncarried += P::items;
    if (uncarried >= Digits::items_between_carries) {
      Digits::carry(own);
      uncarried = 0;
    }
  }
  Digits::carry(own);
  for (int word = Digits::digit_count; word < Digits::word_count; ++word) {
    if ((noted >> (word - Digits::digit_count) & 1) != 0) atomic_or(state.words + 2 * word, 1U);
  }
  sync_group();

  for (int digit = thread_id(); digit < Digits::digit_count; digit += P::threads) {
    Index total = 0;
    // Each starts in a bank of its own.
    for (int t = 0; t < P::threads; ++t)
      total += digits[digit * P::threads + (t + digit) % P::threads];
    if (total == 0) continue;
    add_to_total(state.words, digit, static_cast<uint>(total));
    atomic_add(state.words + 2 * digit + 1, static_cast<uint>(total >> 32));
  }
  arch::fence();
  deliver_totals<P>(state, Digits::word_count, out, is_last);
}

}  // namespace bolt::kernels
