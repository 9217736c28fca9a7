#include "host/distribution.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <utility>

#include "host/tasks.h"

namespace bolt::cl::detail::on_host {
namespace {

/// A thread's rooms should stay in its core's own cache.
constexpr Index longest_block_bytes = 2048;
constexpr Index no_slot = -1;

/// Short enough that most items of a stripe pass through the rooms.
Index block_length(Index stripe, std::size_t buckets, Index item_bytes) {
  return std::clamp(stripe / static_cast<Index>(4 * buckets), 256 / item_bytes,
                    longest_block_bytes / item_bytes);
}

Chunks stripes_of(Index count, Index block, Index threads) {
  return {count, Chunks::evenly((count + block - 1) / block, threads).length * block};
}

}  // namespace

Distribution::Distribution(std::byte* items, Index count, Splitters splitters,
                           const ItemLoops& loops, Index threads)
    : items_(items),
      item_bytes_(loops.item_bytes),
      buckets_(bucket_count(splitters)),
      block_(block_length(count / threads, buckets_, item_bytes_)),
      block_bytes_(block_ * item_bytes_),
      // Rooms that fill at one pace would otherwise compete for the same few sets of the cache.
      room_bytes_(block_bytes_ + 64),
      extents_(stripes_of(count, block_, threads)),
      rooms_(static_cast<Index>((extents_.size() + 1) * buckets_) * room_bytes_,
             loops.item_alignment),
      stripes_(extents_.size()),
      starts_(buckets_ + 1) {
  parallel_for(stripes_.size(), [&](std::size_t i) { read_stripe(i, splitters, *loops.clone()); });
  for (std::size_t bucket = 0; bucket < buckets_; ++bucket) {
    Index bytes = 0;
    for (const Stripe& stripe : stripes_) {
      const Room left = stripe.rooms[bucket];
      bytes += (stripe.full_blocks[bucket] + 1) * block_bytes_ - (left.end - left.next);
    }
    starts_[bucket + 1] = starts_[bucket] + bytes / item_bytes_;
  }
  move_blocks(plan_moves(), threads);
}

void Distribution::read_stripe(std::size_t index, Splitters splitters, ItemLoops& loops) {
  Stripe stripe{{}, std::vector<Index>(buckets_), std::vector<Room>(buckets_)};
  for (std::size_t bucket = 0; bucket < buckets_; ++bucket) {
    stripe.rooms[bucket] = {room(index, bucket), room(index, bucket) + block_bytes_};
  }
  std::byte* const first = items_ + extents_.first(index) * item_bytes_;
  std::byte* written = first;
  std::array<std::uint8_t, 256> buckets{};
  const Chunks batches{extents_.last(index) - extents_.first(index), std::ssize(buckets)};
  for (std::size_t batch = 0; batch < batches.size(); ++batch) {
    std::byte* const items = first + batches.first(batch) * item_bytes_;
    const Index count = batches.last(batch) - batches.first(batch);
    loops.classify(items, count, splitters, buckets.data());
    for (Index done = 0; done < count;) {
      done += loops.scatter(items + done * item_bytes_, count - done, buckets.data() + done,
                            stripe.rooms.data());
      const std::uint8_t bucket = buckets.begin()[done - 1];
      Room& last = stripe.rooms[bucket];
      if (last.next != last.end) continue;
      last.next -= block_bytes_;
      written = std::copy(last.next, last.end, written);
      stripe.blocks.push_back(bucket);
      ++stripe.full_blocks[bucket];
    }
  }
  stripes_[index] = std::move(stripe);
}

/// For each slot, the slot whose block it gets.
std::vector<Index> Distribution::plan_moves() {
  std::vector<Index> sources(static_cast<std::size_t>(extents_.count / block_), no_slot);
  std::vector<std::span<Index>> free(buckets_);
  for (std::size_t bucket = 0; bucket < buckets_; ++bucket) {
    if (first_slot(bucket) >= end_slot(bucket)) continue;
    free[bucket] = {sources.data() + first_slot(bucket), sources.data() + end_slot(bucket)};
  }
  for (std::size_t i = 0; i < stripes_.size(); ++i) {
    Index source = extents_.first(i) / block_;
    for (const std::uint8_t bucket : stripes_[i].blocks) {
      if (free[bucket].empty()) {
        std::copy_n(slot(source++), block_bytes_, room(stripes_.size(), bucket));
      } else {
        free[bucket].front() = source++;
        free[bucket] = free[bucket].subspan(1);
      }
    }
  }
  return sources;
}

/// The moves form paths, which start at a slot that no move reads, and cycles. No two of these
/// share a slot, so threads can follow them side by side.
void Distribution::move_blocks(std::vector<Index> sources, Index threads) const {
  const auto source_of = sources.begin();
  const auto follow = [&](Index first, const auto& move) {
    for (Index to = first, from = 0; (from = std::exchange(source_of[to], no_slot)) != no_slot;) {
      move(std::exchange(to, from), from);
    }
  };
  std::vector<bool> is_read(sources.size());
  for (const Index source : sources) {
    if (source != no_slot) is_read.begin()[source] = true;
  }
  std::vector<Index> paths;
  for (Index i = 0; i < std::ssize(sources); ++i) {
    if (!is_read.begin()[i] && source_of[i] != no_slot) paths.push_back(i);
  }
  share_out(paths.size(), threads, [&](Jobs& jobs) {
    while (const auto path = jobs.next()) {
      follow(paths[*path],
             [&](Index to, Index from) { std::copy_n(slot(from), block_bytes_, slot(to)); });
    }
  });

  std::vector<std::vector<Index>> cycles;
  for (Index i = 0; i < std::ssize(sources); ++i) {
    if (source_of[i] == no_slot || source_of[i] == i) continue;
    follow(i, [&cycle = cycles.emplace_back()](Index to, Index /*from*/) { cycle.push_back(to); });
  }
  share_out(cycles.size(), threads, [&](Jobs& jobs) {
    std::vector<std::byte> held;
    while (const auto cycle = jobs.next()) {
      std::byte* to = slot(cycles[*cycle].front());
      held.assign(to, to + block_bytes_);
      for (const Index from : std::span(cycles[*cycle]).subspan(1)) {
        std::copy_n(slot(from), block_bytes_, std::exchange(to, slot(from)));
      }
      std::ranges::copy(held, to);
    }
  });
}

void Distribution::close_up(std::size_t bucket) const {
  struct Move {
    std::byte* from;
    Index bytes;
    std::byte* to;
  };
  std::vector<Move> blocks;
  std::vector<Move> from_rooms;
  std::byte* to = items_ + start(bucket) * item_bytes_;
  const auto append = [&to](std::vector<Move>& moves, std::byte* from, Index bytes) {
    if (bytes > 0) moves.push_back({from, bytes, std::exchange(to, to + bytes)});
  };
  Index next = first_slot(bucket);
  for (std::size_t i = 0; i < stripes_.size(); ++i) {
    const Index full = stripes_[i].full_blocks[bucket];
    const Index in_slots = std::clamp<Index>(end_slot(bucket) - next, 0, full);
    if (in_slots > 0) append(blocks, slot(next), in_slots * block_bytes_);
    append(from_rooms, room(stripes_.size(), bucket), (full - in_slots) * block_bytes_);
    append(from_rooms, room(i, bucket), stripes_[i].rooms[bucket].next - room(i, bucket));
    next += in_slots;
  }
  // The first blocks may move towards the front and the others towards the back.
  std::ranges::reverse(
      std::ranges::partition_point(blocks, [](const Move& move) { return move.to <= move.from; }),
      blocks.end());
  blocks.insert(blocks.end(), from_rooms.begin(), from_rooms.end());
  for (const Move& move : blocks)
    std::memmove(move.to, move.from, static_cast<std::size_t>(move.bytes));
}

}  // namespace bolt::cl::detail::on_host
