#include <bit>
#include <utility>

#include "launchers/launchers.h"

namespace bolt::cl::detail {
namespace {

/// How many times runs must be joined in pairs until one is left.
int levels_for(Spans runs) {
  return static_cast<int>(std::bit_width(static_cast<std::size_t>(runs.size() - 1)));
}

struct MergeSort {
  Call& call;
  Index count;
  const Term& less;
  const Term& items;
  const Term& spare;

  /// Where the items are when so many passes are left.
  const Term& before(int passes_left) const { return passes_left % 2 == 0 ? items : spare; }

  void by_tiles(const Tiled& tiled) const {
    const auto& [policy, program] = tiled;
    const Spans parts{count, count <= policy.tile() ? count : merged_part_length(policy)};
    const Grid each_part{parts.size(), policy.threads};
    const int levels = levels_for(parts);
    int passes =
        static_cast<int>(Spans{levels, std::countr_zero(unsigned{accessors::most_ways})}.size());
    call.launch(program[0], each_part, parts, items, before(passes), less);
    if (passes == 0) return;

    const Index cut_count = parts.size() * accessors::most_ways;
    cl_mem cuts = call.scratch(1 + cut_count, sizeof(Index));
    const Index group_size = std::min<Index>(64, policy.threads);
    for (int level = 0; passes > 0; --passes) {
      const int depth = (levels - level) / passes;
      const accessors::WaysPlan plan{parts, level, 1 << depth};
      call.launch(program[1], Grid::covering(parts.size(), group_size), plan, cuts, before(passes),
                  less);
      call.launch(program[2], Grid::covering(cut_count, policy.threads), plan, cuts);
      call.launch(program[3], each_part, plan, cuts, before(passes), before(passes - 1), less);
      level += depth;
    }
  }

  void by_chunks(TileFitter& fitter) const {
    Merger merger(fitter, count, items, items, less, items);
    const Spans runs{count, merger.part_length()};
    int passes = levels_for(runs);
    call.launch(call.program({{"sort_chunks", {&items, &less}}})[0], {runs.size()}, runs, items,
                before(passes), before(passes + 1), less);
    for (Index length = runs.length; passes > 0; length *= 2, --passes) {
      const accessors::MergePlan plan{
          .parts = runs, .a_length = length, .pair_length = 2 * length, .b_origin = 0};
      merger.enqueue(plan.size(), before(passes), before(passes), before(passes - 1), plan);
    }
  }
};

}  // namespace

void enqueue_merge_sort(Call& call, Index count, const Term& less, const Term& items,
                        const Term& spare) {
  if (enqueue_short_sort(call, count, less, false, {items, spare, items})) return;
  const Term by_key = device_accessor_term("ByKey", {less});
  const auto pick_lone = [&](const Target& target) {
    return lone_tile_policy(target, sizes_of(items), count);
  };
  if (const auto lone =
          TileFitter(call).fit(pick_lone, {{"sort_tiles", {tried_policy, &items, &by_key}}})) {
    return call.launch(lone->program[0], {1, lone->policy.threads}, Spans{count, count}, items,
                       items, by_key);
  }
  const MergeSort sort{call, count, by_key, items, spare};
  TileFitter fitter(call);
  const auto tiled = fitter.fit(Tiling::merge, sizes_of(items),
                                {{"sort_tiles", {tried_policy, &items, &by_key}},
                                 {"find_cuts", {&items, &by_key}},
                                 {"check_cuts", {}},
                                 {"multiway_merge", {tried_policy, &items, &by_key}}});
  tiled ? sort.by_tiles(*tiled) : sort.by_chunks(fitter);
}

}  // namespace bolt::cl::detail
