// A batch of a radix sort: keys that one group sorts in local memory, and their values.

#include "kernels/group/radix_sort.cl"

namespace bolt::kernels {

template <class Values>
using ValueOf =
    typename std::conditional_t<__is_same(Values, Nothing), Array<Nothing>, Values>::item_type;

/// Where a batch comes from and goes to, which may be the same. `Values` may be `Nothing`.
template <class Keys, class Values>
struct [[bolt::spread]] BatchArrays {
  Keys keys_in;
  Keys keys_out;
  Values values_in;
  Values values_out;

  /// Stores the sorted keys, and moves the values as they moved. Every work-item calls this.
  template <class P, class Order, class Value, class Items>
  void store(TileRadixSort<P, Order, Value>& sort, Items& items, Index first) {
    const int count = sort.valid.value;
    const Places stripes = sort.stripes();
    typename Keys::item_type keys[P::items];
#pragma unroll
    for (int k = 0; k < P::items; ++k)
      keys[k] = static_cast<typename Keys::item_type>(items.ranks[k]);
    if constexpr (__is_same(Values, Nothing)) {
      sync_group_globally();
      store_valid(pointer_to(keys_out, first), count, stripes, keys);
    } else {
      Value values[P::items];
      load_valid(pointer_to(values_in, first), count, stripes, values);
      sync_group_globally();
      store_valid(pointer_to(keys_out, first), count, stripes, keys);
      exchange(sort.values, values, stripes, items.sources);
      store_valid(pointer_to(values_out, first), count, stripes, values);
    }
  }

  /// Sorts any keys, and stores them. Every work-item calls this.
  template <class P, class Order, class Value>
  void sort_batch(TileRadixSort<P, Order, Value>& sort, Order order, Index first, int count) {
    typename TileRadixSort<P, Order, Value>::Items items;
    const auto keys = pointer_to(keys_in, first);
    // The count is read afresh: PoCL loses tests of it that live across the dealing's barriers.
    if (!sort.by_dealing(order, keys, count, {1, 0}, items))
      sort.by_passes(order, keys, sort.valid.value, items);
    store(sort, items, first);
  }
};

}  // namespace bolt::kernels
