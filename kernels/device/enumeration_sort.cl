// The sort of ranges that are too short to keep a device busy. It spends work to save steps: each
// item goes straight to the place that the number of items before it gives. It is stable.
//
// The first kernel makes sorted runs, by comparing each key with all of its run. The second looks
// each key up in all the other runs.

#include "bolt/cl/detail/shared/bounds.h"
#include "kernels/grid/state.cl"
#include "kernels/group/ranking.cl"
#include "kernels/thread/scramble.h"

namespace bolt::kernels {

/// A comparator that is no strict weak order may give two items one place. One of them then takes
/// another that is free, so that no item is lost.
template <class Order>
int claim_place(GridState state, int first_slot, int places, int place) {
  if constexpr (!HasRanks<Order>) {
    if (state.claims(first_slot + place)) return place;
    place = static_cast<int>(scrambled(static_cast<uint>(get_global_id(0))) % places);
    while (!state.claims(first_slot + place)) place = (place + 1) % places;
  }
  return place;
}

/// `run_length` is a power of two, and at least `ranked_together`.
template <class P, class In, class Runs, class Order>
TILE_KERNEL(P)
enumerate_in_runs(GridState state, int count, int run_length, In in, Runs runs, Order order) {
  local Ranking<P, LabelOf<Order, In>> ranking;
  const int first_key = static_cast<int>(group_id()) * ranked_together;
  const int own = first_key + ranking.key();
  const int first = first_key & -run_length;
  const int length = min(count - first, run_length);

  const auto item = in.load(min(own, count - 1));
  const int rank = ranking.among(length, first_key - first, order,
                                 [&](int i) { return label_at(order, in, first + i); });
  if (ranking.slice() == 0 && own < count)
    runs.store(first + claim_place<Order>(state, first, length, rank), item);
}

/// Stores only the items that belong before position `stored`.
template <class P, class Items, class Order>
TILE_KERNEL(P)
enumerate_among_runs(GridState state, int count, int run_length, int stored, Items runs, Items out,
                     Order order) {
  local RankShares<P> shares;
  const int first_key = static_cast<int>(group_id()) * ranked_together;
  const int own = min(first_key + shares.key(), count - 1);
  const auto item = runs.load(own);
  const auto label = label_at(order, runs, own);

  int preceding = 0;
  for (int first = shares.slice() * run_length; first < count;
       first += shares.slices * run_length) {
    const auto other = [&](int i) { return label_at(order, runs, first + i); };
    if (first + run_length <= own) {
      preceding +=
          Bisection()(run_length, [&](int i) { return !comes_before(order, label, other(i)); });
    } else if (first > own) {
      preceding += Bisection()(min(count - first, run_length),
                               [&](int i) { return comes_before(order, other(i), label); });
    } else {
      preceding += own - first;
    }
  }
  const int rank = shares.add_up(preceding);
  if (thread_id() >= min(ranked_together, count - first_key)) return;
  const int place = claim_place<Order>(state, count, count, rank);
  if (place < stored) out.store(place, item);
}

}  // namespace bolt::kernels
