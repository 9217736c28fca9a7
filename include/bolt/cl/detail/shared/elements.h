// Accessors of the element-wise algorithms. Compiled by the host compiler and by the front end.
#pragma once

#include "bolt/cl/detail/shared/accessors.h"

namespace bolt::cl::detail::accessors {

template <class T, class Init, class Step>
BOLT_DETAIL_ACCESSOR Sequence {
  using item_type = T;
  Init init;
  Step step;
  T load(Index i) const {
    if constexpr (__is_class(Step)) {
      return static_cast<T>(init + step * i);
    } else {
      return static_cast<T>(init + step * static_cast<decltype(step + i)>(i));
    }
  }
};

/// Gives `value` in the place of an item if `pred` holds for it, or for its stencil.
template <class T, class Pred, class Value>
BOLT_DETAIL_ACCESSOR Replacing {
  using item_type = T;
  Pred pred;
  Value value;
  template <class Item, class Stencil>
  T operator()(Item& item, Stencil& stencil) {
    if (pred(stencil)) return value;
    return static_cast<T>(item);
  }
  template <class Item>
  T operator()(Item& item) {
    return (*this)(item, item);
  }
};

/// The positions from `middle` up to `count`, and then those before.
template <class T, class Middle, class Count>
BOLT_DETAIL_ACCESSOR Rotation {
  using item_type = T;
  Middle middle;
  Count count;
  T load(Index i) const { return i + middle < count ? i + middle : i + middle - count; }
};

}  // namespace bolt::cl::detail::accessors
