#include "bolt/cl/detail/engines/merge.h"
#include "launchers/launchers.h"

namespace bolt::cl::detail {
namespace {

void enqueue_merge(Call& call, Index a_count, const Term& a, Index b_count, const Term& b,
                   const Term& less, const Term& out) {
  const Index count = a_count + b_count;
  TileFitter fitter(call);
  Merger merger(fitter, count, a, b, less, out);
  const accessors::MergePlan plan{.parts = {count, merger.part_length()},
                                  .a_length = a_count,
                                  .pair_length = count,
                                  .b_origin = a_count};
  merger.enqueue(plan.size(), a, b, out, plan);
}

}  // namespace

Merger::Merger(TileFitter& fitter, Index count, const Term& a, const Term& b, const Term& less,
               const Term& out, std::string_view plan)
    : call_(fitter.call()),
      less_(less),
      tiled_(fitter.fit(Tiling::merge, sizes_of(a),
                        {{"find_splits", {plan, &a, &b, &less}},
                         {"check_splits", {plan}},
                         {"merge_tiles", {tried_policy, plan, &a, &b, &less, &out}}})),
      program_(tiled_ ? tiled_->program
                      : call_.program({{"find_splits", {plan, &a, &b, &less}},
                                       {"check_splits", {plan}},
                                       {"merge_chunks", {plan, &a, &b, &less, &out}}})),
      splits_(call_.scratch(1 + Spans{count, part_length()}.size(), sizeof(Index))) {}

void on_device::merge(const Request& request, Index a_count, Term& a, Index b_count, Term& b,
                      Term& less, Term& out) {
  StagedCall staged = stage(request, {{a, a_count}, {b, b_count}, {out, a_count + b_count}});
  enqueue_merge(staged.call(), a_count, a, b_count, b, less, out);
  staged.finish();
}

void on_device::merge_in_place(const Request& request, Index count, Index middle, Term& items,
                               Term& less) {
  StagedCall staged = stage(request, {{items, count}});
  Call& call = staged.call();
  const Term old = scratch_term(call, *items.type, count);
  enqueue_copy(call, count, items, old);
  enqueue_merge(call, middle, old, count - middle, from_position(old, middle), less, items);
  staged.finish();
}

}  // namespace bolt::cl::detail
