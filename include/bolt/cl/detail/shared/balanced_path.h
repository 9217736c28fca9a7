// Cutting a set operation into independent parts. Compiled by the host compiler and the front end.
//
// Of equivalent items, the k-th of one side is paired with the k-th of the other. A cut of the
// merge path is moved so that it takes the same number from both sides, and so parts no pair.
#pragma once

#include "bolt/cl/detail/shared/bounds.h"
#include "bolt/cl/detail/shared/merge_path.h"

namespace bolt::cl::detail::accessors {

/// Which items an operation gives. A pair gives its item of the `a` side.
struct SetRule {
  bool unpaired_a;
  bool unpaired_b;
  bool pairs;
};

struct SetPlan {
  Index a_count;
  Index b_count;
  /// How many items the output can hold.
  Index room;
  SetRule rule;
};

template <class Position>
struct SetCut {
  Position a;
  Position b;
};

/// The cut after `taken` items of `whole`, or after one fewer. `a(i)` and `b(j)` give items.
template <class Position, class A, class B, class Less>
SetCut<Position> set_cut(MergeRanges<Position> whole, Position taken, A a, B b, Less& less) {
  if (taken >= whole.size()) return SetCut<Position>{whole.a_end, whole.b_end};
  const Position from_a =
      accessors::merge_path(whole, taken, [&](Position j, Position i) { return less(b(j), a(i)); });
  const Position i = whole.a + from_a;
  const Position j = whole.b + taken - from_a;
  if (j == whole.b_end) return SetCut<Position>{i, j};
  const auto next = b(j);

  // The items before the cut that are equivalent to the next of `b`. Each is compared with one of
  // the other side, since a comparator of two types need take no other pairs.
  const Position in_a =
      accessors::gallop(from_a, [&](Position k) { return !less(a(i - 1 - k), next); });
  if (in_a == 0) return SetCut<Position>{i, j};
  const auto last = a(i - 1);
  const Position in_b =
      accessors::gallop(j - whole.b, [&](Position k) { return !less(b(j - 1 - k), last); });
  if (in_a <= in_b) return SetCut<Position>{i, j};

  const Position excess = in_a - in_b;
  const Position wanted = (excess + 1) / 2;
  const Position partners = accessors::gallop(wanted < whole.b_end - j ? wanted : whole.b_end - j,
                                              [&](Position k) { return !less(last, b(j + k)); });
  return SetCut<Position>{i - partners, j + (partners < excess / 2 ? partners : excess / 2)};
}

/// A part that overlaps its neighbours, which only unsorted input can give, is left out.
template <class Position>
MergeRanges<Position> set_part(SetCut<Position> from, SetCut<Position> to) {
  const MergeRanges<Position> part{from.a, to.a, from.b, to.b};
  return part.is_valid() ? part : MergeRanges<Position>{0, 0, 0, 0};
}

/// Works through one part, and returns how many items it gives. They go to `out` from `to` on.
template <class A, class B, class Less, class Out>
Index combine_serially(SetPlan plan, MergeRanges<Index> part, A& a, B& b, Less& less, Out& out,
                       Index to) {
  const Index first = to;
  auto give = [&]([[maybe_unused]] const auto& item) {
    if constexpr (!__is_same(Out, Nothing)) {
      if (to < plan.room) out.store(to, item);
    }
    ++to;
  };
  while (part.a < part.a_end && part.b < part.b_end) {
    const auto from_a = a.load(part.a);
    const auto from_b = b.load(part.b);
    if (less(from_b, from_a)) {
      if (plan.rule.unpaired_b) give(from_b);
      ++part.b;
    } else {
      const bool is_pair = !less(from_a, from_b);
      if (is_pair ? plan.rule.pairs : plan.rule.unpaired_a) give(from_a);
      ++part.a;
      if (is_pair) ++part.b;
    }
  }
  while (plan.rule.unpaired_a && part.a < part.a_end) give(a.load(part.a++));
  while (plan.rule.unpaired_b && part.b < part.b_end) give(b.load(part.b++));
  return to - first;
}

/// An output that takes a count, and passes on whether it is zero.
template <class T, class Out>
BOLT_DETAIL_ACCESSOR IsZero {
  using item_type = T;
  Out out;
  void store(Index i, Index count) { out.store(i, count == 0); }
};

}  // namespace bolt::cl::detail::accessors
