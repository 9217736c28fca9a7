// Sorts of built-in keys on the host.
#include <algorithm>
#include <array>
#include <cstddef>
#include <functional>
#include <limits>
#include <numeric>
#include <span>
#include <type_traits>
#include <vector>

#include "bolt/cl/detail/host/sort.h"
#include "host/quicksort.h"
#include "host/radix_orders.h"
#include "host/tasks.h"

namespace bolt::cl::detail::on_host {
namespace {

using accessors::FloatOrder;
using accessors::IntegerOrder;

/// A pass over fewer keys is not worth a task.
constexpr Index least_passed = 32 << 10;

template <class Bits>
Chunks passes_over(std::span<Bits> keys, Index threads) {
  return Chunks::evenly(std::ssize(keys), std::min(threads, std::ssize(keys) / least_passed));
}

template <class Bits>
std::span<Bits> chunk_of(std::span<Bits> keys, Chunks chunks, std::size_t i) {
  return {keys.data() + chunks.first(i), keys.data() + chunks.last(i)};
}

template <class Bits>
void reverse(std::span<Bits> keys, Index threads) {
  const Chunks chunks = passes_over(keys.first(keys.size() / 2), threads);
  parallel_for(chunks.size(), [&](std::size_t i) {
    std::swap_ranges(keys.begin() + chunks.first(i), keys.begin() + chunks.last(i),
                     keys.rbegin() + chunks.first(i));
  });
}

/// Whether `compare` holds for the ranks of each two neighbours.
template <class Bits, class Order, class Compare>
bool is_monotone(std::span<Bits> keys, Order order, Compare compare, Index threads) {
  return holds_for_neighbours(std::ssize(keys), threads, [=](Index first, Index last) {
    unsigned faults = 0;
    for (const Bits* key = keys.data() + first + 1; key < keys.data() + last; ++key) {
      faults |= compare(order.rank(key[-1]), order.rank(*key)) ? 0U : 1U;
    }
    return faults == 0;
  });
}

/// Counts each value, and writes the keys anew.
template <class Bits>
void counting_sort(std::span<Bits> keys, IntegerOrder<Bits> order, Index threads) {
  constexpr Index values = Index{1} << (8 * sizeof(Bits));
  const Chunks chunks = passes_over(keys, std::min(threads, std::ssize(keys) / (4 * values)));
  std::vector<std::vector<Index>> counts(chunks.size());
  parallel_for(chunks.size(), [&](std::size_t i) {
    counts[i].resize(values);
    for (const Bits key : chunk_of(keys, chunks, i)) ++counts[i][order.rank(key)];
  });
  std::vector<Index>& ends = counts.front();
  for (const std::vector<Index>& others : std::span(counts).subspan(1)) {
    std::ranges::transform(ends, others, ends.begin(), std::plus());
  }
  std::partial_sum(ends.begin(), ends.end(), ends.begin());
  parallel_for(chunks.size(), [&](std::size_t i) {
    Index next = chunks.first(i);
    for (auto end = std::ranges::upper_bound(ends, next); next < chunks.last(i); ++end) {
      const Index last = std::min(*end, chunks.last(i));
      std::fill(keys.begin() + next, keys.begin() + last,
                order.key_of_rank(static_cast<Bits>(end - ends.begin())));
      next = last;
    }
  });
}

template <class Bits>
auto as_signed(std::span<Bits> keys) {
  return std::span(reinterpret_cast<std::make_signed_t<Bits>*>(keys.data()), keys.size());
}

template <class Bits>
void sort_unordered(std::span<Bits> keys, IntegerOrder<Bits> order, Index threads) {
  const bool descending = order.rank(1) < order.rank(0);
  const bool is_signed =
      (order.rank(std::numeric_limits<Bits>::max()) < order.rank(0)) != descending;
  if constexpr (sizeof(Bits) == 1) {
    counting_sort(keys, order, threads);
  } else if constexpr (sizeof(Bits) == 2) {
    if (keys.size() > 1U << 18U) return counting_sort(keys, order, threads);
    is_signed ? vqsort(as_signed(keys), descending) : vqsort(keys, descending);
  } else {
    is_signed ? quicksort(as_signed(keys), descending, threads)
              : quicksort(keys, descending, threads);
  }
}

/// As signed integers, floats are in order but for the negative ones, which run backwards. Floating
/// comparisons would be no quicker, and may flush denormals.
template <class Bits>
void sort_unordered(std::span<Bits> keys, FloatOrder<Bits> order, Index threads) {
  const bool descending = order.flip != 0;
  const auto integers = as_signed(keys);
  quicksort(integers, descending, threads);
  const auto second_sign =
      std::ranges::partition_point(integers, [=](auto key) { return (key < 0) != descending; });
  reverse(descending ? std::span(second_sign, integers.end())
                     : std::span(integers.begin(), second_sign),
          threads);
}

/// Zeros tie and so do NaNs, though their bits differ. If any such key would show an unstable sort,
/// this returns them all in their order, and leaves for each NaN one whose bits sort last.
template <class Bits, class Order>
std::vector<std::vector<Bits>> take_ties(std::span<Bits> keys, Order order, Index threads) {
  const bool has_no_twins =
      holds_for_neighbours(std::ssize(keys), threads, [=](Index first, Index last) {
        unsigned twins = 0;
        for (const Bits key : std::span(keys.data() + first, keys.data() + last))
          twins |= order.is_twin(key) ? 1U : 0U;
        return twins == 0;
      });
  if (has_no_twins) return {};
  const Chunks chunks = passes_over(keys, threads);
  std::vector<std::vector<Bits>> ties(chunks.size());
  parallel_for(chunks.size(), [&](std::size_t i) {
    for (Bits& key : chunk_of(keys, chunks, i)) {
      if (!order.has_twins(order.rank(key))) continue;
      ties[i].push_back(key);
      key = order.key_of_rank(order.rank(key));
    }
  });
  return ties;
}

template <class Bits, class Order>
void put_ties_back(std::span<Bits> keys, Order order, const std::vector<std::vector<Bits>>& ties) {
  const auto rank = [=](Bits key) { return order.rank(key); };
  auto zero = std::ranges::lower_bound(keys, rank(0), {}, rank);
  auto nan = std::ranges::upper_bound(keys, rank(order.last_number()), {}, rank);
  for (const std::vector<Bits>& some : ties) {
    for (const Bits key : some) *(rank(key) == rank(0) ? zero : nan)++ = key;
  }
}

template <class Bits, class Order>
void sort_keys(std::span<Bits> keys, Order order, Index threads) {
  if (constexpr std::size_t few = 64; keys.size() <= few) {
    std::array<Bits, few> spare{};
    auto less = [=](Bits a, Bits b) { return order.rank(a) < order.rank(b); };
    return sort_small_items(keys.data(), spare.data(), std::ssize(keys), false, less);
  }
  if (is_monotone(keys, order, std::less_equal(), threads)) return;
  std::vector<std::vector<Bits>> ties;
  if constexpr (std::is_same_v<Order, FloatOrder<Bits>>) ties = take_ties(keys, order, threads);
  if (is_monotone(keys, order, std::greater_equal(), threads)) {
    reverse(keys, threads);
  } else {
    sort_unordered(keys, order, threads);
  }
  if (!ties.empty()) put_ties_back(keys, order, ties);
}

}  // namespace

void sort_numbers(Path path, RadixKey key, void* keys, Index count) {
  with_radix_order<false>(key, [&]<class Order>(Order order) {
    auto* const first = static_cast<typename Order::key_type*>(keys);
    sort_keys(std::span(first, first + count), order, threads_for(path));
  });
}

}  // namespace bolt::cl::detail::on_host
