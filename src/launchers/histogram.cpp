#include <algorithm>
#include <string>
#include <utility>

#include "bolt/cl/detail/engines/histogram.h"
#include "launchers/launchers.h"

namespace bolt::cl::detail {

void enqueue_count_bins(Call& call, Index count, const Term& bin_numbers, Index bins,
                        const Term& out) {
  constexpr std::size_t most_local_bins = 8192;
  // More totals than that would take one group too long to move.
  const bool delivers = count > 0 && std::cmp_less_equal(bins, most_local_bins);
  const GridState state =
      delivers ? call.grid_state(2 * bins, 0) : GridState{call.zeroed_scratch(bins, sizeof(Index))};
  if (count > 0) {
    // An item's bin is used at once, so the tile is sized by what it reads.
    const ItemSizes sizes{sizeof(cl_uint), widest_array_item(bin_numbers)};
    const std::size_t local_bins =
        std::min(most_local_bins, call.target().limits.local_memory_bytes / 6);
    const Term& delivered = delivers ? out : nothing_term();
    const Tiled tiled = TileFitter(call).fit_surely(
        [&](const Target& target) { return policy_or_single(target, Tiling::histogram, sizes); },
        {{"count_bins", {tried_policy, std::to_string(local_bins), &bin_numbers, &delivered}}});
    call.launch(tiled.program[0], tiled.looping_over(count), tiled.policy.spans(count),
                is_aligned(bin_numbers), bin_numbers, bins, state, delivered);
  }
  if (!delivers) enqueue_copy(call, bins, array_term(device_type<Index>(), state.words), out);
}

void on_device::count_bins(const Request& request, Index count, Term& bin_numbers, Index bins,
                           Term& out) {
  StagedCall staged = stage(request, {{bin_numbers, count}, {out, bins}});
  enqueue_count_bins(staged.call(), count, bin_numbers, bins, out);
  staged.finish();
}

}  // namespace bolt::cl::detail
