// Selections: accessors whose item i is 1 if `items[i]` is kept, and else 0. Compiled by the host
// compiler and by the front end.
#pragma once

#include "bolt/cl/detail/shared/accessors.h"

namespace bolt::cl::detail::accessors {

template <class T, class Items, class Test>
BOLT_DETAIL_ACCESSOR Satisfying {
  using item_type = T;
  Items items;
  Test test;
  T load(Index i) { return accessors::call(test, items.load(i)) ? 1 : 0; }
};

template <class T, class Items, class Flags>
BOLT_DETAIL_ACCESSOR Stenciled {
  using item_type = T;
  Items items;
  Flags flags;
  T load(Index i) { return flags.load(i) ? 1 : 0; }
};

/// Keeps the first item of each run.
template <class T, class Items, class Equal>
BOLT_DETAIL_ACCESSOR RunHeads {
  using item_type = T;
  Items items;
  Equal equal;
  T load(Index i) {
    return i == 0 || !accessors::call(equal, items.load(i - 1), items.load(i)) ? 1 : 0;
  }
};

struct SelectionCounts {
  Index kept;
  Index rejected;
};

struct SelectionLimits {
  Index count;
  /// How many items each output can hold.
  SelectionCounts room;
};

}  // namespace bolt::cl::detail::accessors
