// Finds which stretch of a range some indices name: the part of a host range that must travel, or
// what a mask needs of a vector. Compiled by the host compiler and by the front end.
#pragma once

#include "bolt/cl/detail/shared/accessors.h"

namespace bolt::cl::detail::accessors {

/// Half open. Empty ones are equal to `IndexBounds()`.
struct IndexBounds {
  Index first;
  Index last;
};

/// The bounds of each one index that `mask`, unless it is `Nothing`, lets through.
template <class T, class Indices, class Mask>
BOLT_DETAIL_ACCESSOR UsedIndices {
  using item_type = T;
  Indices indices;
  Mask mask;
  T load(Index i) {
    if constexpr (!__is_same(Mask, Nothing)) {
      if (!mask.load(i)) return T();
    }
    const auto index = static_cast<Index>(indices.load(i));
    // No range reaches the greatest index, and one more than that would overflow.
    constexpr Index greatest = 0x7fffffffffffffff;
    if (index == greatest) return T{greatest - 1, greatest};
    return T{index, index + 1};
  }
};

struct JoinBounds {
  IndexBounds operator()(IndexBounds a, IndexBounds b) const {
    if (a.first == a.last) return b;
    if (b.first == b.last) return a;
    return IndexBounds{a.first < b.first ? a.first : b.first, a.last > b.last ? a.last : b.last};
  }
};

}  // namespace bolt::cl::detail::accessors
