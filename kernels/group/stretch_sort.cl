// Sorting up to a tile of items where they are, by merging or by their ranks.

#include "kernels/group/merge_sort.cl"
#include "kernels/group/radix_batch.cl"
#include "kernels/thread/labels.cl"

namespace bolt::kernels {

/// Lives in local memory. Every work-item calls `run`.
template <class P, class Items, class Order>
struct StretchSort {
  MergeTile<P, typename Items::item_type> tile;

  void run(Items& items, int first, int count, Order& order) {
    tile.load(count, [&](int i) { return items.load(first + i); });
    sort_tile(tile, count, order);
    tile.store(items, first, count);
  }
};

/// Keys are sorted with their places, and values then move once.
template <class P, class T, class Keys, class Values, class Order>
  requires(!HasRanks<Order>)
struct StretchSort<P, Linked<T, Keys, Values>, Order> {
  using Entry = Link<typename Keys::item_type, int>;
  MergeTile<P, Entry> tile;

  void run(Linked<T, Keys, Values>& items, int first, int count, Order& order) {
    auto by_key = [&](const Entry& a, const Entry& b) { return order(a.head, b.head); };
    tile.load(count, [&](int i) { return Entry{items.head.load(first + i), i}; });
    sort_tile(tile, count, by_key);
    T sorted[P::items];
#pragma unroll
    for (int k = 0; k < P::items; ++k) {
      const Entry entry = tile.items[min(striped<P>(k), count - 1)];
      sorted[k] = T{entry.head, items.tail.load(first + entry.tail)};
    }
    sync_group_globally();
#pragma unroll
    for (int k = 0; k < P::items; ++k) {
      if (striped<P>(k) < count) items.store(first + striped<P>(k), sorted[k]);
    }
  }
};

template <class Keys>
BatchArrays<Keys, Nothing> batch_in_place(Keys keys) {
  return {keys, keys, Nothing(), Nothing()};
}

template <class T, class Keys, class Values>
BatchArrays<Keys, Values> batch_in_place(Linked<T, Keys, Values> items) {
  return {items.head, items.head, items.tail, items.tail};
}

template <class P, class Items, class Order>
  requires HasRanks<Order>
struct StretchSort<P, Items, Order> {
  using Key = typename Order::key_type;
  using Value = ValueOf<decltype(batch_in_place(std::declval<Items>()).values_in)>;
  /// Crowded keys of 64 bits would take up to 16 passes, which cost more than merging them.
  static constexpr bool merges_crowds = sizeof(Key) == sizeof(ulong) && __is_same(Value, Nothing);

  struct ByRank {
    Order order;
    bool operator()(Key a, Key b) const { return order.rank(a) < order.rank(b); }
  };

  union {
    TileRadixSort<P, Order, Value> sort;
    std::conditional_t<merges_crowds, StretchSort<P, Items, ByRank>, Nothing> merging;
  };

  void run(Items& items, int first, int count, Order& order) {
    auto batch = batch_in_place(items);
    if constexpr (!merges_crowds) {
      batch.sort_batch(sort, order, first, count);
    } else {
      typename TileRadixSort<P, Order, Value>::Items dealt;
      if (sort.by_dealing(order, pointer_to(items, first), count, {1, 0}, dealt)) {
        batch.store(sort, dealt, first);
      } else {
        ByRank by_rank{order};
        count = sort.valid.value;
        sync_group();
        merging.run(items, first, count, by_rank);
      }
    }
  }
};

}  // namespace bolt::kernels
