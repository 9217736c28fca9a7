// The check of a gather's or scatter's map. Compiled by the host compiler and by the front end.
#pragma once

#include "bolt/cl/assertion.h"
#include "bolt/cl/detail/shared/accessors.h"

namespace bolt::cl::detail::accessors {

/// From `first` up to, but without, `last`.
struct ValidIndices {
  Index first;
  Index last;
};

/// Asserts that each index that `mask` lets through is valid. Its items are all zero.
template <class T, class Indices, class Mask, class Valid>
BOLT_DETAIL_ACCESSOR CheckedIndices {
  using item_type = T;
  Indices indices;
  Mask mask;
  Valid valid;
  T load(Index position) {
    if (!mask.load(position)) return 0;
    const auto index = static_cast<Index>(indices.load(position));
    BOLT_ASSERT(index >= valid.first && index < valid.last, position, index, valid.first,
                valid.last);
    return 0;
  }
};

}  // namespace bolt::cl::detail::accessors
