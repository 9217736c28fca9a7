#include "launchers/tile_fitter.h"

#include <algorithm>
#include <array>

namespace bolt::cl::detail {

const Program* TileFitter::program(const TilePolicy& policy, Names names) {
  // NVIDIA's compiler starts local memory with a few bytes of its own.
  constexpr std::size_t reserved_bytes = 16;
  const std::array shape{policy.threads, policy.vector_width, policy.rows};
  if (policy.threads == 1) return &call_.program(names, {shape});
  const std::size_t room = call_.target().limits.local_memory_bytes;
  const Program& found = call_.program(names, {shape, room - std::min(room, reserved_bytes)});

  bool fits = !found.empty();
  auto next_size = static_cast<std::size_t>(policy.threads / 2);
  const bool is_nvidia = call_.target().device->compute_capability != 0;
  // NVIDIA's compiler makes a kernel fit its group, so its strategy builds each only for its
  // launch.
  if (call_.target().strategy != Strategy::nvidia) call_.require_built(found);
  for (const auto& each : found) {
    if (!each->is_built) continue;
    // NVIDIA's driver says that every kernel allows 256 work-items, and runs what it could compile.
    if (each->required_group <= 1 || (is_nvidia && each->largest_group == 256)) continue;
    if (each->required_group <= each->largest_group && each->local_bytes <= room) continue;
    fits = false;
    next_size = std::min(next_size, each->largest_group);
  }
  if (fits) return &found;
  narrowed_.emplace(call_.target()).limits.group_size = next_size;
  return nullptr;
}

}  // namespace bolt::cl::detail
