// The least keys by selection, on the host.
#pragma once

#include <algorithm>
#include <array>

#include "bolt/cl/detail/host/select.h"
#include "bolt/cl/detail/host/sort.h"
#include "bolt/cl/detail/shared/shuffling.h"

namespace bolt::cl::detail::on_host {

/// Keeps the keys after the first that come before it, or if `or_ties`, do not come after it.
template <class Keys, class Less>
struct BeforeFirst {
  Keys keys;
  Less less;
  bool or_ties;
  Index load(Index i) {
    const bool precedes =
        or_ties ? !less(keys.load(0), keys.load(i + 1)) : less(keys.load(i + 1), keys.load(0));
    return precedes ? 1 : 0;
  }
};

/// The position of a key of about the given rank, from a small sample.
template <class Keys, class Less>
Index choose_pivot(Index count, Keys& keys, Index rank, Less& less) {
  constexpr Index length = 31;
  const auto picks = accessors::shuffling(count, static_cast<std::uint64_t>(rank));
  std::array<Index, length> sample{};
  std::array<Index, length> spare{};
  std::ranges::generate(sample, [&, i = Index{0}]() mutable { return picks.load(i++); });
  auto by_key = [&](Index a, Index b) { return less(keys.load(a), keys.load(b)); };
  on_host::sort_small_items(sample.data(), spare.data(), length, false, by_key);
  // Leaning towards the middle makes it likely that the rank is on the shorter side.
  const Index place = rank * length / count + (rank < count / 2 ? 2 : -2);
  return sample.at(static_cast<std::size_t>(place));
}

/// Puts the key of the given rank in its place, with no greater key before it and no lesser after.
template <class Keys, class Less>
void select_rank(Path path, Index count, Keys keys, Index rank, Less less) {
  constexpr Index few_keys = 128;
  // Only a comparator that is no strict weak order needs more.
  constexpr int most_rounds = 128;
  Index first = 0;
  Index last = count;
  // Partitions around the first key, puts that between the sides, and returns its position.
  const auto cut = [&](bool or_ties) {
    const auto part = on_host::shifted(keys, first);
    const Verdicts verdicts(
        Chunks::for_path(path, last - first - 1),
        BeforeFirst<decltype(on_host::shifted(keys, 0)), Less>{part, less, or_ties});
    verdicts.partition(on_host::shifted(keys, first + 1));
    const Index middle = first + verdicts.counts().kept;
    if (middle != first) on_host::exchange(keys, first, keys, middle);
    return middle;
  };
  for (int round = 0; last - first > few_keys && round < most_rounds; ++round) {
    auto part = on_host::shifted(keys, first);
    const Index pivot = on_host::choose_pivot(last - first, part, rank - first, less);
    if (pivot != 0) on_host::exchange(part, 0, part, pivot);
    Index middle = cut(false);
    // Few keys before the pivot may mean many equal to it.
    if (middle < rank && middle - first < (last - first) / 16) {
      first = middle;
      middle = cut(true);
      if (middle >= rank) return;
    }
    if (middle == rank) return;
    if (rank < middle) last = middle;
    if (rank > middle) first = middle + 1;
  }
  on_host::sort(Path::serial, last - first, on_host::shifted(keys, first), accessors::Nothing(),
                less);
}

}  // namespace bolt::cl::detail::on_host
