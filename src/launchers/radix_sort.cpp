#include <algorithm>
#include <utility>

#include "host/radix_orders.h"
#include "launchers/launchers.h"

namespace bolt::cl::detail {
namespace {

/// A pass for each byte: count each chunk's digits, scan the counts, and move the items.
void sort_by_chunks(Call& call, Index count, const Term& order, const Term& items,
                    const Term& spare, int bits) {
  static constexpr auto sum = accessors::Operator<cl_ulong, plus<cl_ulong>>();
  static constexpr auto zero = accessors::Constant<cl_ulong, cl_ulong>();
  constexpr cl_uint digit_bits = 8;
  const Program& program = call.program(
      {{"count_chunks", {&order, &keys_of(items)}}, {"scatter_chunks", {&order, &items}}});
  // A chunk's counters take 2 KiB, which should stay small beside its items.
  Spans chunks = chunks_for(call.target(), count);
  chunks.length = std::max<Index>(chunks.length, 1 << 15);
  const Index counters = chunks.size() << digit_bits;
  const Term counts = scratch_term(call, device_type<cl_ulong>(), counters);

  // Passes come in pairs where they can, which leaves nothing to copy back.
  const auto sorted_bits =
      std::min(8 * keys_of(items).type->size, static_cast<std::size_t>(bits + 15) / 16 * 16);
  const Term* from = &items;
  const Term* to = &spare;
  for (cl_uint shift = 0; shift < sorted_bits; shift += digit_bits) {
    cl_mem buffer = counts.range.buffer;
    call.launch(program[0], {chunks.size()}, chunks, shift, order, keys_of(*from), buffer);
    enqueue_scan(call, ScanKind::exclusive, counters, counts, describe(sum), describe(zero),
                 counts);
    call.launch(program[1], {chunks.size()}, chunks, shift, order, *from, *to, buffer);
    std::swap(from, to);
  }
  if (from != &items) enqueue_copy(call, count, *from, items);
}

}  // namespace

void enqueue_radix_sort(Call& call, Index count, RadixKey key, const Term& items, const Term& spare,
                        int bits) {
  with_radix_order(key, [&](const auto& order) {
    const Term by_bits = describe(order);
    if (enqueue_short_sort(call, count, by_bits, true, {items, spare, items})) return;
    if (!enqueue_hybrid_sort(call, count, key, by_bits, items, spare)) {
      sort_by_chunks(call, count, by_bits, items, spare, bits);
    }
  });
}

}  // namespace bolt::cl::detail
