#include <algorithm>

#include "kernels/group/ranked_together.h"
#include "launchers/launchers.h"

namespace bolt::cl::detail {
namespace {

/// Longer runs cost the first kernel more comparisons, and save the second searches.
Index run_length_for(Index count) { return count <= 8192 ? 512 : 1024; }

}  // namespace

bool suits_enumeration_sort(const Target& target, Index count) {
  constexpr Index most_keys_a_unit = 192;
  return suits_sample_sort(target) &&
         count <= static_cast<Index>(target.compute_units) * most_keys_a_unit;
}

bool enqueue_enumeration_sort(Call& call, Index count, const Term& order, bool has_ranks,
                              const SortArrays& arrays, Index stored) {
  if (!suits_enumeration_sort(call.target(), count)) return false;
  const auto& [in, runs, out] = arrays;
  const std::size_t label_bytes = std::max(keys_of(in).type->size, sizeof(cl_uint));
  const auto tiled =
      TileFitter(call).fit(Tiling::enumeration_sort, {label_bytes, label_bytes},
                           {{"enumerate_in_runs", {tried_policy, &in, &runs, &order}},
                            {"enumerate_among_runs", {tried_policy, &runs, &order}}});
  if (!tiled) return false;

  const Grid grid{Spans{count, accessors::ranked_together}.size(), tiled->policy.threads};
  const GridState claims = has_ranks ? GridState() : call.grid_state(0, 2 * count);
  const auto length = static_cast<cl_int>(count);
  const auto run_length = static_cast<cl_int>(run_length_for(count));
  call.launch(tiled->program[0], grid, claims, length, run_length, in, runs, order);
  call.launch(tiled->program[1], grid, claims, length, run_length, static_cast<cl_int>(stored),
              runs, out, order);
  return true;
}

}  // namespace bolt::cl::detail
