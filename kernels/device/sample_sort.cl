// The sort of ranges that fit the device's cache, where the number of steps counts for more than
// the work. It is stable, takes any order, and needs no word from the host.
//
// Splitters come from a random sample. Each tile is split at them where it lies, and a group then
// gathers each bucket's pieces and sorts them. Equal keys are told apart by their positions, so
// buckets are about even whatever the keys are.

#include "bolt/cl/detail/shared/bounds.h"
#include "kernels/grid/sample_plan.h"
#include "kernels/group/radix_rank.cl"
#include "kernels/group/ranking.cl"
#include "kernels/group/stretch_sort.cl"

namespace bolt::kernels {

/// What the stages hand to each other.
struct [[bolt::spread]] SampleScratch {
  SamplePlan plan;
  /// The positions of the splitters, as a binary heap. Then the bucket that each key of the sample
  /// belongs in. Then a row for each tile, which tells where each bucket ends in it.
  global int* words;

  /// Marks the ends of a tile that has shown the comparator to be no strict weak order.
  static constexpr uint broken = 1U << 15;

  global int& bucket_of_sampled(int i) const { return words[plan.buckets + i]; }
  global ushort* ends(int tile) const {
    return reinterpret_cast<global ushort*>(&bucket_of_sampled(plan.sample_size)) +
           tile * plan.buckets;
  }
};

/// Orders a tile by buckets. Only tags are sorted, each with a bucket above the item's place. Lives
/// in local memory.
template <class P, class Label>
union TileSplitting {
  static constexpr int most_buckets = std::min(P::tile, most_sample_buckets);

  struct {
    alignas(16) alignas(Label) Label splitters[most_buckets];
    int positions[most_buckets];
  };
  struct {
    uint tags[P::tile];
    RadixRank<P> ranking;
    uint mark;
  };

  template <class Items, class Order>
  void run(SampleScratch scratch, int tile, Items& in, Items& out, Order& order) {
    const SamplePlan plan = scratch.plan;
    const int first = tile * P::tile;
    const int count = min(plan.count - first, P::tile);
    uint own[P::items];
    classify(scratch, in, first, count, order, own);
    stage(tags, own, Places{thread_id(), P::threads});
    if constexpr (!HasRanks<Order>) check_sample(scratch, first, count);
    ranking.sort_tags(tags, bit_width(static_cast<uint>(plan.buckets - 1)));

    typename Items::item_type items[P::items];
#pragma unroll
    for (int k = 0; k < P::items; ++k)
      items[k] = in.load(first + (tags[min(striped<P>(k), count - 1)] & 0xFFFF));
    for (int bucket = thread_id(); bucket < plan.buckets; bucket += P::threads) {
      scratch.ends(tile)[bucket] =
          static_cast<ushort>(Bisection()(count, [&](int i) { return tags[i] >> 16 <= bucket; }) |
                              (HasRanks<Order> ? 0 : mark));
    }
#pragma unroll
    for (int k = 0; k < P::items; ++k) {
      if (striped<P>(k) < count) out.store(first + striped<P>(k), items[k]);
    }
  }

 private:
  /// Buckets are even if each gets its own share of the sample, which any true order sees to.
  void check_sample(SampleScratch scratch, int first, int count) {
    const SamplePlan plan = scratch.plan;
    if (thread_id() == 0) mark = 0;
    sync_group();
    for (int i = first / (plan.count / plan.sample_size + 1) + thread_id();
         i < plan.sample_size && plan.sampled(i) < first + count; i += P::threads) {
      const int place = plan.sampled(i) - first;
      if (place >= 0 && tags[place] >> 16 != scratch.bucket_of_sampled(i)) mark = scratch.broken;
    }
  }

  /// Makes the tags of this work-item's striped items. Padding goes to the end of the last bucket.
  template <class Items, class Order>
  void classify(SampleScratch scratch, Items& in, int first, int count, Order& order,
                uint (&nodes)[P::items]) {
    const SamplePlan plan = scratch.plan;
    Label labels[P::items];
#pragma unroll
    for (int k = 0; k < P::items; ++k) {
      labels[k] = label_at(order, in, first + min(striped<P>(k), count - 1));
      nodes[k] = 1;
    }
    for (int node = 1 + thread_id(); node < plan.buckets; node += P::threads) {
      // A comparator that is no strict weak order leaves some unchosen.
      const int position = clamp(scratch.words[node], 0, plan.count - 1);
      splitters[node] = label_at(order, in, position);
      positions[node] = position - first;
    }
    sync_group();
    for (int width = 1; width < plan.buckets; width *= 2) {
#pragma unroll
      for (int k = 0; k < P::items; ++k) {
        const bool wins_ties = positions[nodes[k]] <= striped<P>(k);
        nodes[k] =
            2 * nodes[k] + comes_before(order, Label(splitters[nodes[k]]), labels[k], wins_ties);
      }
    }
#pragma unroll
    for (int k = 0; k < P::items; ++k) {
      const uint bucket = (striped<P>(k) < count ? nodes[k] : ~0U) & (plan.buckets - 1);
      nodes[k] = bucket << 16 | striped<P>(k);
    }
  }
};

/// Gathers a bucket and sorts it. Lives in local memory.
template <class P, class Items, class Order>
union BucketSorting {
  struct {
    GroupScan<ulong, P::threads> sums;
    /// Of each tile's piece: where it starts in the bucket, and how much further on in the input.
    int starts[pieces_each * P::threads];
    int to_input[pieces_each * P::threads];
    int has_broken_tile;
  };
  StretchSort<P, Items, Order> sort;

  void run(SampleScratch scratch, int bucket, Items& in, Items& out, Order& order) {
    const SamplePlan plan = scratch.plan;
    const ulong all = find_pieces(scratch, bucket);
    const auto first = static_cast<int>(all >> 32);
    const auto count = first < plan.wanted.stored ? static_cast<int>(all) : 0;
    const bool is_broken = !HasRanks<Order> && has_broken_tile != 0;
    gather(plan, in, out, first, count);

    // The rare bucket that outgrows a tile takes a bubble sort of half tiles. A broken order may
    // make huge ones, and has no right result, so one round does for it.
    constexpr int half = P::tile / 2;
    const bool is_wanted =
        count > 1 && first < plan.wanted.last && first + count > plan.wanted.first;
    int last_window = is_wanted ? max((count - 1) / half - 1, 0) : -1;
    for (int window = 0; last_window >= 0;) {
      sync_group_globally();
      sort.run(out, first + window * half, min(count - window * half, 2 * half), order);
      if (window++ < last_window) continue;
      window = 0;
      last_window = is_broken ? -1 : last_window - 1;
    }
  }

 private:
  /// Returns where the bucket starts in the output, above its length.
  ulong find_pieces(SampleScratch scratch, int bucket) {
    const int first_tile = pieces_each * thread_id();
    ulong pieces[pieces_each];
    ulong own = 0;
    uint marks = 0;
#pragma unroll
    for (int k = 0; k < pieces_each; ++k) {
      const bool exists = first_tile + k < scratch.plan.tiles;
      const uint start = exists && bucket > 0 ? scratch.ends(first_tile + k)[bucket - 1] : 0;
      const uint end = exists ? scratch.ends(first_tile + k)[bucket] : 0;
      own += pieces[k] = upsample(start & ~scratch.broken, (end - start) & ~scratch.broken);
      marks |= end & scratch.broken;
    }
    if (thread_id() == 0) has_broken_tile = 0;
    auto [before, all] = exclusive_sum(sums, own);
    if (marks != 0) has_broken_tile = 1;
#pragma unroll
    for (int k = 0; k < pieces_each; ++k) {
      starts[first_tile + k] = static_cast<int>(before);
      to_input[first_tile + k] = (first_tile + k) * scratch.plan.tile_length +
                                 static_cast<int>(pieces[k] >> 32) - static_cast<int>(before);
      before += pieces[k];
    }
    sync_group();
    return all;
  }

  /// The searches for a batch of items go in step, so that their loads overlap.
  void gather(SamplePlan plan, Items& in, Items& out, int first, int count) const {
    constexpr int batch =
        std::clamp<int>(128 / sizeof(typename Items::item_type), 1, std::min(P::items, 20));
    for (int done = thread_id(); done < count; done += batch * P::threads) {
      int pieces[batch] = {};
      for (int left = plan.tiles; left > 1; left -= left / 2) {
#pragma unroll
        for (int k = 0; k < batch; ++k) {
          if (starts[pieces[k] + left / 2] <= done + k * P::threads) pieces[k] += left / 2;
        }
      }
      typename Items::item_type items[batch];
#pragma unroll
      for (int k = 0; k < batch; ++k)
        items[k] = in.load(min(to_input[pieces[k]] + done + k * P::threads, plan.count - 1));
#pragma unroll
      for (int k = 0; k < batch; ++k) {
        if (done + k * P::threads < count) out.store(first + done + k * P::threads, items[k]);
      }
    }
  }
};

/// Ranks some keys of the sample by comparing each with all.
template <class P, class Items, class Order>
TILE_KERNEL(P)
rank_sample(SampleScratch scratch, Items in, Order order) {
  local Ranking<P, LabelOf<Order, Items>> ranking;
  const SamplePlan plan = scratch.plan;
  const int first_key = static_cast<int>(group_id()) * ranked_together;
  const int own = first_key + ranking.key();
  const int rank = ranking.among(plan.sample_size, first_key, order,
                                 [&](int i) { return label_at(order, in, plan.sampled(i)); });
  if (ranking.slice() > 0) return;
  const int oversampling = plan.sample_size / plan.buckets;
  const auto bucket = static_cast<uint>(rank / oversampling);
  if constexpr (!HasRanks<Order>) scratch.bucket_of_sampled(own) = bucket;
  if (rank % oversampling == 0 && bucket > 0)
    scratch.words[heap_node(bucket, plan.buckets)] = plan.sampled(own);
}

template <class P, class Items, class Order>
TILE_KERNEL(P)
split_tiles(SampleScratch scratch, Items in, Items spare, Order order) {
  local TileSplitting<P, LabelOf<Order, Items>> splitting;
  splitting.run(scratch, static_cast<int>(group_id()), in, spare, order);
}

template <class P, class Items, class Order>
TILE_KERNEL(P)
sort_buckets(SampleScratch scratch, Items spare, Items out, Order order) {
  local BucketSorting<P, Items, Order> sorting;
  sorting.run(scratch, static_cast<int>(group_id()), spare, out, order);
}

}  // namespace bolt::kernels
