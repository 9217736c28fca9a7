#include <algorithm>
#include <bit>
#include <limits>

#include "bolt/cl/detail/engines/search.h"
#include "execution/shift.h"
#include "launchers/launchers.h"

namespace bolt::cl::detail {
namespace {

/// Each probe of a long range brings a whole line into the cache for one item. A copy of the
/// items that all searches start with stays there instead. It has one for each block of 2^result
/// items; zero means that there is no copy.
int block_shift(Index count, std::size_t item_bytes, Index value_count) {
  constexpr Index cached_bytes = Index{8} << 20;
  constexpr Index fewest_values = Index{1} << 16;
  const Index cached_items = cached_bytes / static_cast<Index>(item_bytes);
  if (value_count < fewest_values || count <= cached_items) return 0;
  const Index most_blocks = std::clamp<Index>(cached_items, 1, value_count / 4);
  return static_cast<int>(std::bit_width(static_cast<std::size_t>((count - 1) / most_blocks)));
}

}  // namespace

void on_device::search(const Request& request, Index count, Term& in, Term& value, Term& question,
                       Term& out) {
  StagedCall staged = stage(request, {{in, count}, {out, 1}});
  Call& call = staged.call();
  const auto pick = [&](const Target& target) {
    // A core has no use for more probes than a binary search makes.
    const bool is_core = target.strategy == Strategy::cpu;
    return TilePolicy{is_core ? 1 : plain_group_size(target, item_bytes(in)), 1, 1};
  };
  const auto [policy, program] = TileFitter(call).fit_surely(
      pick, {{"search_sorted", {tried_policy, &in, &value, &question, &out}}});
  call.launch(program[0], {1, policy.threads}, count, in, value, question, out);
  staged.finish();
}

void on_device::search_each(const Request& request, Index count, Term& in, Index value_count,
                            Term& values, Term& question, Term& out) {
  StagedCall staged = stage(request, {{in, count}, {values, value_count}, {out, value_count}});
  Call& call = staged.call();
  const int shift = block_shift(count, in.type->size, value_count);
  const Index blocks = shift > 0 ? count >> shift : 0;
  const Term lasts = blocks > 0 ? scratch_term(call, *in.type, blocks) : nothing_term();
  if (blocks > 0) {
    const Index length = Index{1} << shift;
    const Index first = length - 1;
    enqueue_copy(call, blocks,
                 accessor_term<accessors::Strided>(in.type, in, describe(first), describe(length)),
                 lasts);
  }
  const Index group_size = plain_group_size(call.target(), item_bytes(in));
  const char* const position = count <= std::numeric_limits<int>::max() ? "uint" : "ulong";
  // A work-item takes several values only if the device is full all the same.
  const auto resident = static_cast<Index>(call.target().compute_units) * 2048;
  const Index rows = std::clamp<Index>(value_count / resident / 2, 1, 6);
  const auto reach = static_cast<Index>(std::bit_ceil(static_cast<std::size_t>(
      std::min(2 * accessors::search_row * count / value_count + 4, count / 2))));
  const auto search = [&](Index length, const Term& wanted, const Term& answers) {
    const Index work_items =
        Spans{length, rows * accessors::search_row}.size() * accessors::search_row;
    call.launch(
        call.program({{"search_each", {position, &in, &lasts, &wanted, &question, &answers}}})[0],
        Grid::covering(work_items, group_size),
        accessors::SearchPlan{count, length, reach, static_cast<int>(rows), shift}, in, lasts,
        wanted, question, answers);
  };
  if (value_count + group_size <= too_many_work_items) {
    search(value_count, values, out);
  } else {
    in_stretches(value_count, [&](const Shift& later, Index length) {
      search(length, later(values), later(out));
    });
  }
  staged.finish();
}

}  // namespace bolt::cl::detail
