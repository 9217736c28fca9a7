// Lets a launcher, whose positions start at zero, work on a later stretch of any accessor.
#pragma once

#include <algorithm>
#include <concepts>

#include "execution/terms.h"

namespace bolt::cl::detail {

/// The terms that it makes point into it.
class Shift {
 public:
  explicit Shift(Index first) : positions_{0, first} {}

  /// Item i of the result is item `first + i` of the staged `accessor`.
  Term operator()(const Term& accessor) const {
    if (is_nothing(accessor)) return accessor;
    if (accessor.kind == Term::Kind::range) return from_position(accessor, positions_.offset);
    // A mask must stay outermost, where it keeps a copy from loading what it rejects.
    if (has_form<accessors::Masked>(accessor)) {
      return accessor_term<accessors::Masked>(accessor.type, (*this)(accessor.parts[0]),
                                              (*this)(accessor.parts[1]));
    }
    return accessor_term<accessors::Permuted>(accessor.type, accessor, describe(positions_));
  }

 private:
  accessors::Counting<Index, Index, Index> positions_;
};

/// AMD's driver refuses a launch of this many work-items.
inline constexpr Index too_many_work_items = Index{1} << 32;

/// Calls `enqueue(shift, length)` for stretches of `count` positions that one launch can cover.
void in_stretches(Index count, const std::invocable<const Shift&, Index> auto& enqueue) {
  constexpr Index length = too_many_work_items / 2;
  for (Index first = 0; first < count; first += length) {
    enqueue(Shift(first), std::min(length, count - first));
  }
}

}  // namespace bolt::cl::detail
