#include <algorithm>
#include <utility>

#include "algorithms/drivers.h"
#include "algorithms/radix_orders.h"
#include "algorithms/terms.h"

namespace bolt::cl::detail {
namespace {

// NOLINTNEXTLINE(bugprone-return-const-ref-from-parameter): the terms outlive the sort
const Term& keys_of(const Term& items) { return items.parts.empty() ? items : items.parts[0]; }

class RadixSort {
 public:
  RadixSort(Call& call, Index count, const Term& order, const Term& items, const Term& spare)
      : call_(call), count_(count), order_(order), items_(items), from_(&items), to_(&spare) {}

  void enqueue() {
    const Target& target = call_.target();
    const ItemSizes sizes{item_bytes(items_), widest_array_item(items_)};
    const auto counting = shape_for(target, Tiling::radix_count, {key_bytes(), key_bytes()});
    if (const auto sweep = shape_for(target, Tiling::radix_sweep, sizes); sweep && counting) {
      by_sweeps(*counting, *sweep);
    } else if (const auto shape = shape_for(target, Tiling::radix_spans, sizes)) {
      by_spans(*shape);
    } else {
      by_chunks();
    }
    if (from_ != &items_) enqueue_copy(call_, count_, *from_, items_);
  }

 private:
  static constexpr Index byte_values = 256;

  std::size_t key_bytes() const { return keys_of(items_).type->size; }

  /// As many tiles as one launch may take: their states count in 29 bits, and should stay small
  /// beside the items.
  Spans sweep_portions(Shape shape) const {
    constexpr Index state_bytes = byte_values * Index{sizeof(cl_uint)};
    const Index affordable = count_ * static_cast<Index>(item_bytes(items_)) / 14 / state_bytes;
    const Index tiles = std::clamp<Index>(affordable, 16, (Index{1} << 28) / shape.tile());
    return {count_, tiles * shape.tile()};
  }

  void by_sweeps(Shape counting, Shape shape) {
    const Term& keys = keys_of(items_);
    const std::string name = shape.name();
    const Program& program = call_.program({{"count_bytes", {counting.name(), &order_, &keys}},
                                            {"sum_byte_counts", {name}},
                                            {"sweep", {name, &order_, &items_}}});
    const auto passes = static_cast<cl_uint>(key_bytes());
    const Spans portions = sweep_portions(shape);
    constexpr std::size_t row_bytes = byte_values * sizeof(cl_ulong);
    constexpr std::size_t state_bytes = byte_values * sizeof(cl_uint);
    cl_mem states = call_.scratch(1 + Spans{portions.last(0), shape.tile()}.size(), state_bytes);
    // Portions take turns to read one set of rows and write the other.
    cl_mem starts = call_.scratch(2 * Index{passes}, row_bytes);

    call_.zero(starts, passes * row_bytes);
    call_.launch(program[0], {counting.spans(count_).size(), counting.threads}, count_,
                 is_aligned(keys), order_, keys, starts);
    call_.launch(program[1], {passes, byte_values}, starts);
    Index tiles_before = 0;
    cl_uint parity = 0;
    for (cl_uint pass = 0; pass < passes; ++pass, std::swap(from_, to_)) {
      cl_uint row = pass;
      cl_uint next_row = passes + pass;
      for (Index portion = 0; portion < portions.size(); ++portion, std::swap(row, next_row)) {
        const Index first = portions.first(portion);
        const Index last = portions.last(portion);
        const Index tiles = Spans{last - first, shape.tile()}.size();
        // Clearing is needed only where the launch before left no state of the other parity.
        if (tiles > std::exchange(tiles_before, tiles))
          call_.zero(states, static_cast<std::size_t>(1 + tiles) * state_bytes);
        parity ^= 1;
        call_.launch(program[2], {tiles, shape.threads}, first, last, 8 * pass, order_, *from_,
                     *to_, states, parity, starts, row, next_row);
      }
    }
  }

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
    RadixSort(call, count, describe(order), items, spare).enqueue();
  });
}

}  // namespace bolt::cl::detail
