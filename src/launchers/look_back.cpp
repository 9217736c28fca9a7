#include "launchers/look_back.h"

#include <algorithm>
#include <utility>

#include "execution/terms.h"

namespace bolt::cl::detail {

TileStates TileStates::make(Call& call, Index tiles, std::size_t value_bytes, bool in_place) {
  if (tiles == 1) return {};
  const Target& target = call.target();
  const Index slots = 2 * tiles * accessors::state_words(static_cast<int>(value_bytes));
  return {.grid = call.grid_state(0, slots),
          .takes_tickets = in_place && target.has_forward_progress(),
          .only_publishes = in_place && !target.has_forward_progress(),
          .silent_every = in_place ? 0 : target.silent_tiles_every};
}

std::optional<TilePolicy> policy_for_pass(const Target& target, Tiling tiling, ItemSizes items,
                                          Index count) {
  const std::optional<TilePolicy> usual = policy_for(target, tiling, items);
  if (!usual) return std::nullopt;
  const Index rows = accessors::short_rows(static_cast<int>(usual->rows));
  if (rows == usual->rows) return usual;
  // With at most half the rows, twice the work-items need no more local memory.
  const Index threads = std::min(2 * usual->threads, plain_group_size(target, items.held));
  const TilePolicy brief{threads, usual->vector_width, rows, usual->groups};
  return std::cmp_less_equal(Spans{count, brief.tile()}.size(), target.compute_units) ? brief
                                                                                      : usual;
}

CutRange cut_into_tiles(Index count, TilePolicy policy, const Term& accessor) {
  const Index short_tile =
      policy.threads * policy.vector_width * accessors::short_rows(static_cast<int>(policy.rows));
  const Index lead = count < policy.tile() ? 0 : position_in_memory(accessor) % policy.vector_width;
  const Index full_tiles = (lead > 0 ? count + lead - short_tile : count) / policy.tile();
  const Spans rest{count + lead - full_tiles * policy.tile(), short_tile};
  return {{count, static_cast<int>(full_tiles), static_cast<int>(lead)}, full_tiles + rest.size()};
}

}  // namespace bolt::cl::detail
