#include <algorithm>
#include <string>

#include "bolt/cl/detail/engines/histogram.h"
#include "launchers/launchers.h"

namespace bolt::cl::detail {

void on_device::count_bins(const Request& request, Index count, Term& bin_numbers, Index bins,
                           Term& out) {
  StagedCall staged = stage(request, {{bin_numbers, count}, {out, bins}});
  Call& call = staged.call();
  cl_mem totals = call.zeroed_scratch(bins, sizeof(Index));
  if (count > 0) {
    // An item's bin is used at once, so the tile is sized by what it reads.
    const ItemSizes sizes{sizeof(cl_uint), widest_array_item(bin_numbers)};
    const std::size_t local_bins =
        std::min<std::size_t>(8192, call.target().limits.local_memory_bytes / 6);
    const Tiled tiled = TileFitter(call).fit_surely(
        [&](const Target& target) { return policy_or_single(target, Tiling::histogram, sizes); },
        {{"count_bins", {tried_policy, std::to_string(local_bins), &bin_numbers}}});
    call.launch(tiled.program[0], tiled.looping_over(count), tiled.policy.spans(count),
                is_aligned(bin_numbers), bin_numbers, bins, totals);
  }
  enqueue_copy(call, bins, array_term(device_type<Index>(), totals), out);
  staged.finish();
}

}  // namespace bolt::cl::detail
