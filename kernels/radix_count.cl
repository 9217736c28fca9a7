// The first step of NVIDIA's radix sort: one read of the keys counts the digits of every byte.

namespace bolt::kernels {

/// A key's rank, but for a constant mask that is cheaper to apply to each of 256 digits.
template <class Bits>
Bits unmasked_rank(IntegerOrder<Bits> /*order*/, Bits key) {
  return key;
}

template <class Bits>
Bits unmasked_rank(FloatOrder<Bits> order, Bits key) {
  return order.rank(key) ^ order.sign;
}

/// The same order in fewer instructions, though not the same numbers: `key * direction + 0` turns
/// -0 into +0.
inline uint unmasked_rank(FloatOrder<uint> order, uint key) {
  constexpr uint one = 0x3f800000;
  uint bits;
  asm("fma.rn.f32 %0, %1, %2, 0f00000000;" : "=r"(bits) : "r"(key), "r"(one | order.flip));
  uint rank = bits ^ (static_cast<uint>(static_cast<int>(bits) >> 31) & ~order.sign);
  asm("{.reg .pred nan; setp.nan.f32 nan, %1, %1; @nan mov.b32 %0, 0x7fffffff;}"
      : "+r"(rank)
      : "r"(key));
  return rank;
}

/// Each hexadecimal digit of `selector` picks a byte: 0 to 3 of `low`, and 4 to 7 of `high`.
inline uint pick_bytes(uint low, uint high, uint selector) {
  uint picked;
  asm("prmt.b32 %0, %1, %2, %3;" : "=r"(picked) : "r"(low), "r"(high), "r"(selector));
  return picked;
}

template <class Bits>
uint byte_at(Bits bits, uint byte) {
  if constexpr (sizeof(Bits) <= sizeof(uint)) {
    return pick_bytes(bits, 0, 0x4440 | byte);
  } else {
    return static_cast<uint>(bits >> 8 * byte) & (byte_values - 1);
  }
}

/// The index of the counters that keys with one digit share.
template <class Order, class Key>
uint bin_of_key(Order order, Key key, uint byte) {
  return byte_at(unmasked_rank(order, key), byte);
}

template <class Order>
uint bin_of_digit(Order order, uint digit, uint byte) {
  return digit ^ bin_of_key(order, order.last_key(), byte) ^ (byte_values - 1);
}

/// Bank conflicts bound the counting, so the lanes share many copies of the counters. To make room
/// for those, two bytes' counters share a word. Lives in local memory.
template <int Bytes>
struct ByteCounters {
  static constexpr int pairs = (Bytes + 1) / 2;
  static constexpr int copies = pairs <= 2 ? 16 : 8;
  static constexpr int word_count = pairs * byte_values * copies;
  static_assert(most_counted_by_a_group / copies < 1 << 16);

  uint words[word_count];

  uint& word(int byte, uint digit, int copy) {
    return words[(byte / 2 * byte_values + digit) * copies + (copy & (copies - 1))];
  }

  void add(int byte, uint digit) {
    atomic_add(&word(byte, digit, thread_id()), 1U << byte % 2 * 16);
  }

  uint total(int byte, uint digit) {
    uint sum = 0;
#pragma unroll
    for (int k = 0; k < copies; ++k) {
      sum += word(byte, digit, k + digit * copies / warp::size) >> byte % 2 * 16 & 0xffff;
    }
    return sum;
  }
};

/// Adds to `counts`, which is zeroed and has a row of 256 for each byte.
template <class S, class Order, class Keys>
TILE_KERNEL(S)
count_bytes(Index count, bool aligned, Order order, Keys keys, global ulong* counts) {
  using Key = typename Keys::item_type;
  constexpr int bytes = sizeof(Key);
  local ByteCounters<bytes> counters;

  for (int i = thread_id(); i < counters.word_count; i += S::threads) counters.words[i] = 0;
  sync_group();
  for (Index first = group_id() * S::tile; first < count; first += group_count() * S::tile) {
    visit_tile<S>(keys, first, count, aligned, [&](Key key) {
#pragma unroll
      for (int byte = 0; byte < bytes; ++byte) counters.add(byte, bin_of_key(order, key, byte));
    });
  }
  sync_group();
  for (uint i = thread_id(); i < bytes * byte_values; i += S::threads) {
    const uint byte = i / byte_values;
    const uint total = counters.total(byte, bin_of_digit(order, i % byte_values, byte));
    if (total != 0) relaxed::add(counts + i, total);
  }
}

/// A group for each row turns its counts into where each digit's items start.
template <class = void>
kernel void sum_byte_counts(global ulong* counts) {
  local GroupScan<ulong, byte_values> group;
  counts[get_global_id(0)] = sum_before(group, counts[get_global_id(0)]);
}

}  // namespace bolt::kernels
