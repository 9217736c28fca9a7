// Sorting in registers, and by a work-item that works alone.

#include "bolt/cl/detail/shared/merge_path.h"

namespace bolt::kernels {

/// LLVM 19 takes exponential time over a chain of branches that swap numbers used as indices.
template <class T>
void swap_if(bool swaps, T& a, T& b) {
  const T old_a = a;
  if constexpr (!__is_class(T)) {
    const T old_b = b;
    a = swaps ? T(old_b) : T(old_a);
    b = swaps ? T(old_a) : T(old_b);
  } else if (swaps) {
    a = b;
    b = old_a;
  }
}

/// Odd-even transposition: it is stable, and its indices are constants, so items stay in registers.
template <class T, int N, class Less>
void sort_registers(T (&items)[N], int count, Less& less) {
#pragma unroll
  for (int round = 0; round < N; ++round) {
#pragma unroll
    for (int pair = 0; pair < N / 2; ++pair) {
      const int k = 2 * pair + round % 2;
      if (k + 1 < N) swap_if(k + 1 < count && less(items[k + 1], items[k]), items[k], items[k + 1]);
    }
  }
}

/// Of runs of `length` among the positions before `last`, the pair that starts at `first`.
template <class Position>
MergeRanges<Position> run_pair(Position first, Position length, Position last) {
  const Position middle = min(first + length, last);
  return MergeRanges<Position>{min(first, last), middle, middle, min(first + 2 * length, last)};
}

template <class Items, class Less>
void insertion_sort(Items& in, Items& out, Index first, Index last, Less& less) {
  for (Index i = first; i < last; ++i) {
    const auto item = in.load(i);
    Index place = i;
    for (; place > first && less(item, out.load(place - 1)); --place)
      out.store(place, out.load(place - 1));
    out.store(place, item);
  }
}

template <class Items, class Less>
void merge_runs(Items& in, Items& out, Index first, Index last, Index length, Less& less) {
  for (; first < last; first += 2 * length) {
    merge_serially(run_pair(first, length, last), in, in, less, out, first);
  }
}

/// `in` is either `out` or `spare`.
template <class Items, class Less>
void sort_serially(Items& in, Items& out, Items& spare, Index first, Index last, Less& less) {
  constexpr Index shortest_run = 4;
  for (Index run = first; run < last; run += shortest_run) {
    insertion_sort(in, out, run, min(run + shortest_run, last), less);
  }
  for (Index length = shortest_run; length < last - first; length *= 4) {
    merge_runs(out, spare, first, last, length, less);
    merge_runs(spare, out, first, last, 2 * length, less);
  }
}

}  // namespace bolt::kernels
