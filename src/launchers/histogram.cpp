#include <algorithm>
#include <string>

#include "execution/staging.h"
#include "execution/terms.h"
#include "launchers/launchers.h"

namespace bolt::cl::detail {

void on_device::count_bins(const Request& request, Index count, Term& bin_numbers, Index bins,
                           Term& out) {
  StagedCall staged(request, {{bin_numbers, count}, {out, bins}});
  Call& call = staged.call();
  cl_mem totals = call.zeroed_scratch(bins, sizeof(Index));
  call.fitting([&] {
    if (count == 0) return;
    // An item's bin is used at once, so the tile is sized by what it reads.
    const TilePolicy policy = policy_or_single(call.target(), Tiling::histogram,
                                               {sizeof(cl_uint), widest_array_item(bin_numbers)});
    const std::size_t local_bins =
        std::min<std::size_t>(8192, call.target().limits.local_memory_bytes / 6);
    const Spans spans = policy.spans(count);
    call.launch(call.program(
                    {{"count_bins", {policy.name(), std::to_string(local_bins), &bin_numbers}}})[0],
                {spans.size(), policy.threads}, spans, is_aligned(bin_numbers), bin_numbers, bins,
                totals);
  });
  enqueue_copy(call, bins, array_term(device_type<Index>(), totals), out);
  staged.finish();
}

}  // namespace bolt::cl::detail
