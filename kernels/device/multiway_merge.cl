// A pass of merge sort that joins several runs at once, and so saves trips through memory.
// `find_cuts` finds where each part of the output starts in each run, `check_cuts` makes sure that
// the parts fit together, and a group merges each part in local memory.
//
// As in the merge engine, if they do not fit, the runs are joined unmerged and no item is lost.

#include "kernels/grid/plans.h"
#include "kernels/group/merge.cl"
#include "kernels/group/tile.cl"

namespace bolt::kernels {

struct [[bolt::spread]] Cuts {
  WaysPlan plan;
  /// Whether the parts overlap; then for each part and way, the position of its first item.
  global Index* words;

  global Index& at(Index part, int way) const { return words[1 + part * most_ways + way]; }

  Index end(Index part, int way) const {
    return plan.ends_its_merge(part) ? plan.run_start(part, way + 1) : at(part + 1, way);
  }
};

/// Of the runs that have `step` items left, take the one whose step-th is least. Fewer than `step`
/// items of each other run precede that, so while the rest is long enough, all `step` belong in it.
template <class Items, class Less>
kernel void find_cuts(Cuts cuts, Items items, Less less) {
  using T = typename Items::item_type;
  const Index part = get_global_id(0);
  if (part == 0) cuts.words[0] = 0;
  if (part >= cuts.plan.parts.size()) return;

  const Index first = cuts.plan.run_start(part, 0);
  Index next[most_ways];
  Index end[most_ways];
#pragma unroll
  for (int way = 0; way < most_ways; ++way) {
    next[way] = way == 0 ? first : end[way - 1];
    end[way] = cuts.plan.run_start(part, way + 1);
  }

  Index rest = cuts.plan.parts.first(part) - first;
  for (Index step = Index{1} << (63 - clz(rest / cuts.plan.ways + 1)); rest > 0; step /= 2) {
    T probes[most_ways];
    uint has_probe = 0;
#pragma unroll
    for (int way = 0; way < most_ways; ++way) {
      const bool has = next[way] + step <= end[way];
      probes[way] = items.load(has ? next[way] + step - 1 : first);
      has_probe |= uint{has} << way;
    }
    for (; rest > cuts.plan.ways * (step - 1); rest -= step) {
      int best = -1;
      T least = probes[0];
      Index position = 0;
      Index last = 0;
#pragma unroll
      for (int way = 0; way < most_ways; ++way) {
        if ((has_probe >> way & 1) == 0 || (best >= 0 && !less(probes[way], least))) continue;
        best = way;
        least = probes[way];
        position = next[way];
        last = end[way];
      }
      position += step;
      if (position + step <= last) {
        least = items.load(position + step - 1);
      } else {
        has_probe ^= 1U << best;
      }
#pragma unroll
      for (int way = 0; way < most_ways; ++way) {
        if (way != best) continue;
        next[way] = position;
        probes[way] = least;
      }
    }
  }
#pragma unroll
  for (int way = 0; way < most_ways; ++way) cuts.at(part, way) = next[way];
}

template <class = void>
kernel void check_cuts(Cuts cuts) {
  const Index part = get_global_id(0) / most_ways;
  const int way = get_global_id(0) % most_ways;
  if (part < cuts.plan.parts.size() && cuts.at(part, way) > cuts.end(part, way)) cuts.words[0] = 1;
}

/// Where a tile's items come from: a piece of each run, one after another. Lives in local memory.
struct Pieces {
  int bounds[most_ways + 1];
  /// From a place in the tile to a position in the input.
  Index to_input[most_ways];

  /// Every work-item calls this.
  void find(Cuts cuts, Index part) {
    const int way = thread_id();
    if (way < most_ways) {
      const bool overlap = cuts.words[0] != 0;
      const Index unmerged = way == 0 ? cuts.plan.parts.first(part) : cuts.plan.parts.last(part);
      const Index first = cuts.at(part, way);
      const Index last = cuts.end(part, way);
      to_input[way] = overlap ? unmerged : first;
      bounds[way + 1] =
          static_cast<int>(overlap ? cuts.plan.parts.last(part) - unmerged : last - first);
    }
    sync_group();
    if (way == 0) {
      bounds[0] = 0;
#pragma unroll
      for (int w = 0; w < most_ways; ++w) {
        to_input[w] -= bounds[w];
        bounds[w + 1] += bounds[w];
      }
    }
    sync_group();
  }
};

/// A stretch that straddles two pairs of pieces is shared by two work-items. So the pair with index
/// p has its work-items shifted by p, and a part is shorter than a tile.
template <class P, class Items, class Less>
TILE_KERNEL(P)
multiway_merge(Cuts cuts, Items in, Items out, Less less) {
  local MergeTile<P, typename Items::item_type> tile;
  local Pieces pieces;

  pieces.find(cuts, group_id());
  const int count = pieces.bounds[most_ways];
  int piece = -1;
  int piece_end = 0;
  Index to_input = 0;
  tile.load(count, [&](int i) {
    while (i >= piece_end) {
      to_input = pieces.to_input[++piece];
      piece_end = pieces.bounds[piece + 1];
    }
    return in.load(to_input + i);
  });

  for (int width = 1; width < cuts.plan.ways; width *= 2) {
    int pair = 0;
    while (2 * width * (pair + 1) < cuts.plan.ways &&
           thread_id() > pieces.bounds[2 * width * (pair + 1)] / P::items + pair) {
      ++pair;
    }
    const int* bounds = pieces.bounds + 2 * width * pair;
    tile.merge(MergeRanges<int>{bounds[0], bounds[width], bounds[width], bounds[2 * width]},
               thread_id() - pair, less);
  }
  tile.store(out, cuts.plan.parts.first(group_id()), count);
}

}  // namespace bolt::kernels
