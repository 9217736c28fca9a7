#include "execution/pieces.h"
#include "execution/staging.h"
#include "execution/terms.h"
#include "launchers/launchers.h"

namespace bolt::cl::detail {
namespace {

/// Where the first kernel leaves its groups' totals. A lone group's is already the result.
Term totals_for(Call& call, Index groups, const Term& out) {
  return array_term(*out.type, groups == 1 ? nullptr : call.scratch(groups, out.type->size));
}

void reduce_tiles(Call& call, TilePolicy policy, Index count, const Term& in, const Term& op,
                  const Term& init, const Term& out) {
  const Index groups = policy.spans(count).size();
  const Term totals = totals_for(call, groups, out);
  const Term& first_out = groups == 1 ? out : totals;
  const std::string name = policy.name();
  const Program& program = call.program({{"reduce_tiles", {name, &in, &op, &init, &first_out}},
                                         {"reduce_tiles", {name, &totals, &op, &init, &out}}});
  call.launch(program[0], {groups, policy.threads}, count, is_aligned(in), in, op, init, first_out);
  if (groups > 1) call.launch(program[1], {1, policy.threads}, groups, true, totals, op, init, out);
}

void reduce_chunks(Call& call, Index count, const Term& in, const Term& op, const Term& init,
                   const Term& out) {
  const Spans chunks = chunks_for(call.target(), count);
  const Index groups = chunks.size();
  const Term totals = totals_for(call, groups, out);
  const Term& first_out = groups == 1 ? out : totals;
  const Program& program = call.program({{"reduce_chunks", {&in, &op, &init, &first_out}},
                                         {"reduce_chunks", {&totals, &op, &init, &out}}});
  call.launch(program[0], {groups}, chunks, in, op, init, first_out);
  if (groups > 1) call.launch(program[1], {1}, Spans{groups, groups}, totals, op, init, out);
}

}  // namespace

void enqueue_reduce(Call& call, Index count, const Term& in, const Term& op, const Term& init,
                    const Term& out) {
  call.fitting([&] {
    if (const auto policy =
            policy_for(call.target(), Tiling::reduce, {item_bytes(in), widest_array_item(in)})) {
      reduce_tiles(call, *policy, count, in, op, init, out);
    } else {
      reduce_chunks(call, count, in, op, init, out);
    }
  });
}

void on_device::reduce(const Request& request, Index count, Term& in, Term& op, Term& init,
                       Term& out) {
  if (const auto length = piece_length(request, count, {&in})) {
    return in_pieces::reduce(request, *length, count, in, op, init, out);
  }
  StagedCall staged(request, {{in, count}, {init, 1}, {out, 1}});
  enqueue_reduce(staged.call(), count, in, op, init, out);
  staged.finish();
}

}  // namespace bolt::cl::detail
