// The portable radix passes. One kernel counts each span's digits, the driver scans the counts,
// which are stored digit by digit, and a second kernel moves each span's items to their places.

namespace bolt::kernels {

/// A group ranks with a counter for each digit and work-item, which limits the digits to 16.
constexpr int span_digit_bits = 4;
constexpr int span_digits = 1 << span_digit_bits;

template <class S, class Order, class Keys>
TILE_KERNEL(S)
count_spans(Spans spans, bool aligned, uint shift, Order order, Keys keys, global ulong* counts) {
  // A copy of the counters for each bank keeps the atomics apart.
  constexpr int copies = 32;
  local uint counters[span_digits * copies];

  const int t = thread_id();
  for (int i = t; i < span_digits * copies; i += S::threads) counters[i] = 0;
  sync_group();

  const Index last = spans.last(group_id());
  for (Index first = spans.first(group_id()); first < last; first += S::tile) {
    visit_tile<S>(keys, first, last, aligned, [&](auto key) {
      atomic_inc(&counters[digit_of<span_digit_bits>(order, key, shift) * copies + t % copies]);
    });
  }
  sync_group();

  if (t < span_digits) {
    ulong count = 0;
    for (int copy = 0; copy < copies; ++copy) count += counters[t * copies + copy];
    counts[t * group_count() + group_id()] = count;
  }
}

/// For each digit and work-item, first how many items it has, then where in the tile they go.
template <int Threads>
struct DigitCounters {
  // Each work-item scans 16 neighbouring counters; the padding spreads those over the banks.
  static constexpr int stride = span_digits + 2;

  ushort counters[stride * Threads];
  GroupScan<uint, Threads> group;

  ushort& at(uint digit, int thread) {
    const uint slot = digit * Threads + thread;
    return counters[slot / span_digits * stride + slot % span_digits];
  }

  /// Every work-item calls this.
  void scan() {
    const int first = thread_id() * stride;
    sync_group();
    uint own = 0;
#pragma unroll
    for (int k = 0; k < span_digits; ++k) own += counters[first + k];
    uint before = sum_before(group, own);
#pragma unroll
    for (int k = 0; k < span_digits; ++k) {
      const uint count = counters[first + k];
      counters[first + k] = static_cast<ushort>(before);
      before += count;
    }
    sync_group();
  }
};

/// Sorts each tile by digit in local memory, so that it is written in contiguous runs. S has one
/// row.
template <class S, class Order, class Items>
TILE_KERNEL(S)
scatter_spans(Spans spans, bool aligned, uint shift, Order order, Items in, Items out,
              global const ulong* starts) {
  using T = typename Items::item_type;
  local T sorted[S::tile];
  local DigitCounters<S::threads> counters;
  local Index tile_to_output[span_digits];

  const int t = thread_id();
  auto digit = [&](T item) { return digit_of<span_digit_bits>(order, key_of(item), shift); };
  Index next_output = t < span_digits ? starts[t * group_count() + group_id()] : 0;

  const Index last = spans.last(group_id());
  for (Index first = spans.first(group_id()); first < last; first += S::tile) {
    const int count = available(first, last, S::tile);
    const int held = available(packet_start<S>(0), count, S::packet);
    T items[S::packet];
    load_some(in, first + packet_start<S>(0), held, aligned, items);

#pragma unroll
    for (uint d = 0; d < span_digits; ++d) counters.at(d, t) = 0;
    uint ranks[S::packet];
#pragma unroll
    for (int k = 0; k < S::packet; ++k) {
      if (k < held) ranks[k] = counters.at(digit(items[k]), t)++;
    }
    counters.scan();

#pragma unroll
    for (int k = 0; k < S::packet; ++k) {
      if (k < held) sorted[counters.at(digit(items[k]), t) + ranks[k]] = items[k];
    }
    if (t < span_digits) {
      const int start = counters.at(t, 0);
      tile_to_output[t] = next_output - start;
      next_output += (t + 1 < span_digits ? counters.at(t + 1, 0) : count) - start;
    }
    sync_group();

    for (int i = t; i < count; i += S::threads) {
      const T item = sorted[i];
      out.store(tile_to_output[digit(item)] + i, item);
    }
  }
}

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
