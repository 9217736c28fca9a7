#include "bolt/cl/detail/engines/reduce.h"
#include "execution/pieces.h"
#include "execution/routes.h"
#include "launchers/launchers.h"

namespace bolt::cl::detail {
namespace {

/// The first kernel leaves its groups' aggregates in scratch. A lone group's is already the result.
void reduce_chunks(Call& call, Index count, const Term& in, const Term& op, const Term& init,
                   const Term& out) {
  const Spans chunks = chunks_for(call.target(), count);
  const Index groups = chunks.size();
  const Term aggregates =
      array_term(*out.type, groups == 1 ? nullptr : call.scratch(groups, out.type->size));
  const Term& first_out = groups == 1 ? out : aggregates;
  const Program& program = call.program({{"reduce_chunks", {&in, &op, &init, &first_out}},
                                         {"reduce_chunks", {&aggregates, &op, &init, &out}}});
  call.launch(program[0], {groups}, chunks, in, op, init, first_out);
  if (groups > 1) call.launch(program[1], {1}, Spans{groups, groups}, aggregates, op, init, out);
}

void reduce_in_pieces(const Request& request, Index length, Index count, Term& in, Term& op,
                      Term& init, Term& out) {
  StagedCall whole = stage(request, {{in, 0}, {init, 1}, {out, 1}});
  Term carry = scratch_term(whole.call(), *out.type, 1);
  Term aggregate = scratch_term(whole.call(), *out.type, 1);
  for_each_piece(whole, length, count, in, nothing_term(), [&](Piece& piece) {
    const bool is_last = piece.first() + piece.count() == count;
    enqueue_reduce(piece.call(), piece.count(), piece.in(), op, piece.first() == 0 ? init : carry,
                   is_last ? out : aggregate);
    std::swap(carry, aggregate);
  });
}

}  // namespace

void enqueue_reduce(Call& call, Index count, const Term& in, const Term& op, const Term& init,
                    const Term& out) {
  const auto tiled =
      TileFitter(call).fit(Tiling::reduce, {item_bytes(in), widest_array_item(in)},
                           {{"reduce_tiles", {tried_policy, &in, &op, &init, &out}}});
  if (!tiled) return reduce_chunks(call, count, in, op, init, out);
  const Grid grid = tiled->looping_over(count);
  const Index slots = grid.groups * accessors::state_words(static_cast<int>(item_bytes(in)));
  call.launch(tiled->program[0], grid, count, is_aligned(in),
              grid.groups > 1 ? call.grid_state(0, slots) : GridState(), in, op, init, out);
}

accessors::IndexBounds find_bounds(Call& call, Index count, const Term& indices, const Term& mask) {
  static constexpr accessors::JoinBounds join;
  const DeviceType& type = device_type<accessors::IndexBounds>();
  const Term result = scratch_term(call, type, 1);
  enqueue_reduce(call, count, accessor_term<accessors::UsedIndices>(&type, indices, mask),
                 describe(join), nothing_term(), result);
  return download_one<accessors::IndexBounds>(call, result.range.buffer);
}

void on_device::reduce(const Request& request, Index count, Term& in, Term& op, Term& init,
                       Term& out) {
  if (const auto length = piece_length(request, count, {&in})) {
    return reduce_in_pieces(request, *length, count, in, op, init, out);
  }
  StagedCall staged = stage(request, {{in, count}, {init, 1}, {out, 1}});
  enqueue_reduce(staged.call(), count, in, op, init, out);
  staged.finish();
}

}  // namespace bolt::cl::detail
