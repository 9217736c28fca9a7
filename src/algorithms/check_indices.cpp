#include "bolt/cl/detail/check_indices.h"

#include <algorithm>
#include <limits>

#include "algorithms/terms.h"

namespace bolt::cl::detail {

views::ValidIndices valid_indices(const Term& view) {
  using Limits = std::numeric_limits<Index>;
  if (view.kind == Term::Kind::range) {
    const Range& range = view.range;
    if (range.storage == nullptr) return {0, Limits::max()};
    return {range.window().first - range.first, range.window().last - range.first};
  }
  if (has_form<views::Permuted>(view)) return valid_indices(view.parts[1]);
  if (has_form<views::Reversed>(view)) {
    const Index end = *static_cast<const Index*>(view.parts[1].value) + 1;
    const auto [first, last] = valid_indices(view.parts[0]);
    return {end - last, end - first};
  }
  views::ValidIndices all{Limits::min(), Limits::max()};
  for (const Term& part : view.parts) {
    const auto [first, last] = valid_indices(part);
    all = {std::max(all.first, first), std::min(all.last, last)};
  }
  return all;
}

}  // namespace bolt::cl::detail
