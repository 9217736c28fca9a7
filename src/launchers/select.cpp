#include <algorithm>

#include "execution/staging.h"
#include "execution/terms.h"
#include "launchers/launchers.h"
#include "launchers/look_back.h"

namespace bolt::cl::detail {
namespace {

struct Select {
  Call& call;
  views::SelectionLimits limits;
  const Term& selection;
  const Term& counts;

  const Term& items = selection.parts[0];

  std::optional<TilePolicy> tile_policy() const {
    return policy_for(call.target(), Tiling::select,
                      {item_bytes(items), widest_array_item(selection)}, limits.count);
  }

  void into(const Term& kept, const Term& rejected) const {
    const Term job =
        device_view_term("Compacting", {selection, kept, rejected, counts, describe(limits)});
    call.fitting([&] {
      const auto policy = tile_policy();
      if (!policy) {
        return enqueue_scan(call, ScanKind::inclusive, limits.count, selection, index_sum_term(),
                            nothing_term(), job);
      }
      const Program& program = call.program({{"select_tiles", {policy->name(), &job}}});
      const auto [grid, tiles] = cut_into_tiles(limits.count, *policy, selection);
      call.launch(program[0], {tiles, policy->threads}, grid,
                  TileStates::make(call, tiles, sizeof(Index), &kept == &items), job);
    });
  }

  void copy_back(const Term& from, bool are_rejected) const {
    call.fitting([&] {
      const TilePolicy policy =
          policy_or_single(call.target(), Tiling::copy_selected, sizes_of(items));
      call.launch(call.program({{"copy_selected", {policy.name(), &from, &counts, &items}}})[0],
                  {policy.spans(limits.count).size(), policy.threads}, from, counts, are_rejected,
                  items);
    });
  }

  void stably_in_place(bool keeps_rejected) const {
    // Only tickets promise that the tiles which a group overwrites have been read.
    const bool is_direct = call.target().has_forward_progress() && tile_policy();
    const Term rejected =
        keeps_rejected ? scratch_term(call, *items.type, limits.count) : nothing_term();
    if (is_direct) {
      into(items, rejected);
    } else {
      const Term kept = scratch_term(call, *items.type, limits.count);
      into(kept, rejected);
      copy_back(kept, false);
    }
    if (keeps_rejected) copy_back(rejected, true);
  }

  /// Returns false, with nothing done, if the range is too short for it.
  bool partition_by_tiles(TilePolicy policy) const {
    constexpr Index least_tiles_a_group = 4;
    const Index groups = std::min({policy.groups, views::most_partition_groups,
                                   limits.count / policy.tile() / least_tiles_a_group});
    if (groups < 2) return false;
    const Term spill = scratch_term(call, *items.type, (groups + 1) * policy.tile());
    const std::string name = policy.name();
    const Program& program = call.program({{"partition_tiles", {name, &selection, &spill}},
                                           {"gather_holes", {name, &selection, &spill}},
                                           {"fill_holes", {name, &items, &spill, &counts}}});
    cl_mem state = call.zeroed_scratch(1, sizeof(views::PartitionState));
    cl_mem holes = call.scratch(groups, sizeof(cl_uint));
    const auto launch = [&](std::size_t kernel, Index launched, const auto&... arguments) {
      call.launch(program[kernel], {launched, policy.threads}, limits.count,
                  static_cast<cl_uint>(groups), state, holes, arguments...);
    };
    launch(0, groups, selection, spill);
    launch(1, groups + 1, selection, spill);
    launch(2, groups + 1, items, spill, counts);
    return true;
  }
};

}  // namespace

void enqueue_select_in_place(Call& call, Index count, Rejects rejects, const Term& selection,
                             const Term& counts) {
  const Select select{call, {count, {count, count}}, selection, counts};
  // Where its items land depends on how the groups are timed.
  if (rejects == Rejects::follow && has_form<views::Satisfying>(selection) &&
      !call.request().ctl.getDeterministic()) {
    const auto by_tiles = [&] {
      const auto policy = policy_for(call.target(), Tiling::partition, sizes_of(select.items));
      return policy && select.partition_by_tiles(*policy);
    };
    if (call.fitting(by_tiles)) return;
  }
  select.stably_in_place(rejects != Rejects::dropped);
}

void on_device::select(const Request& request, const views::SelectionLimits& limits,
                       Term& selection, Term& kept, Term& rejected, Term& counts) {
  StagedCall staged(request, {{selection, limits.count},
                              {kept, limits.room.kept},
                              {rejected, limits.room.rejected},
                              {counts, 2}});
  Select{staged.call(), limits, selection, counts}.into(kept, rejected);
  staged.finish();
}

void on_device::select_in_place(const Request& request, Index count, Rejects rejects,
                                Term& selection, Term& counts) {
  StagedCall staged(request, {{selection, count}, {counts, 2}});
  enqueue_select_in_place(staged.call(), count, rejects, selection, counts);
  staged.finish();
}

}  // namespace bolt::cl::detail
