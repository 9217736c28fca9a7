// Radix passes from the lowest digit up, in which each work-item works alone. One kernel counts
// each chunk's digits, a scan makes offsets of the counts, and a second kernel moves the items.

#include "kernels/arch/arch.cl"
#include "kernels/grid/plans.h"
#include "kernels/thread/accessors.cl"
#include "kernels/thread/radix_order.h"

namespace bolt::kernels {

constexpr int chunk_digit_bits = 8;
constexpr int chunk_digits = 1 << chunk_digit_bits;

template <class Order, class Keys>
kernel void count_chunks(Spans chunks, uint shift, Order order, Keys keys, global ulong* counts) {
  ulong own[chunk_digits];
  for (int d = 0; d < chunk_digits; ++d) own[d] = 0;
  const Index last = chunks.last(group_id());
  for (Index i = chunks.first(group_id()); i < last; ++i) {
    ++own[digit_of<chunk_digit_bits>(order, keys.load(i), shift)];
  }
  for (int d = 0; d < chunk_digits; ++d) counts[d * group_count() + group_id()] = own[d];
}

template <class Order, class Items>
kernel void scatter_chunks(Spans chunks, uint shift, Order order, Items in, Items out,
                           global const ulong* starts) {
  Index next[chunk_digits];
  for (int d = 0; d < chunk_digits; ++d) next[d] = starts[d * group_count() + group_id()];
  const Index last = chunks.last(group_id());
  for (Index i = chunks.first(group_id()); i < last; ++i) {
    auto item = in.load(i);
    out.store(next[digit_of<chunk_digit_bits>(order, key_of(item), shift)]++, item);
  }
}

}  // namespace bolt::kernels
