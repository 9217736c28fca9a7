// A stable merge sort without branches on the comparator's answer, for items that are cheap to
// copy.
#pragma once

#include <algorithm>
#include <type_traits>

#include "bolt/cl/detail/erasure/term.h"

namespace bolt::cl::detail::on_host {

template <class T>
concept SmallItem = std::is_trivially_copyable_v<T> && std::is_copy_assignable_v<T> &&
                    std::is_copy_constructible_v<T> && sizeof(T) <= 16;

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
    to[i] = from[a + ((b - a) & -b_first)];
    b += b_first;
    a += 1 - b_first;
    const Index a_ends = less(from[b_last], from[a_last]) ? 1 : 0;
    to[count - 1 - i] = from[b_last + ((a_last - b_last) & -a_ends)];
    a_last -= a_ends;
    b_last -= 1 - a_ends;
  }
  if (count % 2 == 1) to[half] = a <= a_last ? from[a++] : from[b++];
  // Under a comparator that is no order the ends may cross, which would lose items.
  if (a != a_last + 1) std::copy_n(from, count, to);
}

/// Leaves the sorted items in `spare` if `into_spare`, else where they were.
template <SmallItem T, class Less>
void sort_small_items(T* items, T* spare, Index count, bool into_spare, Less& less) {
  T* const from = into_spare ? items : spare;
  T* const to = into_spare ? spare : items;
  if (count <= 2) {
    const Index first = count == 2 && less(items[1], items[0]) ? 1 : 0;
    const T last = items[count - 1 - first];
    to[0] = items[first];
    to[count - 1] = last;
    return;
  }
  const Index half = count / 2;
  on_host::sort_small_items(items, spare, half, !into_spare, less);
  on_host::sort_small_items(items + half, spare + half, count - half, !into_spare, less);
  if (count > 32 && !less(from[half], from[half - 1])) {
    std::copy_n(from, count, to);
  } else {
    on_host::merge_halves(from, count, to, less);
  }
}

}  // namespace bolt::cl::detail::on_host
