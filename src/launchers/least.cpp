// The first k items of a stable sort. A sorted sample gives a pivot that almost surely comes after
// them, one pass selects the positions of the keys up to it, and only those keys are sorted. Ties
// with the pivot go by position, so equal keys make no more candidates.
#include "bolt/cl/detail/engines/least.h"

#include <algorithm>
#include <cmath>
#include <span>
#include <utility>
#include <vector>

#include "bolt/cl/detail/shared/least.h"
#include "bolt/cl/detail/shared/selection.h"
#include "execution/routes.h"
#include "execution/shift.h"
#include "launchers/launchers.h"
#include "launchers/offsets.h"

namespace bolt::cl::detail {
namespace {

/// Keys in order, in scratch, with the positions that they came from.
struct Candidates {
  Term keys;
  Term positions;
};

class LeastSearch {
 public:
  LeastSearch(Call& call, Index count, const Term& keys, const KeyOrder& order)
      : call_(call), count_(count), keys_(keys), order_(order) {}

  /// They start with the first `k` keys.
  Candidates find(Index k) const {
    constexpr Index sorted_sooner = Index{1} << 14;
    if (count_ > sorted_sooner && k < count_ / 2) {
      const Index stride = std::max<Index>(count_ >> 16, 16);
      const Index length = count_ / stride;
      const accessors::Stratified<Index, Index> picks{stride};
      const Candidates sample = sorted(length, copied(length, describe(picks)));
      // A pivot that proves too early gives way to a later one.
      for (Index pivot = with_margin(k / stride); pivot < length; pivot = 4 * pivot) {
        Index room = std::min(with_margin(pivot) * stride, count_);
        auto [positions, found] = select_up_to(sample, pivot, room);
        if (found > room) positions = select_up_to(sample, pivot, room = found).first;
        if (found >= k) return sorted(found, positions);
      }
    }
    return sorted(count_, copied(count_, all_positions()));
  }

 private:
  /// More than nearly any random count with this mean.
  static Index with_margin(Index mean) {
    return mean + static_cast<Index>(4 * std::sqrt(static_cast<double>(mean))) + 4;
  }

  Term all_positions() const {
    static constexpr accessors::Counting<Index, Index, Index> numbers{};
    return accessor_term<accessors::Converted>(&position_, describe(numbers));
  }

  Term copied(Index count, const Term& positions) const {
    Term array = scratch_term(call_, position_, count);
    enqueue_copy(call_, count, positions, array);
    return array;
  }

  /// The positions must rise.
  Candidates sorted(Index count, const Term& positions) const {
    const Term keys = scratch_term(call_, *keys_.type, count);
    enqueue_copy(call_, count, accessor_term<accessors::Permuted>(keys_.type, keys_, positions),
                 keys);
    enqueue_sort(call_, count, keys, positions, order_);
    return {keys, positions};
  }

  /// The first `room` positions of the keys up to one of the sample, and how many there are in all.
  std::pair<Term, Index> select_up_to(const Candidates& sample, Index pivot, Index room) const {
    const Term flags = accessor_term<accessors::UpToPivot>(&device_type<bool>(), keys_, order_.less,
                                                           from_position(sample.keys, pivot),
                                                           from_position(sample.positions, pivot));
    const Term positions = scratch_term(call_, position_, room);
    const Term counts = scratch_term(call_, device_type<Index>(), 2);
    enqueue_select(
        call_, count_, accessor_term<accessors::Stenciled>(counts.type, all_positions(), flags),
        accessor_term<accessors::Bounded>(&position_, positions, describe(room)), counts);
    return {positions, download_one<Index>(call_, counts.range.buffer)};
  }

  Call& call_;
  Index count_;
  const Term& keys_;
  const KeyOrder& order_;
  const DeviceType& position_ =
      std::in_range<cl_uint>(count_) ? device_type<cl_uint>() : device_type<Index>();
};

/// Goes through the segments in batches, each of which is copied and sorted. A segment that is
/// longer than a batch is searched where it lies. Each step is a call of its own, which returns its
/// scratch.
struct SegmentedLeast {
  /// Where a segment starts.
  struct Cut {
    Index segment;
    Index item;
  };

  const Request& request;
  const Term& keys;
  const Term& offsets;
  Index k;
  const Term& out;
  const KeyOrder& order;

  void run(Call& call, Index count, Index segments) const {
    const Spans batches{count, std::max<Index>(count / 16, Index{1} << 16)};
    Cut done{0, 0};
    if (batches.size() > 1) {
      for (const auto& [start, end] : segments_across(call, batches, segments)) {
        if (start.segment < done.segment) continue;
        sort_batch(done, start);
        done = start;
        if (end.item - start.item <= batches.length) continue;
        search_segment(start, end);
        done = end;
      }
    }
    call.wait();
    sort_batch(done, {segments, count});
  }

  /// The segments in which the batches start.
  std::vector<std::pair<Cut, Cut>> segments_across(Call& call, Spans batches,
                                                   Index segments) const {
    const Index count = batches.size();
    cl_mem found = enqueue_span_segments(call, batches, segments, offsets);
    cl_mem found_bounds = call.scratch(2 * count, sizeof(Index));
    call.launch(call.program({{"bound_segments", {&offsets}}})[0], {2 * count}, count, found,
                offsets, found_bounds);
    std::vector<Index> numbers(static_cast<std::size_t>(count));
    std::vector<Window> bounds(numbers.size());
    call.download(found, std::as_writable_bytes(std::span(numbers)));
    call.download(found_bounds, std::as_writable_bytes(std::span(bounds)));
    std::vector<std::pair<Cut, Cut>> cuts;
    cuts.reserve(numbers.size());
    for (std::size_t i = 0; i < numbers.size(); ++i)
      cuts.emplace_back(Cut{numbers[i], bounds[i].first}, Cut{numbers[i] + 1, bounds[i].last});
    return cuts;
  }

  void search_segment(Cut start, Cut end) const {
    Call call(request);
    const Index count = end.item - start.item;
    const Index taken = std::min(k, count);
    const Shift to_segment(start.item);
    const Shift to_places(start.segment * k);
    const Term own_keys = to_segment(keys);
    enqueue_copy(call, taken, LeastSearch(call, count, own_keys, order).find(taken).keys,
                 to_places(out));
    call.wait();
  }

  void sort_batch(Cut start, Cut end) const {
    const Index count = end.item - start.item;
    if (count == 0) return;
    Call call(request);
    const Index segments = end.segment - start.segment;
    const Shift to_items(start.item);
    const Shift to_segments(start.segment);
    const Shift to_places(start.segment * k);
    const Term own_offsets =
        accessor_term<accessors::Rebased>(offsets.type, to_segments(offsets), describe(start.item));
    const Term copy = scratch_term(call, *keys.type, count);
    enqueue_copy(call, count, to_items(keys), copy);
    enqueue_sort_segments(call, count, copy, nothing_term(), {segments, own_offsets}, order);

    const Index taken = std::min(k, count);
    const Term places = to_places(out);
    call.launch(call.program({{"copy_leading", {&own_offsets, &copy, &places}}})[0],
                Grid::covering(segments * taken, plain_group_size(call.target(), item_bytes(copy))),
                segments, own_offsets, copy, taken, k, places);
    call.wait();
  }
};

}  // namespace

void on_device::copy_least(const Request& request, Index count, Term& keys, Term& values, Index k,
                           Term& keys_out, Term& values_out, const KeyOrder& order) {
  StagedCall staged =
      stage(request, {{keys, count}, {values, count}, {keys_out, k}, {values_out, k}});
  Call& call = staged.call();
  const Candidates least = LeastSearch(call, count, keys, order).find(k);
  enqueue_copy(call, k, least.keys, keys_out);
  enqueue_copy(call, k, accessor_term<accessors::Permuted>(values.type, values, least.positions),
               values_out);
  staged.finish();
}

void on_device::copy_least_of_segments(const Request& request, Index count, Term& keys,
                                       Index segments, Term& offsets, Index k, Term& out,
                                       const KeyOrder& order) {
  StagedCall staged = stage(request, {{keys, count}, {offsets, segments + 1}, {out, segments * k}});
  SegmentedLeast{request, keys, offsets, k, out, order}.run(staged.call(), count, segments);
  staged.finish();
}

}  // namespace bolt::cl::detail
