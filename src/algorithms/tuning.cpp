#include "algorithms/tuning.h"

#include <algorithm>
#include <array>
#include <bit>
#include <utility>

namespace bolt::cl::detail {
namespace {

enum class Layout : std::uint8_t {
  /// Rows of 16-byte packets.
  striped,
  /// One packet, a power of two long.
  blocked,
  /// Single items.
  scalar,
  /// An odd number of single items.
  odd
};

struct Tuning {
  Tiling tiling;
  Layout layout;
  Index threads;
  Index least_threads;
  /// A work-item holds as many items as fit in both of these.
  Index bytes;
  Index most_items;
  Index groups_per_unit;
  /// Whether local memory holds the whole tile, or else one item for each work-item.
  bool stages_tile;
  /// Local memory besides that, for each work-item.
  Index other_local_bytes;
  Index largest_item;
  bool nvidia_only;
};

// Measured on an H100. The first row that suits the strategy and the item counts.
// clang-format off
constexpr auto tunings = std::to_array<Tuning>({
  // tiling                    layout           threads least bytes items groups staged other largest  nvidia
  {Tiling::copy,               Layout::striped, 256,    1,    16,   16,   1,     false, 0,    1 << 20, false},
  {Tiling::reduce,             Layout::striped, 512,    16,   256,  16,   32,    false, 0,    4,       true},
  {Tiling::reduce,             Layout::striped, 512,    16,   64,   16,   4,     false, 0,    8,       true},
  {Tiling::reduce,             Layout::striped, 512,    16,   256,  16,   32,    false, 0,    16,      true},
  {Tiling::reduce,             Layout::striped, 256,    16,   128,  16,   32,    false, 0,    256,     false},
  {Tiling::find,               Layout::striped, 256,    1,    64,   16,   8,     false, 0,    1,       false},
  {Tiling::select,             Layout::scalar,  128,    128,  256,  64,   1,     true,  0,    64,      true},
  {Tiling::copy_selected,      Layout::scalar,  256,    1,    32,   8,    32,    false, 0,    256,     false},
  {Tiling::partition,          Layout::scalar,  512,    32,   32,   8,    4,     true,  32,   32,      true},
  {Tiling::partition,          Layout::scalar,  256,    32,   64,   16,   6,     true,  64,   64,      false},
  {Tiling::scan_spans,         Layout::blocked, 256,    16,   32,   16,   8,     false, 0,    256,     false},
  {Tiling::scan_single_pass,   Layout::striped, 128,    128,  256,  64,   1,     false, 0,    4,       true},
  {Tiling::scan_single_pass,   Layout::striped, 256,    128,  192,  64,   1,     false, 0,    8,       true},
  {Tiling::scan_single_pass,   Layout::striped, 128,    128,  256,  64,   1,     false, 0,    64,      true},
  {Tiling::scan_runs,          Layout::striped, 128,    128,  192,  48,   1,     false, 0,    64,      true},
  {Tiling::reduce_runs,        Layout::striped, 128,    128,  160,  40,   1,     true,  80,   64,      true},
  {Tiling::radix_spans,        Layout::blocked, 256,    32,   64,   16,   8,     true,  48,   32,      false},
  {Tiling::radix_count,        Layout::striped, 512,    512,  64,   16,   4,     false, 64,   8,       true},
  {Tiling::radix_sweep_short,  Layout::scalar,  256,    256,  128,  32,   2,     false, 160,  16,      true},
  {Tiling::radix_sweep_keys,   Layout::scalar,  256,    256,  224,  56,   2,     false, 160,  16,      true},
  {Tiling::radix_sweep_pairs,  Layout::scalar,  384,    384,  216,  54,   1,     false, 96,   16,      true},
  {Tiling::lone_tile_sort,     Layout::odd,     512,    512,  72,   9,    1,     true,  8,    8,       true},
  {Tiling::merge,              Layout::odd,     256,    32,   108,  27,   1,     true,  8,    512,     true},
  {Tiling::merge,              Layout::odd,     256,    32,   60,   15,   1,     true,  8,    512,     false},
  {Tiling::sets,               Layout::odd,     256,    32,   76,   19,   1,     true,  8,    256,     true},
  {Tiling::sets,               Layout::odd,     256,    32,   60,   15,   1,     true,  8,    256,     false},
  {Tiling::segment_blocks,     Layout::striped, 256,    16,   64,   16,   1,     false, 0,    256,     false},
  {Tiling::segment_teams,      Layout::scalar,  64,     1,    32,   8,    32,    false, 0,    256,     false},
  {Tiling::short_segment_sort, Layout::scalar,  256,    64,   64,   8,    1,     true,  48,   32,      false},
  {Tiling::histogram,          Layout::striped, 256,    1,    64,   16,   6,     false, 0,    8,       false},
});
// clang-format on

constexpr Index packet_bytes = 16;
/// Of one item for each work-item. A CPU driver keeps many copies of them all on one stack.
constexpr Index most_group_bytes = 128 << 10;

Index floor_power_of_two(Index n) {
  return static_cast<Index>(std::bit_floor(static_cast<std::size_t>(std::max<Index>(n, 1))));
}

Index largest_group(const Target& target, Index item_bytes) {
  return floor_power_of_two(
      std::min(static_cast<Index>(target.limits.group_size), most_group_bytes / item_bytes));
}

Shape arrange(Layout layout, Index threads, Index items, Index streamed_bytes) {
  switch (layout) {
    case Layout::striped: {
      const Index packet = floor_power_of_two(std::min(items, packet_bytes / streamed_bytes));
      return {threads, packet, items / packet};
    }
    case Layout::blocked:
      return {threads, floor_power_of_two(items), 1};
    case Layout::odd:
      return {threads, 1, (items - 1) | 1};
    case Layout::scalar:
      break;
  }
  return {threads, 1, items};
}

Index local_bytes(const Tuning& tuning, Shape shape, Index item_bytes) {
  if (tuning.tiling == Tiling::copy) return 0;
  // A quarter as many items again covers the rows of a group scan, and padding.
  const Index items = (tuning.stages_tile ? shape.tile() : shape.threads) + shape.threads / 4 + 1;
  return items * item_bytes + shape.threads * tuning.other_local_bytes + 1024;
}

Spans cut(Index count, Index most_spans, Index granule) {
  const Index granules = Spans{count, granule}.size();
  return {count, Spans{granules, most_spans}.size() * granule};
}

}  // namespace

Spans Shape::spans(Index count) const {
  // Groups count in 32 bits.
  constexpr Index longest = Index{1} << 30;
  return cut(count, std::max(groups, count / longest + 1), tile());
}

std::string Shape::name() const {
  return "bolt::kernels::Shape<" + std::to_string(threads) + ", " + std::to_string(packet) + ", " +
         std::to_string(rows) + ">";
}

std::optional<Shape> shape_for(const Target& target, Tiling tiling, ItemSizes items) {
  const auto* row = std::ranges::find_if(tunings, [&](const Tuning& tuning) {
    return tuning.tiling == tiling && std::cmp_less_equal(items.held, tuning.largest_item) &&
           (!tuning.nvidia_only || target.strategy == Strategy::nvidia);
  });
  if (row == tunings.end() || target.strategy == Strategy::cpu) return std::nullopt;
  const Tuning& tuning = *row;
  const auto held = static_cast<Index>(items.held);
  const auto streamed = static_cast<Index>(items.streamed > 0 ? items.streamed : items.held);

  const Index per_thread =
      std::clamp<Index>(tuning.bytes / std::max(held, streamed), 1, tuning.most_items);
  const Index most_threads = largest_group(target, std::max(held, streamed));
  for (Index threads = std::min(tuning.threads, most_threads); threads >= tuning.least_threads;
       threads /= 2) {
    Shape shape = arrange(tuning.layout, threads, per_thread, streamed);
    shape.groups = static_cast<Index>(target.device->compute_units) * tuning.groups_per_unit;
    if (std::cmp_less_equal(local_bytes(tuning, shape, held), target.limits.local_memory_bytes)) {
      return shape;
    }
  }
  return std::nullopt;
}

Shape shape_or_single(const Target& target, Tiling tiling, ItemSizes items) {
  constexpr Index plenty = Index{1} << 32;
  return shape_for(target, tiling, items)
      .value_or(Shape{1, 1, 1, chunks_for(target, plenty).size()});
}

Index plain_group_size(const Target& target, std::size_t item_bytes) {
  return std::min<Index>(256, largest_group(target, static_cast<Index>(item_bytes)));
}

Spans chunks_for(const Target& target, Index count) {
  const auto units = static_cast<Index>(target.device->compute_units);
  // A core gets a few, to even out delays. A GPU needs many, and gets here only with large items.
  if (target.device->type & CL_DEVICE_TYPE_CPU) return cut(count, 4 * units, 4096);
  return cut(count, 32 * units, 128);
}

}  // namespace bolt::cl::detail
