#include "bolt/cl/detail/engines/check_indices.h"

#include <algorithm>
#include <limits>

#include "execution/terms.h"

namespace bolt::cl::detail {
namespace {

/// The i for which `start + step * i` is among `items`.
accessors::ValidIndices strided_indices(accessors::ValidIndices items, Index start, Index step) {
  constexpr Index unbounded = Index{1} << 62;
  const Index first = std::max(items.first, -unbounded) - start;
  const Index last = std::min(items.last, unbounded) - start;
  const Index gap = std::max(step, -step);
  const auto rounded_up = [gap](Index n) { return n / gap + (n % gap > 0 ? 1 : 0); };
  if (step > 0) return {rounded_up(first), rounded_up(last)};
  return {1 - rounded_up(last), 1 - rounded_up(first)};
}

}  // namespace

accessors::ValidIndices valid_indices(const Term& accessor) {
  using Limits = std::numeric_limits<Index>;
  if (accessor.kind == Term::Kind::range) {
    const Range& range = accessor.range;
    if (range.storage == nullptr) return {0, Limits::max()};
    return {range.window().first - range.first, range.window().last - range.first};
  }
  if (has_form<accessors::Permuted>(accessor)) return valid_indices(accessor.parts[1]);
  if (has_form<accessors::Strided>(accessor)) {
    return strided_indices(valid_indices(accessor.parts[0]),
                           *static_cast<const Index*>(accessor.parts[1].value),
                           *static_cast<const Index*>(accessor.parts[2].value));
  }
  accessors::ValidIndices all{Limits::min(), Limits::max()};
  for (const Term& part : accessor.parts) {
    const auto [first, last] = valid_indices(part);
    all = {std::max(all.first, first), std::min(all.last, last)};
  }
  return all;
}

}  // namespace bolt::cl::detail
