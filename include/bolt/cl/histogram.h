// histogram. Each form sets its counts, ignores the items that are in no bin, and returns the
// counts' end.
#pragma once

#include <algorithm>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>

#include "bolt/cl/detail/engines/histogram.h"
#include "bolt/cl/detail/shared/bins.h"

namespace bolt::cl::detail::algorithms {

/// `counts[b]` is how many items are b.
BOLT_DETAIL_ALGORITHM_IF((Iterator In, OutputFor<Index> Out),
                         (std::integral<ItemOf<In>>),
                         Out, histogram, (In, first, last)(Out, counts, counts_last)) {
  const Index count = detail::length(request, first, last);
  const Index bins = detail::length(request, counts, counts_last);
  engines::count_bins(request, count, detail::converted<Index>(detail::source(first, count)), bins,
                      detail::sink<Index>(counts, bins));
  return counts_last;
}

template <std::integral T>
auto even_bins(T lower, T upper, Index bins) {
  const auto width = static_cast<std::uint64_t>(upper) - static_cast<std::uint64_t>(lower);
  const auto count = static_cast<std::uint64_t>(bins);
  accessors::BinScale scale{count, width, count / width, 0};
  std::uint64_t rest = count % width;
  for (int bit = 0; bit < 64; ++bit) {
    const bool fits = rest >= width - rest;
    scale.fraction = 2 * scale.fraction + (fits ? 1 : 0);
    rest = fits ? rest - (width - rest) : 2 * rest;
  }
  if (rest != 0) ++scale.fraction;
  return detail::make_accessor<accessors::EvenIntegerBins, Index>(lower, scale);
}

template <std::floating_point T>
auto even_bins(T lower, T upper, Index bins) {
  const T half_width = upper / 2 - lower / 2;
  const T unit = std::ldexp(T(1), -std::ilogb(std::max(half_width, std::numeric_limits<T>::min())));
  const T width = half_width * unit;
  const auto count = static_cast<T>(bins);
  return detail::make_accessor<accessors::EvenRealBins, Index>(
      lower, upper, accessors::RealScale<T>{unit, width, count, count / width}, bins);
}

/// Bins of equal width from `lower` up to, but without, `upper`. Items are compared with those in
/// their common type.
BOLT_DETAIL_NEXT_FORM_IF((Iterator In, OutputFor<Index> Out, class Lower, class Upper),
                         (Number<ItemOf<In>> && Number<Lower> && Number<Upper>),
                         Out, histogram, (In, first, last)(Out, counts, counts_last)(Lower, lower)
                         (Upper, upper)) {
  using T = BuiltIn<JointOf<JointOf<ItemOf<In>, Lower>, Upper>>;
  const Index count = detail::length(request, first, last);
  const Index bins = detail::length(request, counts, counts_last);
  const auto low = static_cast<T>(lower);
  const auto high = static_cast<T>(upper);
  if (!(low < high) || !std::isfinite(low) || !std::isfinite(high)) {
    refuse(request, "the bounds must be finite, and the lower one below the upper");
  }
  engines::count_bins(request, count,
                      detail::transformed(algorithms::even_bins(low, high, bins),
                                          detail::converted<T>(detail::source(first, count))),
                      bins, detail::sink<Index>(counts, bins));
  return counts_last;
}

/// Bin b is from `edges[b]` up to, but without, `edges[b + 1]`. The edges must be sorted.
BOLT_DETAIL_NEXT_FORM_IF((Iterator In, Iterator Edges, OutputFor<Index> Out),
                         (Predicate<std::less<>, ItemOf<In>, ItemOf<Edges>>),
                         Out, histogram, (In, first, last)(Edges, edges, edges_last)(Out, counts)) {
  const Index count = detail::length(request, first, last);
  const Index edge_count = detail::length(request, edges, edges_last);
  const Index bins = std::max<Index>(edge_count - 1, 0);
  const auto bin_of = detail::make_accessor<accessors::BinsByEdges, Index>(
      detail::source(edges, edge_count, Reach::anywhere), edge_count);
  engines::count_bins(request, count, detail::transformed(bin_of, detail::source(first, count)),
                      bins, detail::sink<Index>(counts, bins));
  return counts + bins;
}

}  // namespace bolt::cl::detail::algorithms
