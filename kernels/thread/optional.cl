// Operators have no identity, so nothing is ever padded, and an aggregate may be of no items.

#include "bolt/cl/detail/shared/accessors.h"

namespace bolt::kernels {

template <class T>
struct Optional {
  T value;
  bool exists;

  template <class Op>
  void append(T item, Op& op) {
    if (exists) {
      value = op(value, item);
    } else {
      value = item;
    }
    exists = true;
  }
};

/// `init` is an accessor of one item, or `Nothing`.
template <class T, class Init = Nothing>
Optional<T> starting_from(Init init = Init()) {
  Optional<T> start;
  start.exists = !__is_same(Init, Nothing);
  if constexpr (!__is_same(Init, Nothing)) start.value = init.load(0);
  return start;
}

template <class T, class Op>
Optional<T> after(Optional<T> earlier, Optional<T> later, Op& op) {
  if (later.exists) earlier.append(later.value, op);
  return earlier;
}

/// Calls `step(i)` for i from `first` up to `count`, which is at most `Most`, and nearly always is.
/// With no tests between the steps, their loads go ahead of a chain of operations.
template <int Most, class Step>
void for_nearly_all(int first, int count, Step step) {
  if (count >= Most) {
#pragma unroll
    for (int i = first; i < Most; ++i) step(i);
  } else {
#pragma unroll 1
    for (int i = first; i < count; ++i) step(i);
  }
}

struct Sum {
  template <class T>
  T operator()(T a, T b) const {
    return a + b;
  }
};

}  // namespace bolt::kernels
