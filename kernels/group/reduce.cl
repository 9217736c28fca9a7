// Reducing one value from each work-item, for operators that commute.

#include "kernels/arch/arch.cl"

namespace bolt::kernels {

/// For work-item 0, the total of the first `count` work-items' values. Every work-item calls this.
template <class T, int Threads, class Op>
T group_reduce(T (&values)[Threads], T value, int count, Op& op) {
  const int t = thread_id();
#pragma unroll
  for (int half = Threads / 2; half > 0; half /= 2) {
    if (t >= half && t < min(2 * half, count)) values[t] = value;
    sync_group();
    if (t < half && t + half < count) value = op(value, values[t + half]);
  }
  return value;
}

}  // namespace bolt::kernels
