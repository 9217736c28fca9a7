// Rearranging a tile through local memory.

#include "kernels/arch/arch.cl"
#include "kernels/thread/accessors.cl"

namespace bolt::kernels {

/// The places `first`, `first + step` and so on.
struct Places {
  int first;
  int step;

  int operator[](int k) const { return first + k * step; }
  /// Compares with a constant, so that no place needs a register.
  bool is_below(int k, int count) const { return k * step < count - first; }
};

/// A number that all work-items know, in local memory. A compiler that sees the same sums or tests
/// of it in several phases keeps a register for each result, so each phase reads it afresh.
struct Reread {
  int value;

  /// Every work-item calls this, a barrier before `value` is read.
  void set(int number) {
    if (thread_id() == 0) value = number;
  }
};

/// Loads the items whose places are below `count`.
template <class From, class T, int N>
void load_valid(From from, int count, Places places, T (&items)[N], T padding = T()) {
  from += places.first;
  if (places.is_below(N - 1, count)) {
#pragma unroll
    for (int k = 0; k < N; ++k) items[k] = from[k * places.step];
    return;
  }
#pragma unroll
  for (int k = 0; k < N; ++k) {
    items[k] = padding;
    if (places.is_below(k, count)) items[k] = from[k * places.step];
  }
}

template <class To, class T, int N>
void store_valid(To to, int count, Places places, T (&items)[N]) {
  to += places.first;
#pragma unroll
  for (int k = 0; k < N; ++k) {
    if (places.is_below(k, count)) put(to, k * places.step, items[k]);
  }
}

/// Puts each item k at `to[k]`. Every work-item calls this.
template <class T, int N, class To>
void stage(T* staged, T (&items)[N], const To& to) {
  sync_group();
#pragma unroll
  for (int k = 0; k < N; ++k) staged[to[k]] = items[k];
  sync_group();
}

/// The same, and then takes it from `from[k]`.
template <class T, int N, class To, class From>
void exchange(T* staged, T (&items)[N], const To& to, const From& from) {
  stage(staged, items, to);
#pragma unroll
  for (int k = 0; k < N; ++k) items[k] = staged[from[k]];
}

}  // namespace bolt::kernels
