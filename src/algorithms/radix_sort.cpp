#include <algorithm>
#include <utility>

#include "algorithms/drivers.h"
#include "algorithms/radix_orders.h"
#include "algorithms/terms.h"

namespace bolt::cl::detail {
namespace {

class RadixSort {
 public:
  RadixSort(Call& call, Index count, const Term& order, const Term& items, const Term& spare)
      : call_(call), count_(count), order_(order), items_(items), from_(&items), to_(&spare) {}

  void enqueue() {
    const ItemSizes sizes{item_bytes(items_), widest_array_item(items_)};
    call_.fitting([&] {
      if (const auto shape = shape_for(call_.target(), Tiling::radix_spans, sizes)) {
        by_spans(*shape);
      } else {
        by_chunks();
      }
    });
    if (from_ != &items_) enqueue_copy(call_, count_, *from_, items_);
  }

 private:
  std::size_t key_bytes() const { return keys_of(items_).type->size; }

  /// Runs `count(shift, counts)`, a scan of the counts and `scatter(shift, starts)` for each digit.
  template <class Count, class Scatter>
  void counting_passes(cl_uint digit_bits, Index groups, const Count& count,
                       const Scatter& scatter) {
    static constexpr auto sum = views::Operator<cl_ulong, plus<cl_ulong>>();
    static constexpr auto zero = views::Constant<cl_ulong, cl_ulong>();
    const Index counters = groups << digit_bits;
    cl_mem buffer = call_.scratch(counters, sizeof(cl_ulong));
    const Term counts = array_term(device_type<cl_ulong>(), buffer);
    for (cl_uint shift = 0; shift < 8 * key_bytes(); shift += digit_bits, std::swap(from_, to_)) {
      count(shift, buffer);
      enqueue_scan(call_, ScanKind::exclusive, counters, counts, describe(sum), describe(zero),
                   counts);
      scatter(shift, buffer);
    }
  }

  void by_spans(Shape shape) {
    const std::string name = shape.name();
    const Program& program = call_.program({{"count_spans", {name, &order_, &keys_of(items_)}},
                                            {"scatter_spans", {name, &order_, &items_}}});
    const Spans spans = shape.spans(count_);
    const Grid grid{spans.size(), shape.threads};
    counting_passes(
        4, spans.size(),
        [&](cl_uint shift, cl_mem counts) {
          const Term& keys = keys_of(*from_);
          call_.launch(program[0], grid, spans, is_aligned(keys), shift, order_, keys, counts);
        },
        [&](cl_uint shift, cl_mem starts) {
          call_.launch(program[1], grid, spans, is_aligned(*from_), shift, order_, *from_, *to_,
                       starts);
        });
  }

  void by_chunks() {
    const Program& program = call_.program(
        {{"count_chunks", {&order_, &keys_of(items_)}}, {"scatter_chunks", {&order_, &items_}}});
    // A chunk's counters take 2 KiB, which should stay small beside its items.
    Spans chunks = chunks_for(call_.target(), count_);
    chunks.length = std::max<Index>(chunks.length, 1 << 15);
    counting_passes(
        8, chunks.size(),
        [&](cl_uint shift, cl_mem counts) {
          call_.launch(program[0], {chunks.size()}, chunks, shift, order_, keys_of(*from_), counts);
        },
        [&](cl_uint shift, cl_mem starts) {
          call_.launch(program[1], {chunks.size()}, chunks, shift, order_, *from_, *to_, starts);
        });
  }

  Call& call_;
  Index count_;
  const Term& order_;
  const Term& items_;
  const Term* from_;
  const Term* to_;
};

}  // namespace

void enqueue_radix_sort(Call& call, Index count, RadixKey key, const Term& items,
                        const Term& spare) {
  with_radix_order(key, [&](const auto& order) {
    const Term by_bits = describe(order);
    if (!enqueue_radix_sweeps(call, count, by_bits, items, spare)) {
      RadixSort(call, count, by_bits, items, spare).enqueue();
    }
  });
}

}  // namespace bolt::cl::detail
