#include <algorithm>
#include <array>
#include <bit>
#include <numeric>
#include <span>
#include <vector>

#include "execution/routes.h"
#include "launchers/launchers.h"
#include "launchers/offsets.h"

namespace bolt::cl::detail {
namespace {

using accessors::giant_segments;
using accessors::merged_segments;
using accessors::segment_classes;

/// The whole device sorts a segment of this share of the items, or more, by itself.
constexpr Index most_giants = 64;
constexpr Index shortest_giant = Index{1} << 16;

class SegmentedSort {
 public:
  SegmentedSort(TileFitter& fitter, Index count, const Segments& segments, const KeyOrder& order,
                const Term& items, const Term& spare)
      : fitter_(fitter),
        count_(count),
        segments_(segments),
        order_(order),
        items_(items),
        spare_(spare) {}

  /// Returns false if a kernel does not fit. That is before the merges start, while `items` holds
  /// every segment in an order from which the sort can start again.
  bool run() {
    const accessors::SegmentCensus census = take_census();
    if (call_.is_rehearsal() && !even_length_) return rehearse();
    const Index parts = std::accumulate(census.parts, census.parts + segment_classes, Index{0});
    if (parts - census.later_parts < segments_.count && !sort_unlisted()) return false;
    for (int kind = 0; kind <= merged_segments; ++kind) {
      if (!sort_parts(kind, census.parts[kind])) return false;
    }
    if (!merge_parts(census.parts[merged_segments], static_cast<cl_int>(census.most_passes)))
      return false;
    sort_giants(census.parts[giant_segments]);
    return true;
  }

 private:
  /// As if there were segments of every class.
  bool rehearse() {
    if (count_ > shortest_giant) enqueue_array_sort(call_, count_, order_, items_, spare_);
    for (int kind = 0; kind <= merged_segments && has_tiles(); ++kind) {
      if (!sort_parts(kind, 1)) return false;
    }
    return sort_unlisted() && (!has_tiles() || merge_parts(1, 1));
  }

  bool has_tiles() const { return short_policy_ && merge_policy_; }

  /// The classes before the merged one have shorter tiles, so that those are mostly full.
  TilePolicy policy_of(int kind) const {
    constexpr std::array<Index, merged_segments> threads{32, 128, 256};
    const TilePolicy whole = merge_policy_.value_or(TilePolicy{});
    if (kind == merged_segments) return whole;
    return {std::min(threads.at(static_cast<std::size_t>(kind)), whole.threads), 1,
            std::min<Index>(whole.rows, 11)};
  }

  Spans windows() const {
    if (!has_tiles()) return {count_, merge_chunk_length};
    return {count_,
            short_policy_.value_or(TilePolicy{}).tile() - accessors::longest_ranked_segment};
  }

  accessors::SegmentCensus take_census() {
    const Index longest_other = std::max(count_ / most_giants, shortest_giant);
    classes_.longest_unlisted = has_tiles() ? accessors::longest_ranked_segment : longest_other;
    classes_.part_length = policy_of(merged_segments).tile();
    Index entries = 0;
    Index shortest = classes_.longest_unlisted + 1;
    for (int kind = 0; kind < segment_classes; ++kind) {
      Index& longest = classes_.longest[kind];
      longest = has_tiles() && kind < merged_segments ? policy_of(kind).tile() : longest_other;
      longest = std::max(longest, shortest - 1);
      classes_.list[kind] = entries;
      entries += std::min(segments_.count, count_ / shortest);
      if (has_tiles() && kind == merged_segments) entries += count_ / classes_.part_length;
      shortest = longest + 1;
    }
    lists_ = call_.scratch(entries + 1, sizeof(accessors::SegmentPart));

    cl_mem counters = call_.zeroed_scratch(1, sizeof(accessors::SegmentCensus));
    call_.launch(call_.program({{"list_segments", {&segments_.offsets}}})[0],
                 Grid::covering(std::max(segments_.count, windows().size() + 1),
                                plain_group_size(call_.target(), sizeof(Index))),
                 segments_.count, segments_.offsets, classes_, windows(), window_segments_,
                 counters, lists_);
    if (!even_length_) return download_one<accessors::SegmentCensus>(call_, counters);
    accessors::SegmentCensus census{};
    count_in(census, count_ / *even_length_, *even_length_);
    count_in(census, 1, count_ % *even_length_);
    return census;
  }

  /// Adds what `list_segments` counts for some segments of one length.
  void count_in(accessors::SegmentCensus& census, Index segments, Index length) const {
    if (length <= classes_.longest_unlisted) return;
    int kind = 0;
    while (kind < giant_segments && length > classes_.longest[kind]) ++kind;
    const Index parts = kind == merged_segments ? Spans{length, classes_.part_length}.size() : 1;
    census.parts[kind] += static_cast<cl_uint>(segments * parts);
    census.later_parts += static_cast<cl_uint>(segments * (parts - 1));
    const auto passes = static_cast<cl_uint>(std::bit_width(static_cast<std::size_t>(parts - 1)));
    census.most_passes = std::max(census.most_passes, passes);
  }

  template <class... Arguments>
  bool launch_tiles(const TilePolicy& policy, const KernelName& name, Index groups,
                    const Arguments&... arguments) {
    const Program* program = fitter_.program(policy, {name});
    if (program != nullptr) call_.launch((*program)[0], {groups, policy.threads}, arguments...);
    return program != nullptr;
  }

  bool sort_unlisted() {
    const Term& offsets = segments_.offsets;
    if (short_policy_ && merge_policy_) {
      return launch_tiles(*short_policy_,
                          {"sort_short_segments", {tried_policy, &offsets, &items_, &less_}},
                          windows().size(), offsets, windows(), window_segments_, items_, less_);
    }
    call_.launch(call_.program({{"sort_segments_serially", {&offsets, &items_, &less_}}})[0],
                 {windows().size()}, offsets, classes_.longest_unlisted, window_segments_, items_,
                 spare_, less_);
    return true;
  }

  bool sort_parts(int kind, Index parts) {
    return parts == 0 ||
           launch_tiles(policy_of(kind), {"sort_segment_parts", {tried_policy, &items_, &less_}},
                        parts, lists_, classes_.list[kind], items_, spare_, less_);
  }

  bool merge_parts(Index parts, cl_int passes) {
    if (passes == 0) return true;
    Merger merger(fitter_, parts * classes_.part_length, items_, items_, less_, items_,
                  "bolt::kernels::SegmentMerges");
    if (merger.part_length() != classes_.part_length) return false;
    for (; passes > 0; --passes) {
      const Term& from = passes % 2 == 0 ? items_ : spare_;
      merger.enqueue(parts, from, from, passes % 2 == 0 ? spare_ : items_, lists_,
                     classes_.list[merged_segments], parts, classes_.part_length, passes);
    }
    return true;
  }

  /// They come last, as each uses the start of the spare.
  void sort_giants(std::size_t count) {
    if (count == 0) return;
    std::vector<accessors::SegmentPart> giants(count);
    if (even_length_) {
      const Spans all{count_, *even_length_};
      for (Index s = 0; auto& giant : giants) {
        giant = {all.first(s), all.last(s), all.first(s)};
        ++s;
      }
    } else {
      call_.download(lists_, std::as_writable_bytes(std::span(giants)),
                     static_cast<std::size_t>(classes_.list[giant_segments]) * sizeof giants[0]);
    }
    for (const accessors::SegmentPart& giant : giants) {
      enqueue_array_sort(call_, giant.segment_last - giant.first, order_,
                         from_position(items_, giant.first), spare_);
    }
  }

  TileFitter& fitter_;
  Call& call_ = fitter_.call();
  Index count_;
  const Segments& segments_;
  const KeyOrder& order_;
  const Term& items_;
  const Term& spare_;
  std::optional<Index> even_length_ = even_length(segments_.offsets);
  Term less_ = device_accessor_term("ByKey", {order_.less});
  std::optional<TilePolicy> short_policy_ =
      policy_for(fitter_.target(), Tiling::short_segment_sort, sizes_of(items_));
  std::optional<TilePolicy> merge_policy_ =
      policy_for(fitter_.target(), Tiling::merge, sizes_of(items_));
  cl_mem window_segments_ = call_.scratch(windows().size() + 1, sizeof(Index));
  accessors::SegmentClasses classes_{};
  cl_mem lists_ = nullptr;
};

}  // namespace

void enqueue_segmented_sort(Call& call, Index count, const Segments& segments,
                            const KeyOrder& order, const Term& items, const Term& spare) {
  TileFitter fitter(call);
  while (!SegmentedSort(fitter, count, segments, order, items, spare).run()) {
  }
}

}  // namespace bolt::cl::detail
