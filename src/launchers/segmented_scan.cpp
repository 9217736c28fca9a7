#include "bolt/cl/detail/engines/segmented_scan.h"

#include <bit>
#include <cstdint>
#include <limits>

#include "launchers/launchers.h"
#include "launchers/offsets.h"

namespace bolt::cl::detail {
namespace {

auto even_ends(std::uint64_t length) {
  const int shift = std::countr_zero(length);
  const std::uint64_t odd = length >> shift;
  std::uint64_t inverse = odd;
  // Each of Newton's steps doubles the right bits, of which there are three at first.
  for (int step = 0; step < 5; ++step) inverse *= 2 - odd * inverse;
  return make_accessor<accessors::EvenEnds, bool>(
      inverse, (std::uint64_t{1} << shift) - 1,
      std::numeric_limits<std::uint64_t>::max() / length << shift);
}

Term enqueue_end_marks(Call& call, Index count, Index segments, const Term& offsets) {
  const Term words = from_position(
      array_term(device_type<cl_uint>(), call.zeroed_scratch(count / 32 + 3, sizeof(cl_uint))), 1);
  call.launch(call.program({{"mark_segment_ends", {&offsets, &words}}})[0],
              Grid::covering(segments, plain_group_size(call.target(), sizeof(Index))), segments,
              offsets, words);
  return device_accessor_term("MarkedEnds", {words});
}

}  // namespace

void on_device::scan_segments(const Request& request, ScanKind kind, Index count, Term& in,
                              Index segments, Term& offsets, const Term& op, const Term& init,
                              Term& out) {
  StagedCall staged = stage(request, {{in, count}, {offsets, segments + 1}, {out, count}});
  const std::optional<Index> length = even_length(offsets);
  const auto ends = even_ends(static_cast<std::uint64_t>(length.value_or(1)));
  Term marked = in;
  marked.parts.back() =
      length ? describe(ends) : enqueue_end_marks(staged.call(), count, segments, offsets);
  enqueue_scan(staged.call(), kind, count, marked, op, init, out);
  staged.finish();
}

}  // namespace bolt::cl::detail
