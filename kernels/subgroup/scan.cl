// Shuffles of any item, and the scan that they make, for targets that have `arch::shuffle`.

#include "kernels/arch/arch.cl"

namespace bolt::kernels {

/// The item of the lane `distance` below. Where there is none, it is another lane's.
template <class T>
T shuffle_up(T item, int distance) {
  constexpr int count = (sizeof(T) + 3) / 4;
  union {
    T item;
    uint words[count];
  } moved;
  moved.words[count - 1] = 0;
  moved.item = item;
#pragma unroll
  for (int w = 0; w < count; ++w)
    moved.words[w] = arch::shuffle(moved.words[w], (lane_id() - distance) & (arch::width - 1));
  return moved.item;
}

/// An inclusive scan over the lanes that are valid, which must be the first ones.
template <class T, class Op>
T subgroup_scan(T item, bool is_valid, Op& op) {
#pragma unroll
  for (int distance = 1; distance < arch::width; distance *= 2) {
    const T below = shuffle_up(item, distance);
    if (is_valid && lane_id() >= distance) item = op(below, item);
  }
  return item;
}

}  // namespace bolt::kernels
