// Sorts integers in place. The threads partition them together until each has a piece of its own,
// which it sorts with Highway's VQSort.
#pragma once

#include <hwy/contrib/sort/vqsort.h>

#include <algorithm>
#include <cstddef>
#include <limits>
#include <random>
#include <span>
#include <vector>

#include "host/partition_keys.h"
#include "host/tasks.h"

namespace bolt::cl::detail::on_host {

template <class Key>
void vqsort(std::span<Key> keys, bool descending) {
  const hwy::Sorter sorter;
  if (descending) return sorter(keys.data(), keys.size(), hwy::SortDescending());
  sorter(keys.data(), keys.size(), hwy::SortAscending());
}

/// A pivot with about `part` in `whole` of the keys below it, as far as equal keys allow.
template <class Key>
Key pivot_for(std::span<const Key> keys, Index part, Index whole) {
  std::vector<Key> sample(std::min<std::size_t>(keys.size() / 64, 8192));
  std::minstd_rand random(static_cast<std::minstd_rand::result_type>(keys.size()));
  const std::size_t stride = keys.size() / sample.size();
  for (std::size_t i = 0; i < sample.size(); ++i) sample[i] = keys[i * stride + random() % stride];
  vqsort(std::span(sample), false);
  const auto wanted = sample.begin() + std::ssize(sample) * part / whole;
  const auto [first, last] = std::equal_range(sample.begin(), sample.end(), *wanted);
  const bool cuts_after =
      first == sample.begin() || (last != sample.end() && last - wanted < wanted - first);
  return cuts_after && *wanted < std::numeric_limits<Key>::max() ? *wanted + 1 : *wanted;
}

/// `partition_keys` by several threads. Each partitions a chunk, and then they swap the stretches
/// that lie on the wrong side.
template <class Key>
Index partition_together(Key* keys, Chunks chunks, Key pivot, bool descending) {
  std::vector<Index> cuts(chunks.size());
  parallel_for(chunks.size(), [&](std::size_t i) {
    const std::span chunk(keys + chunks.first(i), keys + chunks.last(i));
    cuts[i] = chunks.first(i) + static_cast<Index>(partition_keys(chunk, pivot, descending));
  });
  Index middle = 0;
  for (std::size_t i = 0; i < cuts.size(); ++i) middle += cuts[i] - chunks.first(i);

  struct Swap {
    Index left;
    Index right;
    Index count;
  };
  std::vector<Swap> swaps;
  Index left = cuts.front();
  Index right = middle;
  for (std::size_t i = 0, j = 0; left < middle;) {
    const Index left_end = std::min(chunks.last(i), middle);
    if (left == left_end) {
      left = cuts[++i];
    } else if (right >= cuts[j]) {
      right = std::max(middle, chunks.first(++j));
    } else {
      const Index count = std::min({left_end - left, cuts[j] - right, chunks.length / 8});
      swaps.push_back({left, right, count});
      left += count;
      right += count;
    }
  }
  parallel_for(swaps.size(), [&](std::size_t i) {
    const Swap swap = swaps[i];
    std::swap_ranges(keys + swap.left, keys + swap.left + swap.count, keys + swap.right);
  });
  return middle;
}

template <class Key>
void quicksort(std::span<Key> keys, bool descending, Index threads) {
  using Piece = std::span<Key>;
  // Fewer keys are not worth a task.
  constexpr Index least_share = 8192;
  threads = std::min(threads, std::ssize(keys) / least_share);
  if (threads <= 1) return vqsort(keys, descending);

  const Index share = std::ssize(keys) / threads;
  // Gives each side a whole number of shares, and returns the length of the first.
  const auto cut = [&](Piece piece) {
    const Index tasks = std::max<Index>((std::ssize(piece) + share / 2) / share, 2);
    const Key pivot = pivot_for<Key>(piece, tasks / 2, tasks);
    return partition_together(piece.data(), Chunks::evenly(std::ssize(piece), tasks), pivot,
                              descending);
  };
  std::vector<Piece> pieces;
  for (std::vector<Piece> uncut{keys}; !uncut.empty();) {
    std::vector<std::size_t> middles(uncut.size());
    parallel_for(uncut.size(),
                 [&](std::size_t i) { middles[i] = static_cast<std::size_t>(cut(uncut[i])); });
    std::vector<Piece> next;
    for (std::size_t i = 0; i < uncut.size(); ++i) {
      for (const Piece part : {uncut[i].first(middles[i]), uncut[i].subspan(middles[i])}) {
        // A piece that hardly shrinks is nearly all one value, which VQSort makes short work of.
        const bool shrinks = part.size() < uncut[i].size() - uncut[i].size() / 64;
        (shrinks && std::ssize(part) > share + share / 8 ? next : pieces).push_back(part);
      }
    }
    uncut = std::move(next);
  }
  std::ranges::sort(pieces, std::ranges::greater(), &Piece::size);
  share_out(pieces.size(), threads, [&](Jobs& jobs) {
    while (const auto i = jobs.next()) vqsort(pieces[*i], descending);
  });
}

}  // namespace bolt::cl::detail::on_host
