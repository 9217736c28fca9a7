// The least items of a stream, in the order of a stable sort.

#include "bolt/cl/detail/shared/bounds.h"
#include "kernels/arch/arch.cl"
#include "kernels/thread/sort.cl"

namespace bolt::kernels {

template <class T>
struct Placed {
  T item;
  int place;

  /// Ties go by place. One call of the comparator serves either case.
  template <class Less>
  bool precedes(Placed other, Less& less) const {
    const bool wins_ties = place < other.place;
    T own = item;
    swap_if(wins_ties, own, other.item);
    return place != other.place && less(own, other.item) != wins_ties;
  }
};

/// Up to 32 items in registers, from which a work-item takes the least, one after another.
template <class T, int N>
struct Contenders {
  T items[N];
  /// A bit for each item that is still to be taken.
  uint left;

  /// Has `count` items, and item k is `source(k)`.
  template <class Source>
  void load(int count, Source source) {
    left = count > 0 ? ~0U >> (32 - min(count, N)) : 0;
#pragma unroll
    for (int k = 0; k < N; ++k) {
      if (k < count) items[k] = source(k);
    }
  }

  template <class Less>
  void keep_before(T bound, Less& less) {
#pragma unroll
    for (int k = 0; k < N; ++k) {
      if (has(k) && !less(items[k], bound)) left &= ~(1U << k);
    }
  }

  /// One must be left.
  template <class Less>
  Placed<T> take_least(Less& less) {
    Placed<T> least{items[0], -1};
#pragma unroll
    for (int k = 0; k < N; ++k) {
      if (has(k) && (least.place < 0 || less(items[k], least.item))) least = {items[k], k};
    }
    left &= ~(1U << least.place);
    return least;
  }

 private:
  bool has(int k) const { return (left >> k & 1) != 0; }
};

/// Lives in local memory, and keeps up to one item for each work-item. In each round, every
/// work-item offers its least item if that beats the last one kept. So a tile takes few rounds in
/// any order, and late in a long stream most take none.
template <class P, class T>
struct GroupLeast {
  Placed<T> kept[P::threads];
  Placed<T> offers[P::threads];
  int offered;

  /// Every work-item calls this with its stripe of the tile at `first`, which comes after all
  /// earlier ones. `held` of the `wanted` items have been kept. Returns how many are kept now.
  template <class Less>
  int add(Contenders<T, P::items>& own, int first, int held, int wanted, Less& less) {
    if (held == wanted) own.keep_before(kept[held - 1].item, less);
    for (int offer_count = 1; offer_count > 0; held = min(held + offer_count, wanted)) {
      if (thread_id() == 0) offered = 0;
      sync_group();
      Placed<T> offer{own.items[0], 0};
      bool makes_offer = own.left != 0;
      if (makes_offer) {
        offer = own.take_least(less);
        offer.place = first + offer.place * P::threads + thread_id();
        makes_offer = held < wanted || offer.precedes(kept[held - 1], less);
      }
      if (makes_offer) {
        const int slot = atomic_inc(&offered);
        offers[slot] = offer;
        // A comparator that is no strict weak order would leave places unclaimed.
        if (held + slot < wanted) kept[held + slot] = offer;
      }
      sync_group();
      offer_count = offered;
      if (merge(offer, makes_offer, offer_count, held, wanted, less) + 1 >= wanted) own.left = 0;
    }
    return held;
  }

 private:
  /// Returns the rank of this work-item's offer, or at least `wanted` if it made none.
  template <class Less>
  int merge(Placed<T> offer, bool makes_offer, int offer_count, int held, int wanted, Less& less) {
    const int t = thread_id();
    int offer_rank = wanted;
    if (makes_offer) {
      offer_rank =
          Bisection()(held, [&](int i) { return Placed<T>(kept[i]).precedes(offer, less); }) +
          offers_before(offer, offer_count, less);
    }
    const Placed<T> old = kept[t];
    const int old_rank = t < held ? t + offers_before(old, offer_count, less) : wanted;
    sync_group();
    if (offer_rank < wanted) kept[offer_rank] = offer;
    if (old_rank < wanted) kept[old_rank] = old;
    sync_group();
    return offer_rank;
  }

  template <class Less>
  int offers_before(Placed<T> entry, int offer_count, Less& less) const {
    int before = 0;
#pragma unroll 4
    for (int i = 0; i < offer_count; ++i) before += Placed<T>(offers[i]).precedes(entry, less);
    return before;
  }
};

}  // namespace bolt::kernels
