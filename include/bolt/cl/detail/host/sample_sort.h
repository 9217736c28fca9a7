// A stable sample sort. The library moves the items as bytes, so only the few loops here are
// compiled for each type and comparator.
#pragma once

#include <cstddef>
#include <cstdint>
#include <memory>

#include "bolt/cl/detail/call/dispatch.h"
#include "bolt/cl/detail/compiler.h"
#include "bolt/cl/detail/host/small_items.h"

namespace bolt::cl::detail::on_host {

/// What tells an item's bucket. Bucket b takes the items after splitter b - 1, up to splitter b.
struct Splitters {
  /// A search tree of `levels` levels. Its root is item 1, and the children of item i are 2i and
  /// 2i + 1.
  std::byte* tree;
  unsigned levels;
  /// Null, or the splitters in order and the last once more. Bucket b then becomes 2b for the items
  /// before its splitter, and 2b + 1 for the others.
  std::byte* in_order;
};

/// The room that is left for a bucket.
struct Room {
  std::byte* next;
  std::byte* end;
};

/// The loops over items. A comparator may change its state, so each thread has a clone.
class ItemLoops {
 public:
  ItemLoops(std::size_t bytes, std::size_t alignment)
      : item_bytes(static_cast<Index>(bytes)), item_alignment(alignment) {}
  virtual ~ItemLoops() = default;

  virtual std::unique_ptr<ItemLoops> clone() const = 0;
  /// Whether each item comes before its predecessor if `falling`, and else whether none does.
  virtual bool is_monotone(std::byte* items, Index count, bool falling) = 0;
  virtual void classify(std::byte* items, Index count, Splitters splitters,
                        std::uint8_t* buckets) = 0;
  /// Copies items to their buckets' rooms, and returns how many. It stops once a room is full.
  virtual Index scatter(std::byte* items, Index count, const std::uint8_t* buckets,
                        Room* rooms) = 0;
  /// As `sort_small_items`.
  virtual void merge_sort(std::byte* items, std::byte* spare, Index count, bool into_spare) = 0;

  Index item_bytes;
  std::size_t item_alignment;
};

void sample_sort(Path path, std::byte* items, Index count, ItemLoops& loops);

template <SmallItem T, class Less>
class LoopsOver final : public ItemLoops {
 public:
  explicit LoopsOver(Less less) : ItemLoops(sizeof(T), alignof(T)), less_(std::move(less)) {}

  std::unique_ptr<ItemLoops> clone() const override {
    // NOLINTNEXTLINE(modernize-make-unique): it would be compiled anew for each comparator
    return std::unique_ptr<ItemLoops>(static_cast<ItemLoops*>(new LoopsOver(less_)));
  }

  bool is_monotone(std::byte* items, Index count, bool falling) override {
    Index i = 1;
    while (i < count && less_(typed(items)[i], typed(items)[i - 1]) == falling) ++i;
    return i >= count;
  }

  void classify(std::byte* items, Index count, Splitters splitters,
                std::uint8_t* buckets) override {
    constexpr Index group = 8;
    Index next = 0;
    for (; next + group <= count; next += group) {
      descend<group>(typed(items) + next, splitters, buckets + next);
    }
    for (; next < count; ++next) descend<1>(typed(items) + next, splitters, buckets + next);
    if (splitters.in_order == nullptr) return;
    for (Index i = 0; i < count; ++i) {
      const bool is_before = less_(typed(items)[i], typed(splitters.in_order)[buckets[i]]);
      buckets[i] = static_cast<std::uint8_t>(2 * buckets[i] + (is_before ? 0 : 1));
    }
  }

  Index scatter(std::byte* items, Index count, const std::uint8_t* buckets, Room* rooms) override {
    for (Index i = 0; i < count; ++i) {
      Room& room = rooms[buckets[i]];
      std::byte* const place = room.next;
      const bool fills = (room.next = place + sizeof(T)) == room.end;
      on_host::copy_items(typed(items) + i, 1, typed(place));
      if (fills) return i + 1;
    }
    return count;
  }

  void merge_sort(std::byte* items, std::byte* spare, Index count, bool into_spare) override {
    on_host::sort_small_items(typed(items), typed(spare), count, into_spare, less_);
  }

 private:
  static T* typed(std::byte* bytes) { return reinterpret_cast<T*>(bytes); }

  /// Several items descend the tree together, so that the processor overlaps their steps.
  template <std::size_t Count>
  void descend(T* items, Splitters splitters, std::uint8_t* buckets) {
    T* const tree = typed(splitters.tree);
    std::size_t nodes[Count];  // NOLINT(modernize-avoid-c-arrays): stays in registers
    BOLT_DETAIL_UNROLL(8)
    for (std::size_t k = 0; k < Count; ++k) nodes[k] = 1;
    for (unsigned level = 0; level < splitters.levels; ++level) {
      BOLT_DETAIL_UNROLL(8)
      for (std::size_t k = 0; k < Count; ++k) {
        nodes[k] = 2 * nodes[k] + (less_(tree[nodes[k]], items[k]) ? 1 : 0);
      }
    }
    BOLT_DETAIL_UNROLL(8)
    for (std::size_t k = 0; k < Count; ++k) {
      buckets[k] = static_cast<std::uint8_t>(nodes[k] - (std::size_t{1} << splitters.levels));
    }
  }

  Less less_;
};

template <SmallItem T, class Less>
void sort_items(Path path, T* items, Index count, const Less& less) {
  LoopsOver<T, Less> loops(less);
  on_host::sample_sort(path, reinterpret_cast<std::byte*>(items), count, loops);
}

}  // namespace bolt::cl::detail::on_host
