#include "bolt/cl/detail/engines/sets.h"
#include "launchers/launchers.h"
#include "launchers/look_back.h"

namespace bolt::cl::detail {
namespace {

struct SetOperation {
  Call& call;
  const accessors::SetPlan& plan;
  const Term& a;
  const Term& b;
  const Term& less;
  const Term& out;
  const Term& found;

  std::optional<Tiled> tiled =
      TileFitter(call).fit(Tiling::sets, sizes_of(a),
                           {{"cut_sets", {&a, &b, &less}},
                            {"combine_tiles", {tried_policy, &a, &b, &less, &out, &found}}});
  /// A cut may come one item early, which makes the next part that much longer.
  Spans parts{plan.a_count + plan.b_count, tiled ? tiled->policy.tile() - 1 : merge_chunk_length};
  Grid each_part{parts.size(), tiled ? tiled->policy.threads : 1};
  cl_mem cuts = call.scratch(parts.size() + 1, sizeof(accessors::SetCut<Index>));

  void cut(const Program& program) const {
    call.launch(program[0],
                Grid::covering(parts.size() + 1, std::min<Index>(64, each_part.group_size)), plan,
                parts, a, b, less, cuts);
  }

  void by_tiles(const Program& program) const {
    cut(program);
    call.launch(program[1], each_part, plan, cuts,
                TileStates::make(call, parts.size(), sizeof(Index), false), a, b, less, out, found);
  }

  void by_chunks() const {
    static constexpr accessors::Constant<Index, Index> zero{0};
    const Term& none = nothing_term();
    const Program& program =
        call.program({{"cut_sets", {&a, &b, &less}},
                      {"combine_chunks", {"true", &a, &b, &less, &none, &none}},
                      {"combine_chunks", {"false", &a, &b, &less, &out, &found}}});
    const Term offsets = scratch_term(call, device_type<Index>(), parts.size());
    cut(program);
    call.launch(program[1], each_part, plan, cuts, offsets.range.buffer, a, b, less, none, none);
    enqueue_scan(call, ScanKind::exclusive, parts.size(), offsets, index_sum_term(), describe(zero),
                 offsets);
    call.launch(program[2], each_part, plan, cuts, offsets.range.buffer, a, b, less, out, found);
  }
};

}  // namespace

void on_device::combine_sets(const Request& request, const accessors::SetPlan& plan, Term& a,
                             Term& b, Term& less, Term& out, Term& found) {
  StagedCall staged =
      stage(request, {{a, plan.a_count}, {b, plan.b_count}, {out, plan.room}, {found, 1}});
  const SetOperation operation{staged.call(), plan, a, b, less, out, found};
  operation.tiled ? operation.by_tiles(operation.tiled->program) : operation.by_chunks();
  staged.finish();
}

}  // namespace bolt::cl::detail
