// Splitters from a sample deal the items into up to 256 buckets, and so on, until a bucket is short
// enough for a merge sort. Every step keeps the order of equivalent items.
#include "bolt/cl/detail/host/sample_sort.h"

#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <optional>
#include <random>
#include <span>
#include <utility>
#include <vector>

#include "bolt/cl/detail/host/scratch.h"
#include "host/distribution.h"
#include "host/tasks.h"

namespace bolt::cl::detail::on_host {
namespace {

constexpr int most_levels = 8;
constexpr Index most_buckets = Index{1} << most_levels;
/// The last round aims at buckets no longer than this.
constexpr Index last_bucket = 24;
constexpr Index most_merged = 128;
/// Longer ranges are dealt in place.
constexpr Index most_spare_bytes = 1 << 20;
/// Only a comparator that is no order, or items made to defeat the samples, need more rounds.
constexpr int most_rounds = 10;
/// Fewer items are not worth a thread.
constexpr Index least_share = 1024;

int log2_of(Index count) {
  return static_cast<int>(std::bit_width(static_cast<std::uint64_t>(count))) - 1;
}

/// Whether a bucket holds only items equivalent to its splitter.
bool is_all_alike(Splitters splitters, std::size_t bucket) {
  return splitters.in_order != nullptr && bucket % 2 == 1 && bucket + 1 < bucket_count(splitters);
}

/// One thread's part of a sort.
class SampleSorter {
 public:
  // NOLINTNEXTLINE(bugprone-random-generator-seed): the samples change only the time
  explicit SampleSorter(ItemLoops& loops) : loops_(loops), bytes_(loops.item_bytes) {}

  void sort(std::byte* items, Index count, Index threads, int round) {
    threads = std::min(threads, count / least_share);
    if (round < most_rounds && (threads > 1 || count * bytes_ > most_spare_bytes)) {
      return sort_in_place(items, count, std::max<Index>(threads, 1), round);
    }
    sort_with_spare(items, reserve(spare_, count), count, false, round);
  }

 private:
  struct Store {
    std::optional<Scratch> scratch;
    Index capacity = 0;
  };

  std::byte* reserve(Store& store, Index count) const {
    if (!store.scratch || store.capacity < count) {
      store.capacity = count + count / 4;
      store.scratch.emplace(store.capacity * bytes_, loops_.item_alignment);
    }
    return store.scratch->data();
  }

  /// They last until the next call. `accuracy` is how many items of the sample each stands for.
  Splitters choose_splitters(std::byte* items, Index count, int levels, Index accuracy) {
    const Index samples = accuracy << levels;
    std::byte* const sample = reserve(splitters_, 2 * samples + (Index{1} << levels));
    std::byte* const in_order = sample + samples * bytes_;
    const Index stride = count / samples;
    for (Index i = 0; i < samples; ++i) {
      const auto offset =
          static_cast<Index>((random_() * static_cast<std::uint64_t>(stride)) >> 31U);
      std::copy_n(items + (i * stride + offset) * bytes_, bytes_, sample + i * bytes_);
    }
    loops_.merge_sort(sample, in_order, samples, false);

    // Equivalent splitters stand for a frequent item, which then gets a bucket of its own.
    Index distinct = 0;
    const auto pick = [&](Index step) {
      distinct = 0;
      for (Index i = step; i < samples; i += step) {
        // The candidate goes between the last splitter and a copy of that.
        std::byte* const next = in_order + distinct * bytes_;
        std::copy_n(sample + i * bytes_, bytes_, next);
        if (distinct > 0) std::copy_n(next - bytes_, bytes_, next + bytes_);
        if (distinct == 0 || loops_.is_monotone(next, 2, true)) ++distinct;
      }
    };
    pick(accuracy);
    const bool has_frequent = distinct < (Index{1} << levels) - 1;
    if (has_frequent && distinct >= most_buckets / 2) pick(2 * accuracy);
    levels = log2_of(distinct) + 1;
    const Index leaves = Index{1} << levels;
    for (Index i = distinct; i < leaves; ++i) {
      std::copy_n(in_order + (i - 1) * bytes_, bytes_, in_order + i * bytes_);
    }
    std::byte* const tree = sample;
    for (Index node = 1; node < leaves; ++node) {
      const int depth = log2_of(node);
      const Index rank = ((2 * node + 1) << (levels - 1 - depth)) - leaves - 1;
      std::copy_n(in_order + rank * bytes_, bytes_, tree + node * bytes_);
    }
    return {tree, static_cast<unsigned>(levels), has_frequent ? in_order : nullptr};
  }

  /// Spreads the levels that `count` items need evenly over the fewest rounds.
  static int levels_for(Index count) {
    const int needed = log2_of((count - 1) / last_bucket) + 1;
    const int rounds = (needed + most_levels - 1) / most_levels;
    return (needed + rounds - 1) / rounds;
  }

  static Index accuracy_for(Index count, int levels) {
    return std::clamp<Index>((count >> levels) / 64, 1, 16);
  }

  void sort_in_place(std::byte* items, Index count, Index threads, int round) {
    const int levels = std::min(most_levels, log2_of(count / 256));
    const Splitters splitters = choose_splitters(items, count, levels, accuracy_for(count, levels));
    const Distribution buckets(items, count, splitters, loops_, threads);
    const auto size_of = [&](std::size_t i) { return buckets.start(i + 1) - buckets.start(i); };
    std::vector<std::size_t> longest_first(bucket_count(splitters));
    std::iota(longest_first.begin(), longest_first.end(), 0);
    std::ranges::sort(longest_first, std::ranges::greater(), size_of);
    share_out(longest_first.size(), threads, [&](Jobs& jobs) {
      const std::unique_ptr<ItemLoops> loops = loops_.clone();
      SampleSorter own(*loops);
      while (const auto job = jobs.next()) {
        const std::size_t i = longest_first[*job];
        buckets.close_up(i);
        if (is_all_alike(splitters, i)) continue;
        own.sort(items + buckets.start(i) * bytes_, size_of(i), threads * size_of(i) / count,
                 round + 1);
      }
    });
  }

  /// Leaves the sorted items in `spare` if `into_spare`, else where they were.
  void sort_with_spare(std::byte* items, std::byte* spare, Index count, bool into_spare,
                       int round) {
    if (count > last_bucket / 2 && loops_.is_monotone(items, count, false)) {
      if (into_spare) std::copy_n(items, count * bytes_, spare);
      return;
    }
    if (count <= most_merged || round >= most_rounds) {
      return loops_.merge_sort(items, spare, count, into_spare);
    }
    const int levels = levels_for(count);
    const Splitters splitters = choose_splitters(items, count, levels, accuracy_for(count, levels));
    const std::size_t buckets = bucket_count(splitters);
    if (std::ssize(buckets_) < count) buckets_.resize(static_cast<std::size_t>(count));
    loops_.classify(items, count, splitters, buckets_.data());

    std::array<Index, most_buckets> sizes;
    std::fill_n(sizes.begin(), buckets, 0);
    for (const std::uint8_t bucket : std::span(buckets_.data(), buckets_.data() + count))
      ++sizes[bucket];
    std::byte* next = spare;
    for (std::size_t i = 0; i < buckets; ++i)
      rooms_[i] = {std::exchange(next, next + sizes[i] * bytes_), nullptr};
    loops_.scatter(items, count, buckets_.data(), rooms_.data());

    for (std::size_t i = 0; i < buckets; ++i) {
      if (!is_all_alike(splitters, i)) {
        sort_with_spare(spare, items, sizes[i], !into_spare, round + 1);
      } else if (!into_spare) {
        std::copy_n(spare, sizes[i] * bytes_, items);
      }
      items += sizes[i] * bytes_;
      spare += sizes[i] * bytes_;
    }
  }

  ItemLoops& loops_;
  Index bytes_;
  std::minstd_rand random_;
  Store spare_;
  Store splitters_;
  std::vector<std::uint8_t> buckets_;
  std::array<Room, most_buckets> rooms_;
};

void reverse_items(std::byte* items, Index count, Index bytes, Index threads) {
  const Chunks chunks = Chunks::evenly(count / 2, std::min(threads, count / (16 * least_share)));
  parallel_for(chunks.size(), [=](std::size_t chunk) {
    for (Index i = chunks.first(chunk); i < chunks.last(chunk); ++i) {
      std::swap_ranges(items + i * bytes, items + (i + 1) * bytes, items + (count - 1 - i) * bytes);
    }
  });
}

}  // namespace

void sample_sort(Path path, std::byte* items, Index count, ItemLoops& loops) {
  const Index threads = threads_for(path);
  const auto is_monotone = [&](bool falling) {
    return count > least_share &&
           holds_for_neighbours(count, threads, [&](Index first, Index last) {
             return loops.clone()->is_monotone(items + first * loops.item_bytes, last - first,
                                               falling);
           });
  };
  if (is_monotone(false)) return;
  if (is_monotone(true)) return reverse_items(items, count, loops.item_bytes, threads);
  SampleSorter(loops).sort(items, count, threads, 0);
}

}  // namespace bolt::cl::detail::on_host
