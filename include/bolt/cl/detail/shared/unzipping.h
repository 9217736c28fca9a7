// The device's side of `zip_function`. Compiled by the host compiler and by the front end.
#pragma once

#include <tuple>

#include "bolt/cl/detail/shared/accessors.h"

namespace bolt::cl::detail::accessors {

/// Calls a functor with the elements of a tuple as its arguments.
template <class T, class F>
BOLT_DETAIL_ACCESSOR Unzipping {
  using item_type = T;
  F f;
  template <class Tuple>
  auto operator()(Tuple&& row) {
    return std::apply(f, row);
  }
};

}  // namespace bolt::cl::detail::accessors
