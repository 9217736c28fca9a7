// What the algorithms and forms that the standard lacks must do, for `CALL`.
#pragma once

#include <algorithm>
#include <cstddef>
#include <functional>
#include <iterator>
#include <numeric>
#include <utility>
#include <vector>

#include "support/compare.h"

namespace support::reference {

// NOLINTBEGIN(misc-unused-using-decls): the overloads below would hide these
using std::binary_search, std::copy_if, std::equal_range, std::lower_bound, std::partition_copy,
    std::remove_copy_if, std::remove_if, std::replace_copy_if, std::replace_if,
    std::stable_partition, std::upper_bound;
// NOLINTEND(misc-unused-using-decls)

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
    Standard::stable_sort(first + offsets[0], first + offsets[1], less...);
  }
}

template <class T>
void segmented_sort_by_key(T* first, T* /*last*/, auto* values, const int* offsets,
                           const int* offsets_last, auto... less) {
  for (; offsets + 1 < offsets_last; ++offsets) {
    Standard::stable_sort_by_key(first + offsets[0], first + offsets[1], values + offsets[0],
                                 less...);
  }
}

}  // namespace support::reference
