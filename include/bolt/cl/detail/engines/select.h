// The select engine: it takes a selection of selection.h, and moves the items that it keeps.
#pragma once

#include <array>

#include "bolt/cl/detail/accessors/outputs.h"
#include "bolt/cl/detail/engines/base.h"
#include "bolt/cl/detail/host/select.h"
#include "bolt/cl/detail/shared/orders.h"
#include "bolt/cl/detail/shared/queries.h"
#include "bolt/cl/detail/shared/selection.h"

namespace bolt::cl::detail::on_device {
/// `rejected` may be `Nothing`. `counts` gets how many items there are of each kind.
void select(const Request& request, const accessors::SelectionLimits& limits, Term& selection,
            Term& kept, Term& rejected, Term& counts);
void select_in_place(const Request& request, Index count, Rejects rejects, Term& selection,
                     Term& counts);
}  // namespace bolt::cl::detail::on_device

namespace bolt::cl::detail::engines {

/// Keeps the items for which `pred` is as `wanted`.
template <class Accessor, class Pred>
auto satisfying(Accessor items, Pred pred, bool wanted) {
  return detail::make_accessor<accessors::Satisfying, Index>(
      items, detail::make_accessor<accessors::Expecting, bool>(pred, wanted));
}

/// The same, with `pred` of `stencil[i]`.
template <class Accessor, Iterator Stencil, class Pred>
auto stenciled(Accessor items, Stencil stencil, Index count, Pred pred, bool wanted) {
  return detail::make_accessor<accessors::Stenciled, Index>(
      items, detail::tested(detail::make_accessor<accessors::Expecting, bool>(pred, wanted),
                            stencil, count));
}

template <class Accessor, class Equal>
auto run_heads(Accessor items, Equal equal) {
  return detail::make_accessor<accessors::RunHeads, Index>(items, equal);
}

/// Spares the device code of whatever a selection moves to `outs` without looking at it.
template <class Selection, class... Outs>
void move_untested_as_bytes(Term& selection, TermOf<Outs>&... outs) {
  using Source = decltype(Selection::items);
  if constexpr (requires { &Selection::flags; }) {
    detail::move_as_bytes<Source, Outs...>(selection.parts[0], outs...);
  } else {
    detail::move_values_as_bytes<Source, Outs...>(selection.parts[0], outs...);
  }
}

/// Copies the kept items to the iterators `kept`, and the others to `rejected`, which may be none.
/// The call's result is how many are kept.
template <class Selection, class... Kept, class... Rejected>
accessors::SelectionCounts select(const Request& request, Index count, const Selection& selection,
                                  std::tuple<Kept...> kept_outs,
                                  std::tuple<Rejected...> rejected_outs = {}) {
  Result<Index> kept_count(request, 0);
  if (count == 0) return {0, 0};
  std::array<Index, 2> counts{};
  const GrowingOutputs kept(count, counts[0], kept_outs);
  const GrowingOutputs rejected(count, counts[1], rejected_outs);
  const auto kept_accessor = kept.accessor();
  const auto rejected_accessor = rejected.accessor();
  Term selection_term = detail::describe(selection);
  Term kept_term = detail::describe(kept_accessor);
  Term rejected_term = detail::describe(rejected_accessor);
  engines::move_untested_as_bytes<Selection, decltype(kept.accessor()),
                                  decltype(rejected.accessor())>(selection_term, kept_term,
                                                                 rejected_term);
  const Path path =
      dispatch(request, Work::scanning, count, {&selection_term, &kept_term, &rejected_term},
               [&](Sizes sized) {
                 Term count_term = detail::describe(detail::result_sink(counts.data(), 2));
                 on_device::select(request, {sized(count), {kept.room(), rejected.room()}},
                                   selection_term, kept_term, rejected_term, count_term);
               });
  if (path != Path::device) {
    on_host::Mappings mapped;
    const auto host_selection = mapped(selection);
    const on_host::Verdicts verdicts(on_host::Chunks::for_path(path, count), host_selection);
    verdicts.copy(true, host_selection.items, mapped(kept_accessor), kept.room());
    if constexpr (sizeof...(Rejected) > 0) {
      verdicts.copy(false, host_selection.items, mapped(rejected_accessor), rejected.room());
    }
    counts = {verdicts.counts().kept, verdicts.counts().rejected};
  }
  kept.check_room(request);
  rejected.check_room(request);
  return {kept_count.set(counts[0]), counts[1]};
}

/// Moves the kept items to the front, and returns how many they are as the call's result. The
/// selection's items must reach anywhere.
template <Rejects What, class Selection>
Index select_in_place(const Request& request, Index count, const Selection& selection) {
  Result<Index> kept_count(request, 0);
  if (count == 0) return 0;
  Term selection_term = detail::describe(selection);
  engines::move_untested_as_bytes<Selection>(selection_term);
  std::array<Index, 2> counts{};
  const Path path = dispatch(request, Work::scanning, count, {&selection_term}, [&](Sizes sized) {
    Term count_term = detail::describe(detail::result_sink(counts.data(), 2));
    on_device::select_in_place(request, sized(count), What, selection_term, count_term);
  });
  if (path == Path::device) return kept_count.set(counts[0]);

  on_host::Mappings mapped;
  const auto host_selection = mapped(selection);
  const on_host::Verdicts verdicts(on_host::Chunks::for_path(path, count), host_selection);
  if constexpr (What == Rejects::dropped) {
    verdicts.remove(host_selection.items);
  } else if constexpr (What == Rejects::follow_in_order) {
    verdicts.partition_stably(host_selection.items);
  } else {
    verdicts.partition(host_selection.items);
  }
  return kept_count.set(verdicts.counts().kept);
}

}  // namespace bolt::cl::detail::engines
