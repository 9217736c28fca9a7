#include <algorithm>

#include "bolt/cl/detail/engines/select.h"
#include "execution/footprint.h"
#include "launchers/launchers.h"
#include "launchers/look_back.h"

namespace bolt::cl::detail {
namespace {

struct Select {
  Call& call;
  accessors::SelectionLimits limits;
  const Term& selection;
  const Term& counts;

  const Term& items = selection.parts[0];

  Term job_for(const Term& kept, const Term& rejected) const {
    return device_accessor_term("Compacting",
                                {selection, kept, rejected, counts, describe(limits)});
  }

  /// Returns false, with nothing done, if no tile fits, or if it is not safe in place.
  bool by_tiles(const Term& kept, const Term& rejected) const {
    const Term job = job_for(kept, rejected);
    const bool in_place = is_written_by(items, kept);
    const auto pick = [&](const Target& target) {
      const auto policy = policy_for_pass(
          target, Tiling::select, {item_bytes(items), widest_array_item(selection)}, limits.count);
      // Only tickets promise that the tiles which a group overwrites have been read.
      const bool is_safe = policy && (!in_place || target.has_forward_progress() ||
                                      cut_into_tiles(limits.count, *policy, selection).tiles == 1);
      return is_safe ? policy : std::nullopt;
    };
    const auto tiled = TileFitter(call).fit(pick, {{"select_tiles", {tried_policy, &job}}});
    if (!tiled) return false;
    const auto [grid, tiles] = cut_into_tiles(limits.count, tiled->policy, selection);
    call.launch(tiled->program[0], {tiles, tiled->policy.threads}, grid,
                TileStates::make(call, tiles, sizeof(Index), in_place), job);
    return true;
  }

  void into(const Term& kept, const Term& rejected) const {
    if (by_tiles(kept, rejected)) return;
    enqueue_scan(call, ScanKind::inclusive, limits.count, selection, index_sum_term(),
                 nothing_term(), job_for(kept, rejected));
  }

  /// Also passes the counts on to `result`.
  void copy_back(const Term& from, bool are_rejected, const Term& result) const {
    const auto pick = [&](const Target& target) {
      return policy_or_single(target, Tiling::copy_selected, sizes_of(items));
    };
    const Tiled tiled = TileFitter(call).fit_surely(
        pick, {{"copy_selected", {tried_policy, &from, &counts, &items, &result}}});
    call.launch(tiled.program[0], tiled.looping_over(limits.count), from, counts, are_rejected,
                items, result);
  }

  void stably_in_place(bool keeps_rejected) const {
    const Term rejected =
        keeps_rejected ? scratch_term(call, *items.type, limits.count) : nothing_term();
    if (!keeps_rejected && by_tiles(items, rejected)) return;
    // The call's result may be in the host's memory, which is no place for kernels to read.
    const Term own_counts = scratch_term(call, *counts.type, 2);
    const Select counted{call, limits, selection, own_counts};
    if (!keeps_rejected || !counted.by_tiles(items, rejected)) {
      const Term kept = scratch_term(call, *items.type, limits.count);
      counted.into(kept, rejected);
      counted.copy_back(kept, false, counts);
    }
    if (keeps_rejected) counted.copy_back(rejected, true, counts);
  }

  Index partition_groups(const TilePolicy& policy) const {
    constexpr Index least_tiles_a_group = 4;
    return std::min({policy.groups, accessors::most_partition_groups,
                     limits.count / policy.tile() / least_tiles_a_group});
  }

  /// Returns false, with nothing done, if the range is too short for it or no tile fits.
  bool partition_by_tiles() const {
    const auto pick = [&](const Target& target) {
      const auto policy = policy_for(target, Tiling::partition, sizes_of(items));
      // With fewer groups, the stable form's fewer commands count for more.
      const bool is_long =
          policy && partition_groups(*policy) >= std::max<Index>(2, policy->groups / 4);
      return is_long ? policy : std::nullopt;
    };
    Term spill = array_term(*items.type, nullptr);
    const auto tiled =
        TileFitter(call).fit(pick, {{"partition_tiles", {tried_policy, &selection, &spill}},
                                    {"gather_holes", {tried_policy, &selection, &spill}},
                                    {"fill_holes", {tried_policy, &items, &spill, &counts}}});
    if (!tiled) return false;
    const Index groups = partition_groups(tiled->policy);
    spill.range.buffer = call.scratch((groups + 1) * tiled->policy.tile(), items.type->size);
    cl_mem state = call.zeroed_scratch(1, sizeof(accessors::PartitionState));
    cl_mem holes = call.scratch(groups, sizeof(cl_uint));
    const auto launch = [&](std::size_t kernel, Index launched, const auto&... arguments) {
      call.launch(tiled->program[kernel], {launched, tiled->policy.threads}, limits.count,
                  static_cast<cl_uint>(groups), state, holes, arguments...);
    };
    launch(0, groups, selection, spill);
    launch(1, groups + 1, selection, spill);
    launch(2, groups + 1, items, spill, counts);
    return true;
  }
};

}  // namespace

void enqueue_select(Call& call, Index count, const Term& selection, const Term& kept,
                    const Term& counts) {
  Select{call, {count, {count, count}}, selection, counts}.into(kept, nothing_term());
}

void enqueue_select_in_place(Call& call, Index count, Rejects rejects, const Term& selection,
                             const Term& counts) {
  const Select select{call, {count, {count, count}}, selection, counts};
  // Where its items land depends on how the groups are timed.
  if (rejects == Rejects::follow && has_form<accessors::Satisfying>(selection) &&
      !call.request().ctl.getDeterministic() && select.partition_by_tiles()) {
    return;
  }
  select.stably_in_place(rejects != Rejects::dropped);
}

void on_device::select(const Request& request, const accessors::SelectionLimits& limits,
                       Term& selection, Term& kept, Term& rejected, Term& counts) {
  StagedCall staged = stage(request, {{selection, limits.count},
                                      {kept, limits.room.kept},
                                      {rejected, limits.room.rejected},
                                      {counts, 2}});
  Select{staged.call(), limits, selection, counts}.into(kept, rejected);
  staged.finish();
}

void on_device::select_in_place(const Request& request, Index count, Rejects rejects,
                                Term& selection, Term& counts) {
  StagedCall staged = stage(request, {{selection, count}, {counts, 2}});
  enqueue_select_in_place(staged.call(), count, rejects, selection, counts);
  staged.finish();
}

}  // namespace bolt::cl::detail
