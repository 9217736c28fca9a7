#include "bolt/cl/detail/engines/exact_sum.h"

#include <algorithm>
#include <bit>
#include <cstdint>

#include "launchers/launchers.h"

namespace bolt::cl::detail {
namespace {

/// Groups are as large as their digits allow. The fewer work-items that leaves, the more loads each
/// must have in flight.
TilePolicy exact_sum_policy(const Target& target, Index words, std::size_t item_size) {
  constexpr Index groups_per_unit = 12;
  const auto units = static_cast<Index>(target.compute_units);
  const auto width = static_cast<Index>(16 / item_size);
  if (target.strategy == Strategy::cpu) return {1, width, 4, 4 * units};
  const std::size_t room = std::min<std::size_t>(target.limits.local_memory_bytes, 48 << 10);
  const auto fitting = static_cast<Index>(
      std::bit_floor(room / (static_cast<std::size_t>(words) * sizeof(Index)) | 1U));
  const Index threads = std::min(fitting, plain_group_size(target, item_size));
  const bool is_cpu = (target.device->type & CL_DEVICE_TYPE_CPU) != 0;
  return {threads, width, threads > 64 || is_cpu ? 4 : 16, groups_per_unit * units};
}

}  // namespace

void on_device::sum_exactly(const Request& request, Index count, Term& in, Term& out) {
  const Index words = out.range.use.count;
  StagedCall staged = stage(request, {{in, count}, {out, words}});
  Call& call = staged.call();
  const Tiled tiled = TileFitter(call).fit_surely(
      [&](const Target& target) { return exact_sum_policy(target, words, item_bytes(in)); },
      {{"sum_exactly", {tried_policy, &in, &out}}});
  call.launch(tiled.program[0], tiled.looping_over(count), count, is_aligned(in),
              call.grid_state(2 * words, 0), in, out);
  staged.finish();
}

}  // namespace bolt::cl::detail
