// What each algorithm must do. `reference::name` is `std::name`, joined by the overloads here for
// the algorithms and forms that the standard lacks.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstddef>
#include <functional>
#include <iterator>
#include <numeric>
#include <type_traits>
#include <utility>
#include <vector>

#include "bolt/cl/functional.h"
#include "support/data.h"

namespace support::reference {

using namespace std;

// NOLINTBEGIN(misc-unused-using-decls): the overloads below would hide these
using std::binary_search, std::copy_if, std::equal_range, std::exclusive_scan, std::lower_bound,
    std::partition_copy, std::remove_copy_if, std::remove_if, std::replace_copy_if, std::replace_if,
    std::stable_partition, std::upper_bound;
// NOLINTEND(misc-unused-using-decls)

template <class It>
using Item = std::iter_value_t<It>;

/// The standard does not say where NaNs go. Under Bolt's `less` and `greater` they go last.
template <class T, class Less = bolt::cl::less<T>>
auto with_nans_last(Less less = {}) {
  if constexpr (std::is_floating_point_v<T> && (std::is_same_v<Less, bolt::cl::less<T>> ||
                                                std::is_same_v<Less, bolt::cl::greater<T>>)) {
    return [less](T a, T b) { return std::isnan(b) ? !std::isnan(a) : less(a, b); };
  } else {
    return less;
  }
}

/// Has one right answer only if equivalent items are equal.
template <class It>
void sort(It first, It last, auto... less) {
  std::sort(first, last, with_nans_last<Item<It>>(less...));
}

template <class It>
void stable_sort(It first, It last, auto... less) {
  std::stable_sort(first, last, with_nans_last<Item<It>>(less...));
}

template <class It>
void permute(It first, const Order& order) {
  const std::vector<Item<It>> items(first, first + std::ssize(order));
  for (const std::ptrdiff_t from : order) *first++ = items.begin()[from];
}

template <class It>
void stable_sort_by_key(It first, It last, auto values, auto... less) {
  auto precedes = with_nans_last<Item<It>>(less...);
  const Order order = stable_order(last - first, [&](std::ptrdiff_t a, std::ptrdiff_t b) {
    return precedes(first[a], first[b]);
  });
  reference::permute(first, order);
  reference::permute(values, order);
}

void sort_by_key(auto... arguments) { reference::stable_sort_by_key(arguments...); }

void gather(auto map, auto map_last, auto in, auto out) {
  std::transform(map, map_last, out, [&](auto index) { return in[index]; });
}

template <class Pred = std::identity>
void gather_if(auto map, auto map_last, auto stencil, auto in, auto out, Pred pred = {}) {
  for (std::ptrdiff_t i = 0; i < map_last - map; ++i) {
    if (pred(stencil[i])) out[i] = in[map[i]];
  }
}

void scatter(auto first, auto last, auto map, auto out) {
  for (std::ptrdiff_t i = 0; i < last - first; ++i) out[map[i]] = first[i];
}

template <class Pred = std::identity>
void scatter_if(auto first, auto last, auto map, auto stencil, auto out, Pred pred = {}) {
  for (std::ptrdiff_t i = 0; i < last - first; ++i) {
    if (pred(stencil[i])) out[map[i]] = first[i];
  }
}

template <class In, class Out>
Out exclusive_scan(In first, In last, Out out) {
  return std::exclusive_scan(first, last, out, Item<Out>());
}

// Bolt 1.x has the transformation first, and the standard has it last.

auto transform_reduce(auto... arguments) { return std::transform_reduce(arguments...); }

template <class In, std::invocable<Item<In>> F>
auto transform_reduce(In first, In last, F f, auto init, auto op) {
  return std::transform_reduce(first, last, init, op, f);
}

auto transform_inclusive_scan(auto... arguments) {
  return std::transform_inclusive_scan(arguments...);
}

template <class In, std::invocable<Item<In>> F>
auto transform_inclusive_scan(In first, In last, auto out, F f, auto op) {
  return std::transform_inclusive_scan(first, last, out, op, f);
}

auto transform_exclusive_scan(auto... arguments) {
  return std::transform_exclusive_scan(arguments...);
}

template <class In, std::invocable<Item<In>> F>
auto transform_exclusive_scan(In first, In last, auto out, F f, auto init, auto op) {
  return std::transform_exclusive_scan(first, last, out, init, op, f);
}

struct Run {
  std::ptrdiff_t from;
  std::ptrdiff_t to;
};

std::vector<Run> runs(auto keys, auto last, auto equal) {
  std::vector<Run> found;
  for (std::ptrdiff_t from = 0, to = 1; to <= last - keys; ++to) {
    if (to == last - keys || !equal(keys[to], keys[to - 1])) {
      found.push_back({std::exchange(from, to), to});
    }
  }
  return found;
}

template <class Equal = std::equal_to<>>
auto inclusive_scan_by_key(auto first, auto last, auto values, auto out, Equal equal = {},
                           auto... op) {
  for (const auto [from, to] : runs(first, last, equal)) {
    out = std::inclusive_scan(values + from, values + to, out, op...);
  }
  return out;
}

template <class Out, class Equal = std::equal_to<>>
Out exclusive_scan_by_key(auto first, auto last, auto values, Out out, Item<Out> init = {},
                          Equal equal = {}, auto... op) {
  for (const auto [from, to] : runs(first, last, equal)) {
    out = std::exclusive_scan(values + from, values + to, out, init, op...);
  }
  return out;
}

template <class Out, class Equal = std::equal_to<>>
auto reduce_by_key(auto first, auto last, auto values, auto keys_out, Out out, Equal equal = {},
                   auto... op) {
  for (const auto [from, to] : runs(first, last, equal)) {
    *keys_out++ = first[to - 1];
    *out++ = std::accumulate(values + from + 1, values + to, Item<Out>(values[from]), op...);
  }
  return std::pair(keys_out, out);
}

/// A predicate on the items of an array that tests the stencil at their position.
template <class T>
auto by_stencil(T* first, T* stencil, auto pred) {
  return [=](const T& item) { return pred(stencil[&item - first]); };
}

template <class T>
T* transform_if(T* first, T* last, T* second, T* stencil, T* out, auto op, auto pred) {
  for (std::ptrdiff_t i = 0; i < last - first; ++i) {
    if (pred(stencil[i])) out[i] = op(first[i], second[i]);
  }
  return out + (last - first);
}

template <class T>
T* transform_if(T* first, T* last, T* stencil, T* out, auto op, auto pred) {
  return transform_if(first, last, first, stencil, out, [&](T a, T /*b*/) { return op(a); }, pred);
}

template <class T>
T* transform_if(T* first, T* last, T* out, auto op, auto pred) {
  return transform_if(first, last, first, out, op, pred);
}

template <class T>
void replace_if(T* first, T* last, T* stencil, auto pred, T value) {
  std::replace_if(first, last, by_stencil(first, stencil, pred), value);
}

template <class T>
T* replace_copy_if(T* first, T* last, T* stencil, T* out, auto pred, T value) {
  return std::replace_copy_if(first, last, out, by_stencil(first, stencil, pred), value);
}

template <class T>
T* copy_if(T* first, T* last, T* stencil, T* out, auto pred) {
  return std::copy_if(first, last, out, by_stencil(first, stencil, pred));
}

template <class T>
T* remove_copy_if(T* first, T* last, T* stencil, T* out, auto pred) {
  return std::remove_copy_if(first, last, out, by_stencil(first, stencil, pred));
}

template <class T>
T* remove_if(T* first, T* last, T* stencil, auto pred) {
  return std::remove_if(first, last, by_stencil(first, stencil, pred));
}

template <class T>
auto partition_copy(T* first, T* last, T* stencil, T* kept, T* rejected, auto pred) {
  return std::partition_copy(first, last, kept, rejected, by_stencil(first, stencil, pred));
}

template <class T>
T* stable_partition(T* first, T* last, T* stencil, auto pred) {
  std::vector<T> rejected(static_cast<std::size_t>(last - first));
  const auto [middle, end] = partition_copy(first, last, stencil, first, rejected.data(), pred);
  std::copy(rejected.data(), end, middle);
  return middle;
}

template <class T>
std::pair<T*, T*> unique_by_key_copy(T* first, T* last, T* values, T* keys_out, T* out,
                                     auto equal) {
  for (std::ptrdiff_t i = 0; i < last - first; ++i) {
    if (i > 0 && equal(keys_out[-1], first[i])) continue;
    *keys_out++ = first[i];
    *out++ = values[i];
  }
  return {keys_out, out};
}

template <class T>
std::pair<T*, T*> unique_by_key(T* first, T* last, T* values, auto equal) {
  return unique_by_key_copy(first, last, values, first, values, equal);
}

template <class T>
std::ptrdiff_t unique_count(T* first, T* last, auto equal) {
  std::vector<T> copy(first, last);
  return std::unique(copy.begin(), copy.end(), equal) - copy.begin();
}

template <class T>
std::pair<T*, int*> run_length_encode(T* first, T* last, T* items, int* lengths) {
  for (T* from = first; from != last;) {
    T* const to = std::find_if(from, last, [&](const T& item) { return !(item == *from); });
    *items++ = *from;
    *lengths++ = static_cast<int>(to - std::exchange(from, to));
  }
  return {items, lengths};
}

template <class T>
int* lower_bound(T* first, T* last, T* values, T* values_last, int* out, auto less) {
  return std::transform(values, values_last, out, [&](const T& value) {
    return static_cast<int>(std::lower_bound(first, last, value, less) - first);
  });
}

template <class T>
int* upper_bound(T* first, T* last, T* values, T* values_last, int* out, auto less) {
  return std::transform(values, values_last, out, [&](const T& value) {
    return static_cast<int>(std::upper_bound(first, last, value, less) - first);
  });
}

template <class T>
int* binary_search(T* first, T* last, T* values, T* values_last, int* out, auto less) {
  return std::transform(values, values_last, out, [&](const T& value) {
    return std::binary_search(first, last, value, less) ? 1 : 0;
  });
}

template <class T>
std::pair<int*, int*> equal_range(T* first, T* last, T* values, T* values_last, int* lower,
                                  int* upper, auto less) {
  return {lower_bound(first, last, values, values_last, lower, less),
          upper_bound(first, last, values, values_last, upper, less)};
}

/// Runs one of the standard's merges on keys that are paired with their values.
template <class T>
std::pair<T*, T*> by_key(auto algorithm, T* a, T* a_last, T* b, T* b_last, T* a_values, T* b_values,
                         T* keys_out, T* out, auto less) {
  using Pairs = std::vector<std::pair<T, T>>;
  const auto paired = [](T* keys, T* last, T* values) {
    Pairs pairs;
    while (keys != last) pairs.emplace_back(*keys++, *values++);
    return pairs;
  };
  Pairs given;
  algorithm(paired(a, a_last, a_values), paired(b, b_last, b_values), std::back_inserter(given),
            less, &Pairs::value_type::first, &Pairs::value_type::first);
  for (const auto& [key, value] : given) {
    *keys_out++ = key;
    *out++ = value;
  }
  return {keys_out, out};
}

auto merge_by_key(auto... arguments) { return by_key(std::ranges::merge, arguments...); }
auto set_union_by_key(auto... arguments) { return by_key(std::ranges::set_union, arguments...); }
auto set_difference_by_key(auto... arguments) {
  return by_key(std::ranges::set_difference, arguments...);
}
auto set_symmetric_difference_by_key(auto... arguments) {
  return by_key(std::ranges::set_symmetric_difference, arguments...);
}
template <class T>
auto set_intersection_by_key(T* a, T* a_last, T* b, T* b_last, T* values, auto... rest) {
  return by_key(std::ranges::set_intersection, a, a_last, b, b_last, values, b, rest...);
}

template <class T>
T* segmented_reduce(T* first, T* /*last*/, const int* offsets, const int* offsets_last, T* out,
                    T init, auto op) {
  for (; offsets + 1 < offsets_last; ++offsets) {
    *out++ = std::accumulate(first + offsets[0], first + offsets[1], init, op);
  }
  return out;
}

template <class T>
void segmented_sort(T* first, T* /*last*/, const int* offsets, const int* offsets_last,
                    auto... less) {
  for (; offsets + 1 < offsets_last; ++offsets) {
    reference::stable_sort(first + offsets[0], first + offsets[1], less...);
  }
}

template <class T>
void segmented_sort_by_key(T* first, T* /*last*/, auto* values, const int* offsets,
                           const int* offsets_last, auto... less) {
  for (; offsets + 1 < offsets_last; ++offsets) {
    reference::stable_sort_by_key(first + offsets[0], first + offsets[1], values + offsets[0],
                                  less...);
  }
}

}  // namespace support::reference
