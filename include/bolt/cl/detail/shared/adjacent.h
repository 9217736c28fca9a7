// Accessors over each item and the one before. Compiled by the host compiler and by the front end.
#pragma once

#include "bolt/cl/detail/shared/accessors.h"

namespace bolt::cl::detail::accessors {

/// `f(previous, item)`, and `f.alone(item)` for the first.
template <class T, class In, class F>
BOLT_DETAIL_ACCESSOR Adjacent {
  using item_type = T;
  In in;
  F f;
  T load(Index i) {
    // Loading before the test lets a work-item have all its loads in flight.
    auto&& previous = in.load(i > 0 ? i - 1 : 0);
    auto&& item = in.load(i);
    if (i == 0) return f.alone(item);
    return f(previous, item);
  }
};

template <class T, class Op>
BOLT_DETAIL_ACCESSOR Difference {
  using item_type = T;
  Op op;
  template <class Item>
  T alone(Item & item) const {
    return static_cast<T>(item);
  }
  template <class Item>
  T operator()(Item& previous, Item& item) {
    return static_cast<T>(accessors::call(op, item, previous));
  }
};

/// Whether `related(previous, item)` is as `wanted`. The first item is related to nothing.
template <class T, class Related, class Wanted>
BOLT_DETAIL_ACCESSOR Neighbours {
  using item_type = T;
  Related related;
  Wanted wanted;
  template <class Item>
  bool alone(Item& /*item*/) const {
    return !wanted;
  }
  template <class Item>
  bool operator()(Item& previous, Item& item) {
    return static_cast<bool>(accessors::call(related, previous, item)) == wanted;
  }
};

}  // namespace bolt::cl::detail::accessors
