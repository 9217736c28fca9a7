// Inputs. Each depends only on its arguments, so a failing size fails again by itself.
#pragma once

#include <cstddef>
#include <functional>
#include <span>
#include <type_traits>
#include <vector>

namespace support {

using Ints = std::vector<int>;

/// From -1000 to 1000, so that sums of millions fit an `int`.
Ints random_ints(std::size_t count);
/// Another such sequence.
Ints other_ints(std::size_t count);
/// `random_ints` and `other_ints` in ascending order.
Ints sorted_ints(std::size_t count);
Ints other_sorted_ints(std::size_t count);
Ints in_order(Ints items);
/// -1, 0, 1 or 2.
Ints random_stencil(std::size_t count);
/// 0, 1, 2...
Ints indices(std::size_t count);
Ints shuffled_indices(std::size_t count);
/// Runs of equal keys, from one item to many tiles long. A key may come back in a later run.
Ints keys_in_runs(std::size_t count);

/// Offsets of segments within `count` items: empty, short and long ones, with items left over at
/// both ends.
Ints uneven_offsets(std::size_t count);

void fill_randomly(std::span<std::byte> bytes);

/// Every bit is random, so floating-point items include NaNs and denormals.
template <class T>
std::vector<T> random_bits(std::size_t count) {
  std::vector<T> items(count);
  fill_randomly(std::as_writable_bytes(std::span(items)));
  return items;
}

template <class T, class F>
auto mapped(const std::vector<T>& items, F f) {
  std::vector<std::invoke_result_t<F, const T&>> results;
  results.reserve(items.size());
  for (const T& item : items) results.push_back(f(item));
  return results;
}

/// Where each item of a sorted range came from.
using Order = std::vector<std::ptrdiff_t>;

/// By `std::stable_sort`, with a comparison of positions.
Order stable_order(std::ptrdiff_t count,
                   const std::function<bool(std::ptrdiff_t, std::ptrdiff_t)>& less);

}  // namespace support
