#include "bolt/cl/detail/engines/exact_sum.h"

#include <algorithm>
#include <bit>
#include <string>

#include "launchers/launchers.h"

namespace bolt::cl::detail {
namespace {

/// As many columns of digits as leave room for several groups on a compute unit.
Index columns_for(const Target& target, const TilePolicy& policy, Index words) {
  const std::size_t room =
      std::min<std::size_t>(target.limits.local_memory_bytes * 7 / 8, 20 << 10);
  const std::size_t fitting = room / (static_cast<std::size_t>(words) * sizeof(cl_int));
  return std::min(static_cast<Index>(std::bit_floor(fitting | 1U)), policy.threads);
}

}  // namespace

void on_device::sum_exactly(const Request& request, Index count, Term& in, Term& out) {
  const Index words = out.range.use.count;
  StagedCall staged = stage(request, {{in, count}, {out, words}});
  Call& call = staged.call();
  const TilePolicy alone{1, 2, 8, chunks_for(call.target(), Index{1} << 32).size()};
  TileFitter fitter(call);
  for (const Program* program = nullptr; program == nullptr;) {
    const TilePolicy policy =
        policy_for(fitter.target(), Tiling::exact_sum, sizes_of(in)).value_or(alone);
    const std::string columns = std::to_string(columns_for(call.target(), policy, words));
    program = fitter.program(policy, {{"sum_exactly", {tried_policy, columns, &in, &out}}});
    if (program == nullptr) continue;
    call.launch((*program)[0], Tiled{policy, *program}.looping_over(count), count, is_aligned(in),
                call.grid_state(2 * words, 0), in, out);
  }
  staged.finish();
}

}  // namespace bolt::cl::detail
