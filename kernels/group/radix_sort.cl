// Two stable sorts of one tile of keys in local memory.
//
// The quick one deals the keys over as many bins as the tile has places, by atomics and so in no
// order. Few share a bin, and some rounds of odd-even transposition settle those. It gives up on
// keys that crowd, which take passes of a radix sort.

#include "kernels/group/radix_rank.cl"
#include "kernels/group/scan.cl"
#include "kernels/group/tile.cl"
#include "kernels/thread/radix_bins.cl"

namespace bolt::kernels {

template <class Rank>
struct RankRange {
  Rank low;
  Rank high;
};

struct JoinRanges {
  template <class Range>
  Range operator()(Range a, Range b) const {
    return {min(a.low, b.low), max(a.high, b.high)};
  }
};

/// Calls `use(bin_of)` with a way from the ranks between `low` and `high` to so many bins. Only
/// speed depends on how good it is.
template <class Order, class Rank, class Use>
void with_dealing(Rank low, Rank high, int bins, Use use) {
  if constexpr (__is_same(Order, FloatOrder<uint>)) {
    // Floats that span many exponents are mostly far more even by value than by rank.
    if (high - low > 1U << 24) {
      const auto value_of = [](uint rank) {
        return as_float(rank >= Order::sign ? rank - Order::sign : 0 - rank);
      };
      const float lowest = value_of(low);
      const float scale = native_divide(static_cast<float>(bins), value_of(high) - lowest);
      return use([=](uint rank) {
        return min(convert_uint_sat((value_of(rank) - lowest) * scale),
                   static_cast<uint>(bins - 1));
      });
    }
  }
  const EvenBins<Rank> even = even_bins(low, high, bins);
  use([=](Rank rank) { return place_within(even, rank) >> even.fraction_bits; });
}

/// A work-item's share of a tile. If `Tracks`, each key has the place that it came from.
template <class P, class Rank, bool Tracks>
struct RankedItems {
  Rank ranks[P::items];
  uint sources[P::items];

  struct Item {
    Rank rank;
    uint source;
  };

  Item get(int k) const { return {ranks[k], Tracks ? sources[k] : 0}; }
  void set(int k, Item item) {
    ranks[k] = item.rank;
    sources[k] = item.source;
  }

  static bool precedes(Item a, Item b) {
    if constexpr (!Tracks) {
      return a.rank < b.rank;
    } else if constexpr (sizeof(Rank) == sizeof(uint)) {
      return upsample(a.rank, a.source) < upsample(b.rank, b.source);
    } else {
      return (a.rank < b.rank) | ((a.rank == b.rank) & (a.source < b.source));
    }
  }
  static Item least(Item a, Item b) {
    if constexpr (!Tracks) return {min(a.rank, b.rank), 0};
    return {precedes(b, a) ? b.rank : a.rank, precedes(b, a) ? b.source : a.source};
  }
  static Item greatest(Item a, Item b) {
    if constexpr (!Tracks) return {max(a.rank, b.rank), 0};
    return {precedes(b, a) ? a.rank : b.rank, precedes(b, a) ? a.source : b.source};
  }

  /// Orders each pair of neighbours that starts at `first`, `first + 2` and so on.
  void transpose(int first) {
#pragma unroll
    for (int pair = 0; pair < P::items / 2; ++pair) {
      const int k = first + 2 * pair;
      const Item a = get(k);
      const Item b = get(k + 1);
      set(k, least(a, b));
      set(k + 1, greatest(a, b));
    }
  }

  bool is_sorted() const {
    bool falls = false;
#pragma unroll
    for (int k = 1; k < P::items; ++k) falls |= precedes(get(k), get(k - 1));
    return !falls;
  }
};

/// Lives in local memory. P has an odd number of items, which spreads the work-items' stretches
/// over the banks. `Value` is what else will pass through `values`, or `Nothing`.
template <class P, class Order, class Value>
struct TileRadixSort {
  using Key = typename Order::key_type;
  using Rank = RankOf<Order>;
  static constexpr bool tracks = !__is_same(Value, Nothing);
  using Items = RankedItems<P, Rank, tracks>;
  /// Each takes two rounds of transposition.
  static constexpr int most_cycles = 10;

  union {
    GroupScan<RankRange<Rank>, P::threads> ranges;
    uint words[P::tile];
    Rank ranks[P::tile];
    alignas(16) alignas(Value) Value values[P::tile];
    typename Items::Item edges[2][P::threads];
    RadixRank<P> ranking;
  };
  GroupScan<uint, P::threads> sums;
  Reread valid;
  int has_failed;
  int collisions;
  int last_busy_cycle;

  static Places stripes() { return {thread_id(), P::threads}; }
  static Places blocks() { return {thread_id() * P::items, 1}; }

  /// Both sorts leave the first `count` keys striped in `items.ranks`. Every work-item calls them.
  /// A `range` that is inside out is not known.
  bool by_dealing(Order order, auto from, int count, RankRange<Rank> range, Items& items) {
    if (thread_id() == 0) has_failed = collisions = 0;
    load(order, from, count, items);
    bool has_twin = false;
#pragma unroll
    for (int k = 0; k < P::items; ++k) {
      has_twin |= order.is_twin(static_cast<Key>(items.ranks[k]));
      items.ranks[k] = order.rank(static_cast<Key>(items.ranks[k]));
    }
    if (range.low > range.high) range = range_of(items, [](Rank rank) { return rank; });
    if (has_twin) has_failed = 1;
    if (!deal(items, range)) return false;
    const bool is_sorted = settle(items);
    move(items, blocks(), stripes());
#pragma unroll
    for (int k = 0; k < P::items; ++k) items.ranks[k] = order.key_of_rank(items.ranks[k]);
    return is_sorted;
  }

  void by_passes(Order order, auto from, int count, Items& items) {
    sync_group();
    load(order, from, count, items);
    const auto range = range_of(items, [&](Rank key) { return order.rank(static_cast<Key>(key)); });
    const auto rank_of = [&](Rank key) {
      return Rank{order.rank(static_cast<Key>(key))} - range.low;
    };
    const int rank_bits = bit_width(range.high - range.low);

    // A crowd is mostly of a few keys, which take fewer passes once they are numbered.
    int bits = rank_bits;
    if constexpr (tracks) bits = number_keys(items, range.high - range.low, rank_of);
    bool goes_by_numbers = bits < rank_bits;
    move(items, stripes(), blocks());
    int shift = 0;
    do {
      // Padding stays at the end.
      count = valid.value;
      uint places[P::items];
#pragma unroll
      for (int k = 0; k < P::items; ++k) {
        const Rank label = goes_by_numbers ? items.sources[k] >> 16 : rank_of(items.ranks[k]);
        places[k] = blocks().is_below(k, count) ? static_cast<uint>(label >> shift) : ~0U;
      }
      ranking.count([&](int k) { return places[k]; });
#pragma unroll
      for (int k = 0; k < P::items; ++k) places[k] = ranking.take_place(places[k]);
      if (thread_id() == 0) has_failed = 0;
      move(items, places, blocks());

      shift += ranking.digit_bits;
      const bool checks = goes_by_numbers && shift >= bits;
      for (int i = thread_id() + 1; checks && i < count; i += P::threads) {
        if (rank_of(ranks[i]) < rank_of(ranks[i - 1])) has_failed = 1;
      }
      sync_group();
      if (has_failed != 0) {
        goes_by_numbers = false;
        shift = 0;
      }
    } while (shift < (goes_by_numbers ? bits : rank_bits));
    move(items, blocks(), stripes());
#pragma unroll
    for (int k = 0; k < P::items; ++k) items.sources[k] &= 0xFFFF;
  }

 private:
  void load(Order order, auto from, int count, Items& items) {
    Key keys[P::items];
    load_valid(from, count, stripes(), keys, order.last_number());
    valid.set(count);
    sync_group();
#pragma unroll
    for (int k = 0; k < P::items; ++k) items.set(k, {keys[k], static_cast<uint>(stripes()[k])});
  }

  template <class RankOf>
  RankRange<Rank> range_of(Items& items, RankOf rank_of) {
    const int count = valid.value;
    JoinRanges join;
    RankRange<Rank> own{~Rank{0}, 0};
#pragma unroll
    for (int k = 0; k < P::items; ++k) {
      const Rank rank = rank_of(items.ranks[k]);
      if (stripes().is_below(k, count)) own = join(own, RankRange<Rank>{rank, rank});
    }
    const RankRange<Rank> all = ranges.run(own, P::threads, join).aggregate;
    sync_group();
    return all;
  }

  template <class To>
  void move(Items& items, const To& to, Places from) {
    if constexpr (tracks) exchange(words, items.sources, to, from);
    exchange(ranks, items.ranks, to, from);
  }

  /// Turns each bin's count into the sum of those before it, and returns the sum of all.
  template <class Inspect>
  uint scan_bins(Inspect inspect) {
    sync_group();
    uint own = 0;
#pragma unroll
    for (int k = 0; k < P::items; ++k) {
      own += words[blocks()[k]];
      inspect(words[blocks()[k]]);
    }
    auto [next, all] = exclusive_sum(sums, own);
#pragma unroll
    for (int k = 0; k < P::items; ++k) {
      const uint in_bin = words[blocks()[k]];
      words[blocks()[k]] = next;
      next += in_bin;
    }
    sync_group();
    return all;
  }

  void clear_bins() {
#pragma unroll
    for (int k = 0; k < P::items; ++k) words[stripes()[k]] = 0;
    sync_group();
  }

  /// Puts the number of each key's bin, among those that have any, above its source. Different keys
  /// may share one. Returns how many bits the numbers have.
  template <class RankOf>
  int number_keys(Items& items, Rank greatest, RankOf rank_of) {
    const EvenBins<Rank> even = even_bins(Rank{0}, greatest, P::tile);
    clear_bins();
#pragma unroll
    for (int k = 0; k < P::items; ++k) atomic_or(&words[bin_of(even, rank_of(items.ranks[k]))], 1U);
    const uint numbers = scan_bins([](uint /*count*/) {});
#pragma unroll
    for (int k = 0; k < P::items; ++k)
      items.sources[k] |= words[bin_of(even, rank_of(items.ranks[k]))] << 16;
    return bit_width(numbers - 1);
  }

  /// Leaves the items in blocks, in the order of their bins. Returns false if they cannot be
  /// settled.
  bool deal(Items& items, RankRange<Rank> range) {
    clear_bins();
    const int count = valid.value;
    uint places[P::items];
    const auto deal_by = [&](auto bin_of) {
    // Padding sorts last, and has the bins past `count` to itself.
#pragma unroll
      for (int k = 0; k < P::items; ++k)
        places[k] = stripes().is_below(k, count) ? bin_of(items.ranks[k], k) : stripes()[k];
    };
    if (tracks && range.high - range.low < count) {
      // A rank then has several bins, over which equal keys spread by where they came from.
      const uint scale = UINT_MAX / (static_cast<uint>(range.high - range.low) + 1);
      deal_by([&](Rank rank, int k) {
        return mul_hi(static_cast<uint>(rank - range.low) * count + stripes()[k], scale);
      });
    } else {
      with_dealing<Order>(range.low, range.high, count, [&](auto bin_of) {
        deal_by([&](Rank rank, int /*k*/) { return bin_of(rank); });
      });
    }
    if constexpr (sizeof(Rank) == sizeof(ulong) && !tracks && P::items > 1) {
      // Wide keys often crowd. A few pairs show it, before the atomics queue up on a few bins.
      if (places[0] == places[1] && items.ranks[0] != items.ranks[1]) atomic_inc(&collisions);
      sync_group();
      if (collisions > P::threads / 16) return false;
    }
#pragma unroll
    for (int k = 0; k < P::items; ++k) atomic_inc(&words[places[k]]);
    // Equal keys with nothing to tell them apart are settled as they are.
    uint fullest = 0;
    scan_bins([&](uint in_bin) { fullest = max(fullest, in_bin); });
    if (tracks && fullest > 2 * most_cycles) has_failed = 1;
    if constexpr (tracks) sync_group();
    if (has_failed != 0) return false;

#pragma unroll
    for (int k = 0; k < P::items; ++k) places[k] = atomic_inc(&words[places[k]]);
    move(items, places, blocks());
    return true;
  }

  /// Returns false if it gave up.
  bool settle(Items& items) {
    constexpr int last = P::items - 1;
    const int t = thread_id();
    if (t == 0) last_busy_cycle = -1;
    sync_group();
    int cycle = 0;
    do {
      items.transpose(0);
      items.transpose(1);
      edges[0][t] = items.get(0);
      edges[1][t] = items.get(last);
      sync_group();
      if (t > 0) items.set(0, items.greatest(edges[1][t - 1], items.get(0)));
      if (t + 1 < P::threads) items.set(last, items.least(items.get(last), edges[0][t + 1]));
      if (!items.is_sorted()) last_busy_cycle = cycle;
      sync_group();
    } while (last_busy_cycle == cycle && ++cycle < most_cycles);
    return cycle < most_cycles;
  }
};

}  // namespace bolt::kernels
