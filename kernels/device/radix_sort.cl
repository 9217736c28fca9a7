// The kernels of the hybrid radix sort that move the items. On each level the upsweep counts every
// tile's bins and the downsweep splits the tiles, so no group waits for another. `radix_finish`
// sorts each batch in local memory.

#include "kernels/grid/radix_level.cl"
#include "kernels/group/radix_batch.cl"
#include "kernels/group/radix_rank.cl"
#include "kernels/group/runs.cl"
#include "kernels/group/scan.cl"

namespace bolt::kernels {

/// A group for each span. P has a work-item for each bin.
template <class P, class Order, int Bins, class Position, class Keys>
TILE_KERNEL(P)
radix_upsweep(Level<Order, Bins, Position> level, Keys in, global RadixCensus* census) {
  using L = decltype(level);
  local Classifier<L> classifier;
  local uint counts[L::bins];

  const Places stripes{thread_id(), P::threads};
  const auto span = static_cast<uint>(group_id());
  const uint number = level.bucket_of_span[span];
  const Bucket bucket = level.buckets[number];
  if (bucket.verdict != BucketVerdict::split) return;
  const Spans spans = level.plan.limits.spans(bucket.items.count);
  const Index own = span - bucket.first_span;
  classifier.load(level, number, bucket.binning);
  if (L::has_bin()) counts[thread_id()] = 0;
  bool has_twin = false;

  for (Index tile = spans.first(own); tile < spans.last(own); ++tile) {
    const Index first = bucket.items.first + tile * P::tile;
    const int count = num_valid(tile * P::tile, bucket.items.count, P::tile);
    sync_group();
    // A few keys at a time leave room for many groups.
    constexpr int rows = 64 / sizeof(typename L::Rank);
#pragma unroll 1
    for (int done = 0; done < count; done += rows * P::threads) {
      typename L::Key keys[rows];
      load_valid(pointer_to(in, first + bucket.skew + done), count - done, stripes, keys);
      classifier.for_each_bin(level, bucket, keys, [&](int k, uint bin) {
        if (stripes.is_below(k, count - done)) atomic_inc(&counts[bin]);
        has_twin |= level.order.is_twin(keys[k]);
      });
    }
    sync_group();
    if (L::has_bin()) level.counts[L::entry(bucket.first_tile + tile)] = counts[thread_id()];
    if (thread_id() == 0) {
      level.tiles[bucket.first_tile + tile] =
          BucketTile{first, count, number, span, tile == spans.first(own)};
    }
  }
  if (has_twin) atomic_or(&census->has_twins, 1U);
}

/// How many of a tile's items are in this work-item's bin, and how many of its span's before them.
struct BinCounts {
  uint in_tile;
  uint earlier;
};

template <class L>
BinCounts bin_counts(const L& level, BucketTile tile) {
  if (!L::has_bin()) return {0, 0};
  const uint earlier = tile.starts_span != 0 ? 0 : level.counts[L::entry(group_id() - 1)];
  return {level.counts[L::entry(group_id())] - earlier, earlier};
}

/// Where those items go if tiles keep their order.
template <class L>
auto output_in_order(const L& level, const Bucket& bucket, BucketTile tile, BinCounts counts) {
  typename L::position_type position = counts.earlier;
  if (L::has_bin()) position += level.starts[L::entry(bucket.first_span)];
  if (L::has_bin() && tile.span != bucket.first_span) position += level.starts[L::entry(tile.span)];
  return position;
}

/// Calls `use(k)` for this work-item's striped items below `count`.
template <class P, class Use>
void for_each_striped(int count, Use use) {
  if (count == P::tile) {
#pragma unroll
    for (int k = 0; k < P::items; ++k) use(k);
  } else {
#pragma unroll 1
    for (int k = 0; striped<P>(k) < count; ++k) use(k);
  }
}

/// A group for each tile. It writes the keys there from the counts of its bucket's bins.
template <class P, class Order, int Bins, class Position, class Keys>
TILE_KERNEL(P)
radix_refill(Level<Order, Bins, Position> level, Keys out) {
  using L = decltype(level);
  local GroupScan<uint, P::threads> scan;
  local RunIndex<P, Bins> runs;
  local typename L::Key key_of_run[Bins];

  const BucketTile tile = level.tiles[group_id()];
  const Bucket bucket = level.buckets[tile.bucket];
  if (bucket.verdict != BucketVerdict::refill) return;
  uint length = 0;
  if (L::has_bin()) {
    const auto* starts = level.starts + L::entry(bucket.first_span);
    const Index end = thread_id() + 1 < Bins ? starts[1] : bucket.items.first + bucket.items.count;
    length = num_valid(tile.first, end, tile.count) - num_valid(tile.first, starts[0], tile.count);
  }
  const Run run = runs.lay_out(scan, length);
  if (length > 0)
    key_of_run[run.number] = level.order.key_of_rank(level.lows[L::entry(tile.bucket)]);
  sync_group();
  runs.close();
  sync_group();
  const auto to = pointer_to(out, tile.first);
  for_each_striped<P>(tile.count,
                      [&](int k) { put(to, striped<P>(k), key_of_run[runs.run_of(k)]); });
}

/// Splits a tile of keys whose order within a bin cannot show. One atomic places each. Lives in
/// local memory, and every work-item makes each call.
template <class P, class L>
struct UnorderedSplit {
  using Key = typename L::Key;
  using Position = typename L::position_type;

  union {
    GroupScan<uint, P::threads> scan;
    Key staged[P::tile];
  };
  Classifier<L> classifier;
  RunIndex<P, L::bins> runs;
  uint next_place[L::bins];
  /// For each run, from a place in the tile to a position in the output.
  Position to_output[L::bins];
  Reread valid;

  static Places stripes() { return {thread_id(), P::threads}; }

  /// `in_bin` keys are in this work-item's bin, and `claim()` gives their position in `out`.
  template <class Keys, class Claim>
  void run(const L& level, const Bucket& bucket, Key (&keys)[P::items], uint in_bin, Keys& out,
           Claim claim) {
    const Run run = runs.lay_out(scan, in_bin);
    if (L::has_bin()) next_place[thread_id()] = run.start;
    sync_group();

    runs.close();
    const int count = valid.value;
    if (run.runs > 1) {
      classifier.for_each_bin(level, bucket, keys, [&](int k, uint bin) {
        if (stripes().is_below(k, count)) staged[atomic_inc(&next_place[bin])] = keys[k];
      });
    } else {
#pragma unroll
      for (int k = 0; k < P::items; ++k) staged[stripes()[k]] = keys[k];
    }

    // A run ends within a sector of memory, which is slow unless the next run follows at once. So
    // tiles claim their room just before they store.
    if (in_bin > 0) to_output[run.number] = claim() - run.start;
    sync_group();
    const auto to = pointer_to(out, 0);
    for_each_striped<P>(valid.value, [&](int k) {
      put(to, static_cast<Position>(to_output[runs.run_of(k)] + stripes()[k]),
          staged[stripes()[k]]);
    });
  }
};

/// A group for each tile.
template <class P, class Order, int Bins, class Position, class Keys>
TILE_KERNEL(P)
radix_downsweep(Level<Order, Bins, Position> level, Keys in, Keys out) {
  using L = decltype(level);
  local UnorderedSplit<P, L> split;

  const BucketTile tile = level.tiles[group_id()];
  const Bucket bucket = level.buckets[tile.bucket];
  if (bucket.verdict != BucketVerdict::split) return;
  typename L::Key keys[P::items];
  load_valid(pointer_to(in, tile.first + bucket.skew), tile.count, split.stripes(), keys);
  split.valid.set(tile.count);
  split.classifier.load(level, tile.bucket, bucket.binning);
  const BinCounts counts = bin_counts(level, tile);
  split.run(level, bucket, keys, counts.in_tile, out, [&]() -> Position {
    if constexpr (sizeof(Position) == sizeof(uint)) {
      return atomic_add(level.starts + L::entry(bucket.first_span), counts.in_tile);
    } else {
      return output_in_order(level, bucket, tile, counts);
    }
  });
}

/// The same into guessed bins. A tile then counts its own keys.
template <class P, class Order, int Bins, class Keys>
TILE_KERNEL(P)
radix_downsweep_by_guess(Level<Order, Bins, uint> level, RadixGuess guess, Keys in, Keys out,
                         global RadixCensus* census) {
  using L = decltype(level);
  local UnorderedSplit<P, L> split;
  local Reread shift;

  const Index first = group_id() * P::tile;
  Bucket bucket = level.buckets[0];
  const int count = num_valid(first, bucket.items.count, P::tile);
  typename L::Key keys[P::items];
  load_valid(pointer_to(in, first), count, split.stripes(), keys);
  split.valid.set(count);
  split.classifier.load(level, 0, bucket.binning);
  if (L::has_bin()) split.next_place[thread_id()] = 0;
  shift.set(bucket.even.shift);
  sync_group();

  bool has_twin = false;
  const int same_count = split.valid.value;
  split.classifier.for_each_bin(level, bucket, keys, [&](int k, uint bin) {
    if (split.stripes().is_below(k, same_count)) atomic_inc(&split.next_place[bin]);
    has_twin |= level.order.is_twin(keys[k]);
  });
  if (has_twin) atomic_or(&census->has_twins, 1U);
  sync_group();

  // To find the bins again is cheaper than to hold them.
  bucket.even.shift = shift.value;
  const uint in_bin = L::has_bin() ? split.next_place[thread_id()] : 0;
  // A bin that outgrows its room spoils only the spare.
  split.run(level, bucket, keys, in_bin, out, [&] {
    return min(atomic_add(level.starts + thread_id(), in_bin), guess.room - in_bin);
  });
}

/// The same with the order kept. `Values` may be `Nothing`. Only tags are sorted, each with a bin
/// above the item's place; keys and values then move once.
template <class P, class Order, int Bins, class Position, class Keys, class Values>
TILE_KERNEL(P)
radix_downsweep_stably(Level<Order, Bins, Position> level, Keys keys_in, Keys keys_out,
                       Values values_in, Values values_out) {
  using L = decltype(level);
  union Staging {
    struct {
      uint tags[P::tile];
      RadixRank<P> ranking;
    };
    typename L::Key keys[P::tile];
    alignas(16) alignas(ValueOf<Values>) ValueOf<Values> values[P::tile];
  };
  local Staging staged;
  local Classifier<L> classifier;
  local Position to_output[Bins];
  local Reread valid;
  RadixRank<P>& ranking = staged.ranking;

  const BucketTile tile = level.tiles[group_id()];
  const Bucket bucket = level.buckets[tile.bucket];
  if (bucket.verdict != BucketVerdict::split) return;
  const Places stripes{thread_id(), P::threads};
  typename L::Key keys[P::items];
  load_valid(pointer_to(keys_in, tile.first), tile.count, stripes, keys);
  valid.set(tile.count);
  classifier.load(level, tile.bucket, bucket.binning);
  const BinCounts counts = bin_counts(level, tile);
  const Position output = output_in_order(level, bucket, tile, counts);
  const uint start = exclusive_sum(ranking.sums, counts.in_tile, Bins).before;
  if (L::has_bin()) to_output[thread_id()] = output - start;
  sync_group();

  // Padding goes to the end of the last bin.
  const int count = valid.value;
  classifier.for_each_bin(level, bucket, keys, [&](int k, uint bin) {
    staged.tags[stripes[k]] = (stripes.is_below(k, count) ? bin : Bins - 1) << 16 | stripes[k];
  });
  sync_group();
  ranking.sort_tags(staged.tags, log2_of(Bins));
  uint tags[P::items];
#pragma unroll
  for (int k = 0; k < P::items; ++k) tags[k] = staged.tags[stripes[k]];

  const auto store = [&](auto& out, const auto* items) {
    auto to = pointer_to(out, 0);
    const int fresh_count = valid.value;
#pragma unroll
    for (int k = 0; k < P::items; ++k) {
      const auto position = static_cast<Position>(to_output[tags[k] >> 16] + stripes[k]);
      if (stripes.is_below(k, fresh_count)) put(to, position, items[tags[k] & 0xFFFF]);
    }
  };
  if constexpr (!requires { Keys::is_computed; }) stage(staged.keys, keys, stripes);
  if constexpr (__is_same(Values, Nothing)) {
    store(keys_out, staged.keys);
  } else {
    ValueOf<Values> values[P::items];
    load_valid(pointer_to(values_in, tile.first), valid.value, stripes, values);
    store(keys_out, staged.keys);
    stage(staged.values, values, stripes);
    store(values_out, staged.values);
  }
}

/// A group for each batch, and maybe some idle ones. Batches whose keys crowd are left as they are,
/// and listed in `crowded`.
template <class P, class Order, class Keys, class Values>
TILE_KERNEL(P)
radix_finish(Order order, global RadixCensus* census, global const Batch* batches,
             global Stretch* crowded, BatchArrays<Keys, Values> arrays) {
  using Sort = TileRadixSort<P, Order, ValueOf<Values>>;
  local Sort sort;

  const auto [batch, low, high] = Batch(batches[group_id()]);
  if (group_id() >= census->batches) return;
  using Rank = typename Sort::Rank;
  typename Sort::Items items;
  const bool is_sorted =
      sort.by_dealing(order, pointer_to(arrays.keys_in, batch.first), batch.count,
                      {static_cast<Rank>(low), static_cast<Rank>(high)}, items);
  if (!is_sorted && thread_id() == 0) crowded[atomic_inc(&census->crowded)] = batch;
  if (is_sorted) arrays.store(sort, items, batch.first);
}

/// A group for each of the `crowded` batches.
template <class P, class Order, class Keys, class Values>
TILE_KERNEL(P)
radix_finish_by_passes(Order order, global const Stretch* crowded,
                       BatchArrays<Keys, Values> arrays) {
  using Sort = TileRadixSort<P, Order, ValueOf<Values>>;
  local Sort sort;

  const Stretch batch = crowded[group_id()];
  typename Sort::Items items;
  sort.by_passes(order, pointer_to(arrays.keys_in, batch.first), batch.count, items);
  arrays.store(sort, items, batch.first);
}

/// The whole sort, for items that one group can hold.
template <class P, class Order, class Keys, class Values>
TILE_KERNEL(P)
radix_single_tile(Order order, int count, BatchArrays<Keys, Values> arrays) {
  local TileRadixSort<P, Order, ValueOf<Values>> sort;
  arrays.sort_batch(sort, order, 0, count);
}

}  // namespace bolt::kernels
