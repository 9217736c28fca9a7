// Lets a launcher, whose positions start at zero, work on a later stretch of any view.
#pragma once

#include <algorithm>
#include <concepts>

#include "execution/terms.h"

namespace bolt::cl::detail {

/// The terms that it makes point into it.
class Shift {
 public:
  explicit Shift(Index first) : positions_{0, first} {}

  /// Item i of the result is item `first + i` of the staged `view`.
  Term operator()(const Term& view) const {
    if (is_nothing(view)) return view;
    if (view.kind == Term::Kind::range) return from_position(view, positions_.offset);
    // A mask must stay outermost, where it keeps a copy from loading what it rejects.
    if (has_form<views::Masked>(view)) {
      return view_term<views::Masked>(view.type, (*this)(view.parts[0]), (*this)(view.parts[1]));
    }
    return view_term<views::Permuted>(view.type, view, describe(positions_));
  }

 private:
  views::Counting<Index, Index, Index> positions_;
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
