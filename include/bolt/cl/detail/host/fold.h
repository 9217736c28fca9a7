// One thread's fold of a stretch of positions.
#pragma once

#include <algorithm>
#include <cstddef>
#include <optional>
#include <type_traits>
#include <utility>

#include "bolt/cl/detail/accessors/accessor_of.h"
#include "bolt/cl/detail/compiler.h"
#include "bolt/cl/detail/host/chunks.h"
#include "bolt/cl/detail/shared/orders.h"

namespace bolt::cl::detail::on_host {

/// `op` must be commutative.
template <class T, class In, class Op>
BOLT_DETAIL_VECTORISED T fold(T aggregate, In in, Op op, Index first, Index last) {
  // No compiler regroups floating-point operations by itself, so lanes take the items in turns.
  if constexpr (std::is_floating_point_v<T>) {
    constexpr Index width = 128 / sizeof(T);
    if (last - first >= 4 * width) {
      T lanes[width];  // NOLINT(modernize-avoid-c-arrays): stays in registers
      for (Index k = 0; k < width; ++k) lanes[k] = in.load(first + k);
      for (first += width; first + width <= last; first += width) {
        BOLT_DETAIL_UNROLL(8)
        for (Index k = 0; k < width; ++k) lanes[k] = op(lanes[k], in.load(first + k));
      }
      for (const T lane : lanes) aggregate = op(aggregate, lane);
    }
  }
  BOLT_DETAIL_UNROLL(4)
  for (Index i = first; i < last; ++i) aggregate = op(aggregate, in.load(i));
  return aggregate;
}

/// For aggregates that hold the items of a map, whose keys are const.
template <class T, class In, class Op>
  requires(!std::is_move_assignable_v<T>)
T fold(T start, In in, Op op, Index first, Index last) {
  // NOLINTBEGIN(bugprone-unchecked-optional-access): never empty
  std::optional<T> aggregate(std::move(start));
  for (Index i = first; i < last; ++i) aggregate.emplace(op(*aggregate, in.load(i)));
  return *aggregate;
  // NOLINTEND(bugprone-unchecked-optional-access)
}

/// Calls `update(item, i)` for the items of each block in which one `matters`. Vector instructions
/// pass over the other blocks.
template <class T, class Best, class Matters, class Update>
BOLT_DETAIL_VECTORISED Best track_extremes(Best best, const T* items, Index first, Index last,
                                           Matters matters, Update update) {
  constexpr Index block = 128;
  for (; first < last; first += block) {
    const Index end = std::min(first + block, last);
    UnsignedOfSize<std::min<std::size_t>(sizeof(T), 8)> any = 0;
    for (Index i = first; i < end; ++i) any |= matters(best, items[i]);
    for (Index i = first; any != 0 && i < end; ++i) update(best, items[i], i);
  }
  return best;
}

/// `min_element` and `max_element` of numbers.
template <class Best, class T, class Less>
  requires std::is_arithmetic_v<T>
Best fold(Best start, accessors::Enumerated<Best, Items<T*>> in,
          accessors::FirstLeast<Best, Less> op, Index first, Index last) {
  const auto wins = [&op](const Best& best, T item) { return op.less(item, best.item); };
  return on_host::track_extremes(start, in.in.first, first, last, wins,
                                 [&](Best& best, T item, Index i) {
                                   if (wins(best, item)) best = {item, i};
                                 });
}

/// `minmax_element` of numbers.
template <class Best, class T, class Less, class Greater>
  requires std::is_arithmetic_v<T>
Best fold(Best start, accessors::LoneExtremes<Best, Items<T*>> in,
          accessors::JoinExtremes<Best, Less, Greater> op, Index first, Index last) {
  const auto is_least = [&op](const Best& best, T item) { return op.less(item, best.least); };
  const auto is_greatest = [&op](const Best& best, T item) {
    return !op.greater(best.greatest, item);
  };
  return on_host::track_extremes(
      start, in.in.first, first, last,
      [&](const Best& best, T item) {
        return (is_least(best, item) ? 1 : 0) + (is_greatest(best, item) ? 1 : 0) != 0;
      },
      [&](Best& best, T item, Index i) {
        best = op.choose(best, in.of(item, i), is_least(best, item), is_greatest(best, item));
      });
}

}  // namespace bolt::cl::detail::on_host
