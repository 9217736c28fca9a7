// The state that the tiles of a single-pass kernel share.
#pragma once

#include <cstddef>
#include <optional>
#include <tuple>

#include "execution/call.h"
#include "kernels/group/tile_grid.h"
#include "launchers/tuning.h"

namespace bolt::cl::detail {

/// The members of the kernels' `TileStates`.
struct TileStates {
  GridState grid;
  bool takes_tickets = false;
  bool only_publishes = false;
  cl_int silent_every = 0;

  /// For tiles that publish `value_bytes` each. Fallback reads other groups' tiles, which is not
  /// safe `in_place`: they then take tickets if the device allows, and else need two passes.
  static TileStates make(Call& call, Index tiles, std::size_t value_bytes, bool in_place);

  auto members() const { return std::tie(grid, takes_tickets, only_publishes, silent_every); }
};

/// The policy of a single-pass kernel for `count` items. If that is so few that every compute unit
/// gets at most one, it has short tiles, which end sooner and build faster.
std::optional<TilePolicy> policy_for_pass(const Target& target, Tiling tiling, ItemSizes items,
                                          Index count);

struct CutRange {
  accessors::TileGrid grid;
  Index tiles;
};

/// Cuts `count` positions into tiles whose vectors are aligned in the widest array of `accessor`.
CutRange cut_into_tiles(Index count, TilePolicy policy, const Term& accessor);

}  // namespace bolt::cl::detail
