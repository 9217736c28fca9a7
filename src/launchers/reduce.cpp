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

void reduce_tiles(Call& call, Shape shape, Index count, const Term& in, const Term& op,
                  const Term& seed, const Term& out) {
  const Index groups = shape.spans(count).size();
  const Term totals = totals_for(call, groups, out);
  const Term& first_out = groups == 1 ? out : totals;
  const std::string name = shape.name();
  const Program& program = call.program({{"reduce_tiles", {name, &in, &op, &seed, &first_out}},
                                         {"reduce_tiles", {name, &totals, &op, &seed, &out}}});
  call.launch(program[0], {groups, shape.threads}, count, is_aligned(in), in, op, seed, first_out);
  if (groups > 1) call.launch(program[1], {1, shape.threads}, groups, true, totals, op, seed, out);
}

void reduce_chunks(Call& call, Index count, const Term& in, const Term& op, const Term& seed,
                   const Term& out) {
  const Spans chunks = chunks_for(call.target(), count);
  const Index groups = chunks.size();
  const Term totals = totals_for(call, groups, out);
  const Term& first_out = groups == 1 ? out : totals;
  const Program& program = call.program({{"reduce_chunks", {&in, &op, &seed, &first_out}},
                                         {"reduce_chunks", {&totals, &op, &seed, &out}}});
  call.launch(program[0], {groups}, chunks, in, op, seed, first_out);
  if (groups > 1) call.launch(program[1], {1}, Spans{groups, groups}, totals, op, seed, out);
}

}  // namespace

void enqueue_reduce(Call& call, Index count, const Term& in, const Term& op, const Term& seed,
                    const Term& out) {
  call.fitting([&] {
    if (const auto shape =
            shape_for(call.target(), Tiling::reduce, {item_bytes(in), widest_array_item(in)})) {
      reduce_tiles(call, *shape, count, in, op, seed, out);
    } else {
      reduce_chunks(call, count, in, op, seed, out);
    }
  });
}

void on_device::reduce(const Request& request, Index count, Term& in, Term& op, Term& seed,
                       Term& out) {
  if (const auto length = piece_length(request, count, {&in})) {
    return in_pieces::reduce(request, *length, count, in, op, seed, out);
  }
  StagedCall staged(request, {{in, count}, {seed, 1}, {out, 1}});
  enqueue_reduce(staged.call(), count, in, op, seed, out);
  staged.finish();
}

}  // namespace bolt::cl::detail
