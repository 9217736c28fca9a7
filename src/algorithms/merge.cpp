#include "algorithms/drivers.h"
#include "algorithms/staging.h"
#include "algorithms/terms.h"

namespace bolt::cl::detail {
namespace {

const Program& merge_program(Call& call, const std::optional<Shape>& shape, const Term& a,
                             const Term& b, const Term& less, const Term& out) {
  if (!shape) {
    return call.program({{"find_splits", {&a, &b, &less}},
                         {"check_splits", {}},
                         {"merge_chunks", {&a, &b, &less, &out}}});
  }
  return call.program({{"find_splits", {&a, &b, &less}},
                       {"check_splits", {}},
                       {"merge_tiles", {shape->name(), &a, &b, &less, &out}}});
}

}  // namespace

Merger::Merger(Call& call, Index count, const Term& a, const Term& b, const Term& less,
               const Term& out)
    : call_(call),
      less_(less),
      shape_(shape_for(call.target(), Tiling::merge, {item_bytes(a), item_bytes(a)})),
      program_(merge_program(call, shape_, a, b, less, out)),
      splits_(call.scratch(1 + Spans{count, part_length()}.size(), sizeof(Index))) {}

void Merger::enqueue(const views::MergePlan& plan, const Term& a, const Term& b, const Term& out) {
  const Grid each_part = Grid::covering(plan.parts.size(), plain_group_size(call_.target()));
  call_.launch(program_[0], each_part, plan, splits_, a, b, less_);
  call_.launch(program_[1], each_part, plan, splits_);
  call_.launch(program_[2], {plan.parts.size(), shape_ ? shape_->threads : 1}, plan, splits_, a, b,
               less_, out);
}

void on_device::merge(const Request& request, Index a_count, Term& a, Index b_count, Term& b,
                      Term& less, Term& out) {
  const Index count = a_count + b_count;
  StagedCall staged(request, {{a, a_count}, {b, b_count}, {out, count}});
  Merger merger(staged.call(), count, a, b, less, out);
  merger.enqueue({.parts = {count, merger.part_length()},
                  .a_length = a_count,
                  .pair_length = count,
                  .b_origin = a_count},
                 a, b, out);
  staged.finish();
}

}  // namespace bolt::cl::detail
