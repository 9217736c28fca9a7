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
void visit_copy(In& in, F& f, Index i) {
  const auto before = in.load(i);
  auto after = before;
  f(after);
  store_changes(in, i, before, after);
}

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

/// Calls `f` with the item itself, if it has an address. `Edits` says whether `f` may change it.
template <bool Edits, class Items, class F>
void lend_item(Items& items, F& f, Index i) {
  using T = typename Items::item_type;
  if constexpr (!requires { items.address(i); }) {
    const T before = items.load(i);
    T after = before;
    f(after);
    if constexpr (Edits) {
      if (accessors::differ(before, after)) items.store(i, after);
    }
  } else if constexpr (Edits) {
    f(*items.address(i));
  } else if constexpr (requires(const T& item) { f(item); }) {
    const T& item = *items.address(i);
    f(item);
  } else {
    accessors::visit_copy(items, f, i);
  }
}

template <bool Edits, class T, class Items, class Indices, class F>
void lend_item(Permuted<T, Items, Indices>& permuted, F& f, Index i) {
  lend_item<Edits>(permuted.items, f, static_cast<Index>(permuted.indices.load(i)));
}

template <bool Edits, class T, class Items, class Start, class Step, class F>
void lend_item(Strided<T, Items, Start, Step>& strided, F& f, Index i) {
  lend_item<Edits>(strided.items, f, strided.start + strided.step * i);
}

/// Keeps whatever else was written to the item since `before` was loaded.
template <class Items, class T>
void merge_changes(Items& items, Index i, const T& before, const T& after) {
  if (!accessors::differ(before, after)) return;
  auto merge = [&](T& item) {
    if constexpr (__is_class(T) && __is_trivially_copyable(T)) {
      const auto* old_bytes = reinterpret_cast<const unsigned char*>(&before);
      const auto* new_bytes = reinterpret_cast<const unsigned char*>(&after);
      for (unsigned k = 0; k < sizeof(T); ++k) {
        if (old_bytes[k] != new_bytes[k]) reinterpret_cast<unsigned char*>(&item)[k] = new_bytes[k];
      }
    } else {
      item = after;
    }
  };
  lend_item<true>(items, merge, i);
}

template <class T, class Head, class Tail>
void merge_changes(Linked<T, Head, Tail>& chain, Index i, const T& before, const T& after) {
  merge_changes(chain.head, i, before.head, after.head);
  merge_changes(chain.tail, i, before.tail, after.tail);
}

/// A tuple of values exists only as a copy.
template <bool Edits, class T, class Chain, class F>
void lend_item(Zipped<T, Chain>& zipped, F& f, Index i) {
  const auto before = zipped.chain.load(i);
  T after = zipped.tuple_of(before);
  f(after);
  if constexpr (Edits) merge_changes(zipped.chain, i, before, link_from<0>(zipped.chain, after));
}

template <class In, class F>
void visit_in_place(In& in, F& f, Index i) {
  lend_item<false>(in, f, i);
}

template <class T, class Items, class F>
void visit_in_place(Editable<T, Items>& in, F& f, Index i) {
  lend_item<true>(in.items, f, i);
}

/// A tuple's references are not const, so a column that must not change lends a copy.
template <class In, class F>
void visit_column(In& in, F& f, Index i) {
  auto copy = in.load(i);
  f(copy);
}

template <class T, class Items, class F>
void visit_column(Editable<T, Items>& in, F& f, Index i) {
  lend_item<true>(in.items, f, i);
}

template <class Tuple, class F, class Last, class... Earlier>
void tie_columns(F& f, Index i, Last& last, Earlier&... earlier) {
  auto tie = [&](auto& item) {
    Tuple references(earlier..., item);
    f(references);
  };
  accessors::visit_column(last, tie, i);
}

template <class Tuple, class F, class T, class Head, class Tail, class... Earlier>
void tie_columns(F& f, Index i, Linked<T, Head, Tail>& rest, Earlier&... earlier) {
  auto go_on = [&](auto& item) {
    accessors::tie_columns<Tuple>(f, i, rest.tail, earlier..., item);
  };
  accessors::visit_column(rest.head, go_on, i);
}

template <class In, class Tuple, class F>
void visit_rows_in_place(In& in, Tying<Tuple, F>& tying, Index i) {
  accessors::tie_columns<Tuple>(tying.f, i, in);
}

/// Loading an item calls `f` on that of `in`.
template <class T, class In, class F>
BOLT_DETAIL_ACCESSOR Visited {
  using item_type = T;
#ifdef BOLT_ON_DEVICE
  /// Copies go by wide loads and stores, but a functor with a view could tell them from the items.
  static constexpr bool is_in_place = __holds_pointer(F);
#else
  static constexpr bool is_in_place = true;
#endif
  static constexpr unsigned out_of_step = is_in_place ? 0b1 : 0;
  In in;
  F f;
  T load(Index i) {
    if constexpr (!is_in_place) {
      accessors::visit_copy(in, f, i);
    } else if constexpr (requires { accessors::visit_rows_in_place(in, f, i); }) {
      accessors::visit_rows_in_place(in, f, i);
    } else {
      visit_in_place(in, f, i);
    }
    return T();
  }
};

}  // namespace bolt::cl::detail::accessors
