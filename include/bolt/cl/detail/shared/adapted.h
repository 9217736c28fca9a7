// The accessors of two fancy iterators that call a functor as they are written. Compiled by the
// host compiler and by the front end.
#pragma once

#include "bolt/cl/detail/shared/accessors.h"

namespace bolt::cl::detail::accessors {

/// An output that calls `f(position, item)`.
template <class T, class F, class Offset>
BOLT_DETAIL_ACCESSOR Tabulating {
  using item_type = T;
  F f;
  Offset offset;
  template <class U>
  void store(Index i, U item) {
    Index position = offset + i;
    f(position, item);
  }
};

/// Gives `decode(items[i])`, and stores `encode(item)`.
template <class T, class Decode, class Encode, class Items>
BOLT_DETAIL_ACCESSOR Coded {
  using item_type = T;
  Decode decode;
  Encode encode;
  Items items;
  T load(Index i) { return accessors::call(decode, items.load(i)); }
  template <class U>
  void store(Index i, const U& item) {
    items.store(i, accessors::call(encode, item));
  }
};

}  // namespace bolt::cl::detail::accessors
