// The accessors behind for_each. Compiled by the host compiler and by the front end.
#pragma once

#include "bolt/cl/detail/shared/zipped.h"

namespace bolt::cl::detail::accessors {

/// Items that a functor may change.
template <class T, class Items>
BOLT_DETAIL_ACCESSOR Editable {
  using item_type = T;
  Items items;
  T load(Index i) { return items.load(i); }
};

/// Where a functor writes nothing, compilers see that this is false and drop the store.
template <class T>
bool differ(const T& a, const T& b) {
  const auto* a_bytes = reinterpret_cast<const unsigned char*>(&a);
  const auto* b_bytes = reinterpret_cast<const unsigned char*>(&b);
  bool any = false;
#ifdef BOLT_ON_DEVICE
// Unrolling 4 KiB takes drivers minutes.
#pragma unroll(sizeof(T) <= 256 ? sizeof(T) : 8)
#endif
  for (unsigned k = 0; k < sizeof(T); ++k) any |= a_bytes[k] != b_bytes[k];
  return any;
}

template <class Accessor, class T>
void store_changes(Accessor& /*read_only*/, Index /*i*/, const T& /*before*/, const T& /*after*/) {}

template <class T, class Items>
void store_changes(Editable<T, Items>& accessor, Index i, const T& before, const T& after) {
  if (accessors::differ(before, after)) accessor.items.store(i, after);
}

template <class T, class Head, class Tail>
void store_changes(Linked<T, Head, Tail>& chain, Index i, const T& before, const T& after) {
  store_changes(chain.head, i, before.head, after.head);
  store_changes(chain.tail, i, before.tail, after.tail);
}

template <class In, class F>
void visit_item(In& in, F& f, Index i) {
  const auto before = in.load(i);
  auto after = before;
  f(after);
  store_changes(in, i, before, after);
}

/// Loading an item calls `f` on that of `in`.
template <class T, class In, class F>
BOLT_DETAIL_ACCESSOR Visited {
  using item_type = T;
  In in;
  F f;
  T load(Index i) {
    visit_item(in, f, i);
    return T();
  }
};

template <class Tuple, class F, class Last, class... Earlier>
void tie_into(F& f, Last& last, Earlier&... earlier) {
  Tuple references(earlier..., last);
  f(references);
}

template <class Tuple, class F, class Head, class Tail, class... Earlier>
void tie_into(F& f, Link<Head, Tail>& rest, Earlier&... earlier) {
  accessors::tie_into<Tuple>(f, rest.tail, earlier..., rest.head);
}

/// Calls a functor with the items of a chain as `T`, a tuple of references.
template <class T, class F>
BOLT_DETAIL_ACCESSOR Tying {
  using item_type = T;
  F f;
  template <class Items>
  void operator()(Items& items) {
    accessors::tie_into<T>(f, items);
  }
};

}  // namespace bolt::cl::detail::accessors
