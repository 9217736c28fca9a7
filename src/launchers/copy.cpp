#include <algorithm>
#include <utility>

#include "bolt/cl/detail/engines/copy.h"
#include "execution/pieces.h"
#include "execution/shift.h"
#include "launchers/launchers.h"

namespace bolt::cl::detail {
namespace {

/// The vector that `accessor` reaches through indices, or null.
const DeviceStorage* indexed_vector(const Term& accessor) {
  const DeviceStorage* vector = nullptr;
  for_each_term(accessor, [&](const Term& term) {
    if (term.range.use.reach == Reach::indexed) vector = term.range.storage;
  });
  return vector;
}

/// Whether the call reads and writes a few items of one long vector, both through indices.
bool updates_few_of_many(Index count, const Term& in, const Term& out) {
  if (!has_form<accessors::Permuted>(out) || in.type == nullptr) return false;
  const DeviceStorage* vector = indexed_vector(out);
  return vector != nullptr && vector == indexed_vector(in) &&
         static_cast<std::size_t>(count) < vector->size_bytes() / (2 * in.type->size);
}

/// Holds the new items aside, which costs less than a snapshot of the vector.
void copy_through_scratch(const Request& request, Index count, Term& in, Term& out) {
  StagedCall staged =
      stage(request, {{.accessor = in, .count = count, .is_read_first = true}, {out, count}});
  const Term items = scratch_term(staged.call(), *in.type, count);
  enqueue_copy(staged.call(), count, in, items);
  enqueue_copy(staged.call(), count, items, out);
  staged.finish();
}

void copy_in_pieces(const Request& request, Index length, Index count, Term& in, Term& out) {
  StagedCall whole = stage(request, {{in, 0}, {out, 0}});
  for_each_piece(whole, length, count, in, out, [](Piece& piece) {
    enqueue_copy(piece.call(), piece.count(), piece.in(), piece.out());
  });
}

}  // namespace

void enqueue_copy(Call& call, Index count, const Term& in, const Term& out) {
  const bool is_item_by_item = needs_work_item_for_each(call.request(), in);
  const bool are_pairs = in.type == nullptr;
  const std::size_t widest_in = widest_array_item(in);
  const ItemSizes sizes{are_pairs && widest_in > 0 ? widest_in : item_bytes(in),
                        std::max(widest_in, widest_array_item(out))};
  const auto pick = [&](const Target& target) {
    return is_item_by_item
               ? TilePolicy{plain_group_size(target, sizes.held), 1, 1}
               : policy_for(target, are_pairs ? Tiling::copy_pairs : Tiling::copy, sizes);
  };
  const auto tiled = TileFitter(call).fit(pick, {{"copy_tiles", {tried_policy, &in, &out}}});
  if (!tiled) {
    const Spans chunks = chunks_for(call.target(), count);
    return call.launch(call.program({{"copy_chunks", {&in, &out}}})[0], {chunks.size()}, chunks, in,
                       out);
  }
  const TilePolicy& policy = tiled->policy;
  const Grid grid{count / policy.tile() + Spans{count % policy.tile(), policy.threads}.size(),
                  policy.threads};
  // Work-item functions would count from each launch's start, and a `Keyed` accessor has no shift.
  if (grid.groups * grid.group_size >= too_many_work_items && in.type != nullptr &&
      !is_item_by_item) {
    return in_stretches(count, [&](const Shift& shift, Index length) {
      enqueue_copy(call, length, shift(in), shift(out));
    });
  }
  // Vector loads would take items that the mask rejects.
  const bool aligned = !has_form<accessors::Masked>(out) && is_aligned(in) && is_aligned(out);
  call.launch(tiled->program[0], grid, count, aligned, in, out);
}

void on_device::copy(const Request& request, Index count, Term& in, Term& out) {
  if (const auto length = piece_length(request, count, {&in, &out})) {
    return copy_in_pieces(request, *length, count, in, out);
  }
  if (updates_few_of_many(count, in, out)) return copy_through_scratch(request, count, in, out);
  StagedCall staged = stage(request, {{in, count}, {out, count}});
  enqueue_copy(staged.call(), count, in, out);
  staged.finish();
}

void on_device::exchange(const Request& request, Index count, Term& a, Term& b) {
  StagedCall staged = stage(request, {{a, count}, {b, count}});
  enqueue_copy(staged.call(), count, device_accessor_term("Keyed", {a, b}),
               device_accessor_term("Keyed", {b, a}));
  staged.finish();
}

Term enqueue_positions(Call& call, Index count) {
  const auto counting = [&]<class Position>(Position /*unused*/) {
    static constexpr auto iota = accessors::Counting<Position, Position, Index>();
    Term positions = scratch_term(call, device_type<Position>(), count);
    enqueue_copy(call, count, describe(iota), positions);
    return positions;
  };
  return std::in_range<cl_uint>(count) ? counting(cl_uint{}) : counting(cl_ulong{});
}

void enqueue_rearrange(Call& call, Index count, const Term& items, const Term& positions,
                       cl_mem room) {
  const Term moved =
      room != nullptr ? array_term(*items.type, room) : scratch_term(call, *items.type, count);
  enqueue_copy(call, count, accessor_term<accessors::Permuted>(items.type, items, positions),
               moved);
  enqueue_copy(call, count, moved, items);
}

void on_device::rearrange(const Request& request, Index count, Term& items, const Term& positions) {
  StagedCall staged = stage(request, {{items, count}});
  enqueue_rearrange(staged.call(), count, items, positions);
  staged.finish();
}

}  // namespace bolt::cl::detail
