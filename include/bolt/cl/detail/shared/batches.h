// Accessors for work on several vectors in one pass, and for single items. Compiled by the host
// compiler and by the front end.
#pragma once

#include "bolt/cl/detail/shared/accessors.h"

namespace bolt::cl::detail::accessors {

/// Item 0 of `items`, at every position.
template <class T, class Items>
BOLT_DETAIL_ACCESSOR Broadcast {
  using item_type = T;
  static constexpr unsigned out_of_step = 0b1;
  Items items;
  T load(Index /*i*/) { return items.load(0); }
};

/// An output that keeps only the item at position `last`, as item 0 of `out`.
template <class T, class Out, class Last>
BOLT_DETAIL_ACCESSOR LastItem {
  using item_type = T;
  static constexpr unsigned out_of_step = 0b1;
  Out out;
  Last last;
  void store(Index i, const T& item) {
    if (i == last) out.store(0, item);
  }
};

/// A batch always has this many slots, so that one program serves any number of vectors.
constexpr int batch_slots = 8;

/// An empty slot reads nothing and gives -0, which alone leaves every sum as it is.
template <class T, class In, class Flag>
BOLT_DETAIL_ACCESSOR Slot {
  using item_type = T;
  In in;
  Flag is_filled;
  T load(Index i) { return is_filled ? in.load(i) : -T(0); }
};

template <class T>
struct BatchSums {
  T of[batch_slots];  // NOLINT(modernize-avoid-c-arrays): device code
};

struct WeightedProducts {
  template <class T, class... Slots>
  BatchSums<T> operator()(T shared, T weight, Slots... slots) const {
    return BatchSums<T>{{(shared * slots * weight)...}};
  }
};

struct AddBatchSums {
  template <class T>
  BatchSums<T> operator()(BatchSums<T> a, const BatchSums<T>& b) const {
#ifdef BOLT_ON_DEVICE
#pragma unroll
#endif
    for (int k = 0; k < batch_slots; ++k) a.of[k] += b.of[k];
    return a;
  }
};

/// An output for one `BatchSums`, of which the first `count` go to `out`.
template <class T, class Out, class Count>
BOLT_DETAIL_ACCESSOR FilledSums {
  using item_type = T;
  static constexpr unsigned out_of_step = 0b1;
  Out out;
  Count count;
  void store(Index /*i*/, const T& sums) {
    for (int k = 0; k < count; ++k) out.store(k, sums.of[k]);
  }
};

}  // namespace bolt::cl::detail::accessors
