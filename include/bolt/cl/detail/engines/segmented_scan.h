// The engine that scans each segment. On the device it is a scan by key, with marks for keys.
#pragma once

#include <cstdint>

#include "bolt/cl/detail/engines/offsets.h"
#include "bolt/cl/detail/host/moves.h"
#include "bolt/cl/detail/shared/segments.h"

namespace bolt::cl::detail::on_device {
/// The terms are those of a scan by key. The launcher replaces the last member of `in` by one that
/// tells where the segments end.
void scan_segments(const Request& request, ScanKind kind, Index count, Term& in, Index segments,
                   Term& offsets, const Term& op, const Term& init, Term& out);
}  // namespace bolt::cl::detail::on_device

namespace bolt::cl::detail::engines {

/// `in` and `out` start at the first covered item. `init` is a constant, or else `Nothing` for an
/// inclusive scan.
template <class In, class Offsets, class Op, class Init, class Out>
void scan_segments(const Request& request, const In& in, const CheckedOffsets<Offsets>& checked,
                   const Op& op, const Init& init, const Out& out) {
  using Segment = accessors::Segment<typename In::item_type, std::uint8_t>;
  constexpr bool is_exclusive = !std::is_same_v<Init, accessors::Nothing>;
  const Index count = checked.items();
  if (count == 0) return;
  const auto offsets = engines::rebased(checked);
  const auto [start, before] = [&] {
    if constexpr (is_exclusive) {
      return std::pair(detail::make_accessor<accessors::RestartSegment, Segment>(init.value),
                       detail::constant(Segment{init.value, 0}));
    } else {
      return std::pair(accessors::OpenSegment<Segment>(), init);
    }
  }();
  const auto opened = detail::combined(start, in, detail::constant(false));
  const auto join = detail::make_accessor<accessors::JoinSegments, Segment>(op);
  Term in_term = detail::describe(opened);
  Term offset_term = detail::describe(offsets);
  const Term op_term = detail::describe(join);
  const Term init_term = detail::describe(before);
  const auto totals = detail::make_accessor<accessors::SegmentAggregates, Segment>(out);
  Term out_term = detail::describe(totals);
  const Path path = dispatch(
      request, Work::streaming_at_once, count, {&in_term, &offset_term, &op_term, &out_term},
      [&](Sizes sized) {
        on_device::scan_segments(request, is_exclusive ? ScanKind::exclusive : ScanKind::inclusive,
                                 sized(count), in_term, sized.part(checked.segments), offset_term,
                                 op_term, init_term, out_term);
      });
  if (path == Path::device) return;

  on_host::Mappings mapped;
  const auto scan = [&](Index /*segment*/, Index first, Index last, const auto& items,
                        const auto& own_out) {
    if (first == last) return;
    on_host::scan<is_exclusive>(
        on_host::Chunks::for_path(engines::path_for_segment(path, last - first), last - first),
        on_host::shifted(items, first), op, init, on_host::shifted(own_out, first));
  };
  engines::for_each_segment(path, count, checked.segments, mapped(offsets), scan, mapped(in),
                            mapped(out));
}

}  // namespace bolt::cl::detail::engines
