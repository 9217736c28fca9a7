// The first k items of each segment's stable sort. Groups stream through the segments if k is
// small, and otherwise the segments are sorted.
#include <algorithm>
#include <bit>
#include <span>
#include <utility>
#include <vector>

#include "bolt/cl/detail/engines/least.h"
#include "execution/routes.h"
#include "execution/shift.h"
#include "launchers/launchers.h"
#include "launchers/offsets.h"

namespace bolt::cl::detail {
namespace {

/// The smallest group that has a work-item for each of the k items.
std::optional<TilePolicy> streaming_policy(const Target& target, const Term& keys, Index k) {
  constexpr std::size_t fewest_threads = 32;
  std::optional<TilePolicy> policy = policy_for(target, Tiling::segment_least, sizes_of(keys));
  if (!policy || k > policy->threads) return std::nullopt;
  policy->threads =
      static_cast<Index>(std::max(std::bit_ceil(static_cast<std::size_t>(k)), fewest_threads));
  return policy;
}

/// Returns false, with nothing done, if k is too large.
bool enqueue_streams(Call& call, Index count, const Term& keys, const Segments& segments, Index k,
                     const Term& out, const Term& less) {
  // A segment's first items cost k comparisons each.
  if (k > 64 && count / segments.count / k < 32) return false;
  const Term& offsets = segments.offsets;
  Term blocks = array_term(*keys.type, nullptr);
  const auto tiled = TileFitter(call).fit(
      [&](const Target& target) { return streaming_policy(target, keys, k); },
      {{"least_of_blocks", {tried_policy, &offsets, &keys, &less, &blocks}},
       {"least_of_segments", {tried_policy, &offsets, &keys, &less, &blocks, &out}}});
  if (!tiled) return false;
  const auto& [policy, program] = *tiled;
  const auto wanted = static_cast<cl_int>(k);

  // The longest stream has the items of two blocks, and k for each other one.
  const auto width = [](Index n) {
    return static_cast<cl_int>(std::bit_width(static_cast<std::size_t>(n)));
  };
  const cl_int block_bits = std::max(width(count * k) / 2 - 1, width(policy.tile()));
  if (even_length(offsets).value_or(count) >> block_bits > 0 && count >> block_bits > 0) {
    blocks = scratch_term(call, *keys.type, (count >> block_bits) * k);
    call.launch(program[0], {count >> block_bits, policy.threads}, segments.count, offsets, wanted,
                block_bits, keys, less, blocks);
  }
  // Several waves of groups even out their different loads.
  const Spans shares{segments.count,
                     std::clamp<Index>(segments.count / (8 * policy.groups), 1, policy.threads)};
  call.launch(program[1], {shares.size(), policy.threads}, shares, offsets, wanted, block_bits,
              keys, less, blocks, out);
  return true;
}

/// Goes through the segments in batches, each of which is copied and sorted. A segment that is
/// longer than a batch is searched where it lies. Each step is a call of its own, which returns its
/// scratch.
struct SortedBatches {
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
    enqueue_copy(call, taken, enqueue_least(call, count, own_keys, taken, order), to_places(out));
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

void on_device::copy_least_of_segments(const Request& request, Index count, Term& keys,
                                       Index segments, Term& offsets, Index k, Term& out,
                                       const KeyOrder& order) {
  StagedCall staged = stage(request, {{keys, count}, {offsets, segments + 1}, {out, segments * k}});
  if (!enqueue_streams(staged.call(), count, keys, {segments, offsets}, k, out, order.less)) {
    SortedBatches{request.waiting(), keys, offsets, k, out, order}.run(staged.call(), count,
                                                                       segments);
  }
  staged.finish();
}

}  // namespace bolt::cl::detail
