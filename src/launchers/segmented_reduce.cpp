#include <algorithm>
#include <bit>

#include "bolt/cl/detail/engines/segments.h"
#include "launchers/launchers.h"

namespace bolt::cl::detail {
namespace {

/// A power of two, and so a whole number of tiles.
constexpr Index block_length = Index{1} << 14;

/// Returns false, with nothing done, if a kernel does not fit.
bool enqueue_segmented_reduce(TileFitter& fitter, Index count, const Term& in, Index segments,
                              const Term& offsets, const Term& op, const Term& init,
                              const Term& out) {
  Call& call = fitter.call();
  const Target& target = fitter.target();
  const ItemSizes sizes{item_bytes(in), widest_array_item(in)};
  TilePolicy tile = policy_or_single(target, Tiling::segment_blocks, sizes);
  tile.rows = static_cast<Index>(std::bit_floor(static_cast<std::size_t>(tile.rows)));
  const TilePolicy team = policy_or_single(target, Tiling::segment_teams, sizes);
  const Index blocks = count / block_length;
  const Index most_listed = std::min(segments, count / accessors::longest_short_segment);

  Term aggregates = array_term(*in.type, nullptr);
  const Program* program = fitter.program(
      tile.threads > team.threads ? tile : team,
      {{"reduce_short_segments", {&offsets, &in, &op, &init, &out}},
       {"reduce_inner_blocks", {tile.name(), &offsets, &in, &op, &aggregates}},
       {"reduce_listed_segments", {team.name(), &offsets, &in, &op, &init, &aggregates, &out}}});
  if (program == nullptr) return false;
  aggregates.range.buffer = call.scratch(blocks + 1, in.type->size);
  cl_mem is_inner = call.scratch(blocks + 1, sizeof(cl_uchar));
  cl_mem listed = call.zeroed_scratch(1, sizeof(cl_uint));
  cl_mem list = call.scratch(most_listed + 1, sizeof(Index));
  const auto launch = [&](std::size_t kernel, Grid grid, const auto&... arguments) {
    if (grid.groups == 0) return;
    call.launch((*program)[kernel], grid, segments, offsets, block_length, is_inner, listed, list,
                arguments...);
  };
  launch(0, Grid::covering(std::max(segments, blocks), plain_group_size(target, sizes.held)),
         blocks, in, op, init, out);
  launch(1, {blocks, tile.threads}, is_aligned(in), in, op, aggregates);
  launch(2, {std::min(most_listed, team.groups), team.threads}, in, op, init, aggregates, out);
  return true;
}

}  // namespace

void on_device::reduce_segments(const Request& request, Index count, Term& in, Index segments,
                                Term& offsets, const Term& op, const Term& init, Term& out) {
  StagedCall staged = stage(request, {{in, count}, {offsets, segments + 1}, {out, segments}});
  TileFitter fitter(staged.call());
  while (!enqueue_segmented_reduce(fitter, count, in, segments, offsets, op, init, out)) {
  }
  staged.finish();
}

}  // namespace bolt::cl::detail
