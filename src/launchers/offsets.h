// What the launchers over segments share.
#pragma once

#include <optional>

#include "bolt/cl/detail/shared/offsets.h"
#include "execution/terms.h"
#include "launchers/launchers.h"

namespace bolt::cl::detail {

/// The length of all segments but the last, if that is how they were given.
inline std::optional<Index> even_length(const Term& offsets) {
  if (!has_form<accessors::EvenOffsets>(offsets)) return std::nullopt;
  return *static_cast<const Index*>(offsets.parts[0].value);
}

/// Scratch with the segment of each span's first item, and then that of the very last item.
cl_mem enqueue_span_segments(Call& call, Spans spans, Index segments, const Term& offsets);

/// Of any accessors. `values` may be `Nothing`.
void enqueue_sort_segments(Call& call, Index count, const Term& keys, const Term& values,
                           const Segments& segments, const KeyOrder& order);

}  // namespace bolt::cl::detail
