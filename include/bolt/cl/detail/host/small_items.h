// A stable merge sort without branches on the comparator's answer, for items that are cheap to
// copy.
#pragma once

#include <array>
#include <cstddef>
#include <cstring>
#include <type_traits>

#include "bolt/cl/detail/erasure/term.h"

namespace bolt::cl::detail::on_host {

/// `std::pair` and `std::tuple` are not trivially copyable, but their bytes may be moved too.
template <class T>
concept SmallItem = std::is_trivially_copy_constructible_v<T> &&
                    std::is_trivially_destructible_v<T> && sizeof(T) <= 64;

template <SmallItem T>
void copy_items(const T* from, Index count, T* to) {
  std::memcpy(static_cast<void*>(to), static_cast<const void*>(from),
              static_cast<std::size_t>(count) * sizeof(T));
}

/// Comparing through pointers takes long, and ranking takes more comparisons than merging.
template <class T>
inline constexpr Index most_ranked = std::is_pointer_v<T> ? 4 : 12;

/// Finds each item's place by comparing it with all the others.
template <class T, class Less>
void sort_by_ranks(T* from, Index count, T* to, Less& less) {
  std::array<unsigned, most_ranked<T>> room{};
  unsigned* const ranks = room.data();
  for (Index i = 1; i < count; ++i) {
    auto rank = static_cast<unsigned>(i);
    for (Index j = 0; j < i; ++j) {
      const unsigned precedes = less(from[i], from[j]) ? 1 : 0;
      ranks[j] += precedes;
      rank -= precedes;
    }
    ranks[i] = rank;
  }
  unsigned taken = 0;
  for (Index i = 0; i < count; ++i) {
    taken |= 1U << ranks[i];
    on_host::copy_items(from + i, 1, to + ranks[i]);
  }
  // Under a comparator that is no order two items may get one place.
  if (taken + 1 != 1U << count) on_host::copy_items(from, count, to);
}

/// Merges the first `count / 2` items with the rest. Working from both ends gives the processor two
/// chains to overlap, and neither end can run out of a half before they meet.
template <class T, class Less>
void merge_halves(T* from, Index count, T* to, Less& less) {
  const Index half = count / 2;
  Index a = 0;
  Index b = half;
  Index a_last = half - 1;
  Index b_last = count - 1;
  // Compilers turn a conditional expression here back into a branch.
  for (Index i = 0; i < half; ++i) {
    const Index b_first = less(from[b], from[a]) ? 1 : 0;
    on_host::copy_items(from + a + ((b - a) & -b_first), 1, to + i);
    b += b_first;
    a += 1 - b_first;
    const Index a_ends = less(from[b_last], from[a_last]) ? 1 : 0;
    on_host::copy_items(from + b_last + ((a_last - b_last) & -a_ends), 1, to + count - 1 - i);
    a_last -= a_ends;
    b_last -= 1 - a_ends;
  }
  if (count % 2 == 1) on_host::copy_items(from + (a <= a_last ? a++ : b++), 1, to + half);
  // Under a comparator that is no order the ends may cross, which would lose items.
  if (a != a_last + 1) on_host::copy_items(from, count, to);
}

/// Leaves the sorted items in `spare` if `into_spare`, else where they were.
template <SmallItem T, class Less>
void sort_small_items(T* items, T* spare, Index count, bool into_spare, Less& less) {
  T* const from = into_spare ? items : spare;
  T* const to = into_spare ? spare : items;
  if (count <= most_ranked<T>) {
    if (!into_spare) on_host::copy_items(items, count, spare);
    return on_host::sort_by_ranks(from, count, to, less);
  }
  const Index half = count / 2;
  on_host::sort_small_items(items, spare, half, !into_spare, less);
  on_host::sort_small_items(items + half, spare + half, count - half, !into_spare, less);
  if (count > 32 && !less(from[half], from[half - 1])) {
    on_host::copy_items(from, count, to);
  } else {
    on_host::merge_halves(from, count, to, less);
  }
}

}  // namespace bolt::cl::detail::on_host
