// Finds where to cut each rank's sorted keys so that all ranks end up with equal shares.
//
// Equal keys are ordered by rank and then by position, so any share can be cut exactly. Each cut
// is known to lie in a window of each rank's keys. In a round, the weighted median of the windows'
// middle keys is placed on every rank, which rules out at least a quarter of the windows' keys. All
// cuts are sought at once, and rank r picks the medians for cut r.
#pragma once

#include <algorithm>
#include <cstddef>
#include <numeric>
#include <set>
#include <span>
#include <vector>

#include "bolt/mpi/detail/exchange.h"

namespace bolt::mpi::detail {

template <class Key, class Order>
class CutSearch {
 public:
  CutSearch(const communicator& world, std::span<const Key> keys, Order order)
      : world_(world),
        keys_(keys),
        order_(order),
        windows_(static_cast<std::size_t>(world.size()), {0, std::ssize(keys)}) {
    sum_all(world, {&total_, 1});
    windows_.front() = {0, 0};
  }

  /// Collective. For each rank, the position of the first key that goes to it.
  std::vector<Index> find() {
    while (narrow()) {
    }
    std::vector<Index> cuts(windows_.size());
    // The cuts rise anyway, unless the comparator is no strict weak order.
    for (std::size_t r = 1; r < cuts.size(); ++r)
      cuts[r] = std::max(cuts[r - 1], windows_[r].first);
    return cuts;
  }

 private:
  /// The middle key of a window of `weight` keys.
  struct Pivot {
    Parcel<Key> key;
    Index weight = 0;
    int rank = 0;
  };

  static Index middle(Window window) { return std::midpoint(window.first, window.last - 1); }

  Index share_before(std::size_t rank) const {
    const auto r = static_cast<Index>(rank);
    return total_ / world_.size() * r + total_ % world_.size() * r / world_.size();
  }

  std::vector<Pivot> proposals() const {
    std::vector<Pivot> pivots(windows_.size());
    for (std::size_t r = 0; r < pivots.size(); ++r) {
      const Window window = windows_[r];
      if (window.first == window.last) continue;
      pivots[r] = {{}, window.last - window.first, world_.rank()};
      pivots[r].key.set(keys_[static_cast<std::size_t>(middle(window))]);
    }
    return pivots;
  }

  /// `pivots` are in the order of their ranks.
  Pivot weighted_median(const std::vector<Pivot>& pivots) {
    // Unlike the standard's sorts, a tree stays within its memory under any comparator.
    const auto by_key = [this](const Pivot& a, const Pivot& b) { return order_(*a.key, *b.key); };
    std::multiset<Pivot, decltype(by_key)> sorted(by_key);
    Index left = 0;
    for (const Pivot& pivot : pivots) {
      if (pivot.key) sorted.insert(pivot);
      left += pivot.weight;
    }
    for (const Pivot& pivot : sorted) {
      left -= 2 * pivot.weight;
      if (left <= 0) return pivot;
    }
    return {};
  }

  /// How many of this rank's keys come before `pivot`.
  Index place_of(const Pivot& pivot, Window window) {
    if (!pivot.key) return window.first;
    if (pivot.rank == world_.rank()) return middle(window);
    const Key bound = *pivot.key;
    const auto is_before = [&](const Key& key) {
      return world_.rank() < pivot.rank ? !order_(bound, key) : order_(key, bound);
    };
    return std::partition_point(keys_.begin() + window.first, keys_.begin() + window.last,
                                is_before) -
           keys_.begin();
  }

  /// One round. Returns false once every window is empty.
  bool narrow() {
    const std::vector<Pivot> proposed = detail::deal(world_, proposals());
    Pivot median;
    world_.together([&] { median = weighted_median(proposed); });
    const std::vector<Pivot> pivots = detail::gather(world_, median);
    if (std::ranges::none_of(pivots, &Pivot::weight)) return false;

    std::vector<Index> places(pivots.size());
    world_.together([&] {
      for (std::size_t r = 0; r < places.size(); ++r) places[r] = place_of(pivots[r], windows_[r]);
    });
    std::vector<Index> keys_before = places;
    sum_all(world_, keys_before);

    for (std::size_t r = 0; r < places.size(); ++r) {
      if (!pivots[r].key) continue;
      const Index wanted = share_before(r);
      const bool passes_own_pivot = keys_before[r] < wanted && pivots[r].rank == world_.rank();
      if (keys_before[r] <= wanted) windows_[r].first = places[r] + (passes_own_pivot ? 1 : 0);
      if (keys_before[r] >= wanted) windows_[r].last = places[r];
    }
    return true;
  }

  const communicator& world_;
  std::span<const Key> keys_;
  Order order_;
  Index total_ = std::ssize(keys_);
  std::vector<Window> windows_;
};

}  // namespace bolt::mpi::detail
