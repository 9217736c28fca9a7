#include <algorithm>

#include "execution/pieces.h"
#include "execution/shift.h"
#include "execution/staging.h"
#include "execution/terms.h"
#include "launchers/launchers.h"
#include "programs/type_facts.h"

namespace bolt::cl::detail {
namespace {

/// The vector that `view` reaches through indices, or null.
const DeviceStorage* indexed_vector(const Term& view) {
  const DeviceStorage* vector = nullptr;
  for_each_term(view, [&](const Term& term) {
    if (term.range.use.reach == Reach::indexed) vector = term.range.storage;
  });
  return vector;
}

/// Whether the call reads and writes a few items of one long vector, both through indices.
bool updates_few_of_many(Index count, const Term& in, const Term& out) {
  if (!has_form<views::Permuted>(out) || in.type == nullptr) return false;
  const DeviceStorage* vector = indexed_vector(out);
  return vector != nullptr && vector == indexed_vector(in) &&
         static_cast<std::size_t>(count) < vector->size_bytes() / (2 * in.type->size);
}

/// Holds the new items aside, which costs less than a snapshot of the vector.
void copy_through_scratch(const Request& request, Index count, Term& in, Term& out) {
  StagedCall staged(request, {{.view = in, .count = count, .is_read_first = true}, {out, count}});
  const Term items = scratch_term(staged.call(), *in.type, count);
  enqueue_copy(staged.call(), count, in, items);
  enqueue_copy(staged.call(), count, items, out);
  staged.finish();
}

}  // namespace

bool needs_work_item_for_each(const Request& request, const Term& in) {
  if (needs_of(in) == DeviceType::Needs::work_item_ids || uses_work_item_functions(request.cl_code))
    return true;
  // Generators are promised it, so they get it too where a macro or a file could hide the call.
  return has_form<views::Generated>(in) &&
         (in.parts[0].type->facts().code_may_change || !request.cl_code.empty() ||
          !request.ctl.getCompileOptions().empty());
}

void enqueue_copy(Call& call, Index count, const Term& in, const Term& out) {
  const Target& target = call.target();
  call.fitting([&] {
    const std::optional<TilePolicy> policy =
        needs_work_item_for_each(call.request(), in)
            ? TilePolicy{plain_group_size(target, item_bytes(in)), 1, 1}
            : policy_for(target, Tiling::copy,
                         {item_bytes(in), std::max(widest_array_item(in), widest_array_item(out))});
    if (!policy) {
      const Spans chunks = chunks_for(target, count);
      return call.launch(call.program({{"copy_chunks", {&in, &out}}})[0], {chunks.size()}, chunks,
                         in, out);
    }
    const Index tiles = Spans{count, policy->tile()}.size();
    // Work-item functions would count from each launch's start, and a `Keyed` view has no shift.
    if (tiles * policy->threads >= too_many_work_items && in.type != nullptr &&
        !needs_work_item_for_each(call.request(), in)) {
      return in_stretches(count, [&](const Shift& shift, Index length) {
        enqueue_copy(call, length, shift(in), shift(out));
      });
    }
    // Vector loads would load items that the mask rejects.
    const bool aligned = !has_form<views::Masked>(out) && is_aligned(in) && is_aligned(out);
    call.launch(call.program({{"copy_tiles", {policy->name(), &in, &out}}})[0],
                {tiles, policy->threads}, count, aligned, in, out);
  });
}

void on_device::copy(const Request& request, Index count, Term& in, Term& out) {
  if (const auto length = piece_length(request, count, {&in, &out})) {
    return in_pieces::copy(request, *length, count, in, out);
  }
  if (updates_few_of_many(count, in, out)) return copy_through_scratch(request, count, in, out);
  StagedCall staged(request, {{in, count}, {out, count}});
  enqueue_copy(staged.call(), count, in, out);
  staged.finish();
}

void on_device::exchange(const Request& request, Index count, Term& a, Term& b) {
  StagedCall staged(request, {{a, count}, {b, count}});
  enqueue_copy(staged.call(), count, device_view_term("Keyed", {a, b}),
               device_view_term("Keyed", {b, a}));
  staged.finish();
}

void enqueue_rearrange(Call& call, Index count, const Term& items, const Term& positions) {
  const Term moved = scratch_term(call, *items.type, count);
  enqueue_copy(call, count, view_term<views::Permuted>(items.type, items, positions), moved);
  enqueue_copy(call, count, moved, items);
}

void on_device::rearrange(const Request& request, Index count, Term& items, const Term& positions) {
  StagedCall staged(request, {{items, count}});
  enqueue_rearrange(staged.call(), count, items, positions);
  staged.finish();
}

}  // namespace bolt::cl::detail
