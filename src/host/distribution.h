// Deals a long range into buckets, stably, on all cores and nearly in place.
//
// 1. Each thread reads a stripe of the range into one block of room for each bucket. A block that
//    fills is written back over the part of the stripe that has been read.
// 2. The full blocks move, in their order, to slots that lie wholly within their bucket's place.
// 3. Each bucket by itself closes up its full blocks with what was left in the rooms.
//
// The blocks are those of IPS4o (Axtmann, Witt, Ferizovic and Sanders, 2017). Noting each block's
// bucket is what keeps the order here, and spares the threads any lock.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/detail/host/sample_sort.h"
#include "bolt/cl/detail/host/scratch.h"

namespace bolt::cl::detail::on_host {

inline std::size_t bucket_count(Splitters splitters) {
  return std::size_t{splitters.in_order == nullptr ? 1U : 2U} << splitters.levels;
}

class Distribution {
 public:
  /// Takes the first two steps.
  Distribution(std::byte* items, Index count, Splitters splitters, const ItemLoops& loops,
               Index threads);

  /// The position at which a bucket starts. It may be one past the last.
  Index start(std::size_t bucket) const { return starts_[bucket]; }

  /// Takes the third step, which touches no other bucket's place.
  void close_up(std::size_t bucket) const;

 private:
  struct Stripe {
    /// The bucket of each block that has been written back.
    std::vector<std::uint8_t> blocks;
    /// For each bucket, how many of those are its own, and its room.
    std::vector<Index> full_blocks;
    std::vector<Room> rooms;
  };

  void read_stripe(std::size_t index, Splitters splitters, ItemLoops& loops);
  std::vector<Index> plan_moves();
  void move_blocks(std::vector<Index> sources, Index threads) const;

  std::byte* slot(Index i) const { return items_ + i * block_bytes_; }
  Index first_slot(std::size_t bucket) const { return (start(bucket) + block_ - 1) / block_; }
  Index end_slot(std::size_t bucket) const { return start(bucket + 1) / block_; }
  /// Each stripe has a row of rooms. One more row is for a bucket's last full block, if the slots
  /// within its place are one too few.
  std::byte* room(std::size_t row, std::size_t bucket) const {
    return rooms_.data() + static_cast<Index>(row * buckets_ + bucket) * room_bytes_;
  }

  std::byte* items_;
  Index item_bytes_;
  std::size_t buckets_;
  /// In items.
  Index block_;
  Index block_bytes_;
  Index room_bytes_;
  Chunks extents_;
  Scratch rooms_;
  std::vector<Stripe> stripes_;
  std::vector<Index> starts_;
};

}  // namespace bolt::cl::detail::on_host
