#include "bolt/cl/detail/engines/spread.h"

#include <algorithm>
#include <span>
#include <utility>

#include "bolt/cl/detail/engines/search.h"
#include "launchers/launchers.h"
#include "launchers/offsets.h"

namespace bolt::cl::detail {

cl_mem enqueue_span_segments(Call& call, Spans spans, Index segments, const Term& offsets) {
  cl_mem found = call.scratch(spans.size() + 1, sizeof(Index));
  call.launch(call.program({{"find_span_segments", {&offsets}}})[0],
              Grid::covering(spans.size() + 1, plain_group_size(call.target(), sizeof(Index))),
              spans, segments, offsets, found);
  return found;
}

void on_device::spread(const Request& request, Index count, Index segments, Term& offsets,
                       Term& values, const Term& make, Term& out) {
  StagedCall staged = stage(request, {{offsets, segments + 1}, {values, segments}, {out, count}});
  Call& call = staged.call();
  // The tile is a merge's, which also has an odd number of rows in local memory.
  const std::size_t held = std::max(item_bytes(values), sizeof(Index));
  const auto tiled =
      TileFitter(call).fit(Tiling::merge, {held, held},
                           {{"spread_tiles", {tried_policy, &offsets, &values, &make, &out}}});
  if (tiled) {
    const Spans tiles{count, tiled->policy.tile()};
    cl_mem found =
        tiles.size() > 1 ? enqueue_span_segments(call, tiles, segments, offsets) : nullptr;
    call.launch(tiled->program[0], {tiles.size(), tiled->policy.threads}, count, segments, found,
                offsets, values, make, out);
  } else {
    const Spans chunks = chunks_for(call.target(), count);
    call.launch(call.program({{"spread_chunks", {&offsets, &values, &make, &out}}})[0],
                {chunks.size()}, chunks, segments, offsets, values, make, out);
  }
  staged.finish();
}

void on_device::with_offsets(const Request& request, Index segments, Term& counts,
                             const std::function<void(Index total, Term& offsets)>& use) {
  static constexpr accessors::AddCounts<Index> add;
  StagedCall staged = stage(request, {{counts, segments}});
  const Term ends = scratch_term(staged.call(), device_type<Index>(), segments);
  enqueue_scan(staged.call(), ScanKind::inclusive, segments, counts, describe(add), nothing_term(),
               ends);
  Index total = 0;
  staged.call().download(ends.range.buffer, std::as_writable_bytes(std::span(&total, 1)),
                         static_cast<std::size_t>(segments - 1) * sizeof total);
  staged.finish();
  Term offsets = accessor_term<accessors::OffsetsFromEnds>(ends.type, ends);
  use(total, offsets);
}

void on_device::with_matches(
    const Request& request, Index a_count, Term& a, Index b_count, Term& b, Term& question,
    const std::function<void(Index total, Term& offsets, Term& values)>& use) {
  static constexpr accessors::Counting<Index, Index, Index> numbers{};
  const DeviceType& wide = device_type<Index>();
  const DeviceType& position = std::in_range<cl_uint>(b_count) ? device_type<cl_uint>() : wide;
  Call lender(request);
  const Term firsts = scratch_term(lender, position, a_count);
  const Term lengths = scratch_term(lender, position, a_count);
  Term runs = accessor_term<accessors::Linked>(question.type, firsts, lengths);
  on_device::search_each(request, b_count, b, a_count, a, question, runs);

  Term counts = accessor_term<accessors::Converted>(&wide, lengths);
  Term values = accessor_term<accessors::Linked>(
      question.type, describe(numbers), accessor_term<accessors::Converted>(&wide, firsts));
  on_device::with_offsets(request, a_count, counts,
                          [&](Index total, Term& offsets) { use(total, offsets, values); });
}

}  // namespace bolt::cl::detail
