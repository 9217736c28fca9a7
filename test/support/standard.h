// What each algorithm must do, in terms of `std::`, with Bolt's signatures.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iterator>
#include <numeric>
#include <type_traits>
#include <utility>
#include <vector>

#include "bolt/cl/functional.h"
#include "support/data.h"

namespace support {

class Standard {
  template <class It>
  using Item = std::iter_value_t<It>;

 public:
#define SAME_AS_STD(name) \
  static auto name(auto... arguments) { return std::name(arguments...); }
  SAME_AS_STD(binary_search)
  SAME_AS_STD(copy)
  SAME_AS_STD(copy_n)
  SAME_AS_STD(count)
  SAME_AS_STD(count_if)
  SAME_AS_STD(exclusive_scan)
  SAME_AS_STD(fill)
  SAME_AS_STD(fill_n)
  SAME_AS_STD(generate)
  SAME_AS_STD(generate_n)
  SAME_AS_STD(inclusive_scan)
  SAME_AS_STD(inner_product)
  SAME_AS_STD(max_element)
  SAME_AS_STD(merge)
  SAME_AS_STD(min_element)
  SAME_AS_STD(reduce)
  SAME_AS_STD(transform)
#undef SAME_AS_STD

  static void gather(auto map, auto map_last, auto in, auto out) {
    std::transform(map, map_last, out, [&](auto index) { return in[index]; });
  }

  template <class Pred = std::identity>
  static void gather_if(auto map, auto map_last, auto stencil, auto in, auto out, Pred pred = {}) {
    for (std::ptrdiff_t i = 0; i < map_last - map; ++i) {
      if (pred(stencil[i])) out[i] = in[map[i]];
    }
  }

  static void scatter(auto first, auto last, auto map, auto out) {
    for (std::ptrdiff_t i = 0; i < last - first; ++i) out[map[i]] = first[i];
  }

  template <class Pred = std::identity>
  static void scatter_if(auto first, auto last, auto map, auto stencil, auto out, Pred pred = {}) {
    for (std::ptrdiff_t i = 0; i < last - first; ++i) {
      if (pred(stencil[i])) out[map[i]] = first[i];
    }
  }

  static auto transform_reduce(auto first, auto last, auto f, auto init, auto op) {
    return std::transform_reduce(first, last, init, op, f);
  }

  /// The standard has no form without `init`.
  template <class In, class Out>
  static Out exclusive_scan(In first, In last, Out out) {
    return std::exclusive_scan(first, last, out, Item<Out>());
  }

  static auto transform_inclusive_scan(auto first, auto last, auto out, auto f, auto op) {
    return std::transform_inclusive_scan(first, last, out, op, f);
  }

  static auto transform_exclusive_scan(auto first, auto last, auto out, auto f, auto init,
                                       auto op) {
    return std::transform_exclusive_scan(first, last, out, init, op, f);
  }

  template <class Equal = std::equal_to<>>
  static auto inclusive_scan_by_key(auto first, auto last, auto values, auto out, Equal equal = {},
                                    auto... op) {
    for (const auto [from, to] : runs(first, last, equal)) {
      out = inclusive_scan(values + from, values + to, out, op...);
    }
    return out;
  }

  template <class Out, class Equal = std::equal_to<>>
  static Out exclusive_scan_by_key(auto first, auto last, auto values, Out out, Item<Out> init = {},
                                   Equal equal = {}, auto... op) {
    for (const auto [from, to] : runs(first, last, equal)) {
      out = exclusive_scan(values + from, values + to, out, init, op...);
    }
    return out;
  }

  template <class Out, class Equal = std::equal_to<>>
  static auto reduce_by_key(auto first, auto last, auto values, auto keys_out, Out out,
                            Equal equal = {}, auto... op) {
    for (const auto [from, to] : runs(first, last, equal)) {
      *keys_out++ = first[to - 1];
      *out++ = std::accumulate(values + from + 1, values + to, Item<Out>(values[from]), op...);
    }
    return std::pair(keys_out, out);
  }

  static void stable_sort(auto first, auto last, auto... less) {
    permute(first, sorted_order(first, last, less...));
  }

  static void stable_sort_by_key(auto first, auto last, auto values, auto... less) {
    const Order order = sorted_order(first, last, less...);
    permute(first, order);
    permute(values, order);
  }

  /// Has one right answer only if equivalent items are equal.
  static void sort(auto... arguments) { stable_sort(arguments...); }
  static void sort_by_key(auto... arguments) { stable_sort_by_key(arguments...); }

 private:
  struct Run {
    std::ptrdiff_t from;
    std::ptrdiff_t to;
  };

  static std::vector<Run> runs(auto keys, auto last, auto equal) {
    std::vector<Run> found;
    for (std::ptrdiff_t from = 0, to = 1; to <= last - keys; ++to) {
      if (to == last - keys || !equal(keys[to], keys[to - 1])) {
        found.push_back({std::exchange(from, to), to});
      }
    }
    return found;
  }

  template <class It, class Less = bolt::cl::less<Item<It>>>
  static Order sorted_order(It first, It last, Less less = {}) {
    constexpr bool ascending = std::is_same_v<Less, bolt::cl::less<Item<It>>>;
    constexpr bool descending = std::is_same_v<Less, bolt::cl::greater<Item<It>>>;
    if constexpr (std::is_arithmetic_v<Item<It>> && (ascending || descending)) {
      return numeric_order({first, last}, descending);
    } else {
      return stable_order(last - first, [&](std::ptrdiff_t a, std::ptrdiff_t b) {
        return less(first[a], first[b]);
      });
    }
  }

  template <class It>
  static void permute(It first, const Order& order) {
    const std::vector<Item<It>> items(first, first + std::ssize(order));
    for (const std::ptrdiff_t from : order) *first++ = items.begin()[from];
  }
};

}  // namespace support
