#include <algorithm>

#include "host/radix_orders.h"
#include "launchers/launchers.h"
#include "launchers/look_back.h"

namespace bolt::cl::detail {

bool enqueue_counting_sort(Call& call, Index count, const Term& keys, const KeyOrder& order) {
  // Fewer take one launch of another sort.
  constexpr Index fewest = 50'000;
  if (!order.radix || keys.kind != Term::Kind::range || keys.type->size != 1 || count < fewest)
    return false;
  Term bytes = keys;
  move_items_as(*order.bits, bytes, bytes);
  constexpr Index values = 256;
  const auto pick = [&](const Target& target) {
    const auto policy = policy_for(target, Tiling::refill_bytes, {1, 1});
    return policy && policy->threads == values ? policy : std::nullopt;
  };
  bool has_sorted = false;
  with_radix_order_of<std::uint8_t>(*order.radix, [&](const auto& radix_order) {
    const Term by_bits = describe(radix_order);
    Term counts = array_term(device_type<Index>(), nullptr);
    const auto tiled =
        TileFitter(call).fit(pick, {{"refill_bytes", {tried_policy, &by_bits, &counts, &bytes}}});
    if (!tiled) return;
    counts.range.buffer = call.scratch(values, sizeof(Index));
    enqueue_count_bins(call, count, bytes, values, counts);
    const auto [grid, tiles] = cut_into_tiles(count, tiled->policy, bytes);
    call.launch(tiled->program[0], {std::min(tiles, tiled->policy.groups), values}, grid,
                static_cast<cl_int>(tiles), by_bits, counts, bytes);
    has_sorted = true;
  });
  return has_sorted;
}

}  // namespace bolt::cl::detail
