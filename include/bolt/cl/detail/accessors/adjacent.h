// Accessors over each item and the one before.
#pragma once

#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/detail/shared/adjacent.h"

namespace bolt::cl::detail {

/// The accessor `in` must reach anywhere.
template <class In, class F>
auto adjacent(In in, F f) {
  return detail::make_accessor<accessors::Adjacent, typename F::item_type>(in, f);
}

/// Whether `related(in[i - 1], in[i])` is as `wanted`.
template <class In, class Related>
auto neighbours(In in, Related related, bool wanted) {
  return detail::adjacent(in, detail::make_accessor<accessors::Neighbours, bool>(related, wanted));
}

}  // namespace bolt::cl::detail
