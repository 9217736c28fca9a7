#include "support/sizes.h"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <set>
#include <string>
#include <utility>

#include "bolt/cl/detail/host/chunks.h"
#include "kernels/group/tile_grid.h"
#include "launchers/look_back.h"

namespace support {
namespace {

namespace detail = bolt::cl::detail;
using detail::Index;
using detail::Tiling;
using Edges = std::vector<Index>;

constexpr Index plenty = Index{1} << 28;

/// The first is that of the engine's usual kernel.
std::vector<Tiling> tilings_of(Engine engine) {
  switch (engine) {
    case Engine::map:
      return {Tiling::copy};
    case Engine::reduce:
      return {Tiling::reduce};
    case Engine::scan:
      return {Tiling::scan};
    case Engine::scan_by_key:
      return {Tiling::scan_by_key};
    case Engine::reduce_by_key:
      return {Tiling::reduce_by_key, Tiling::scan};
    case Engine::radix_sort:
      return {Tiling::radix_split, Tiling::radix_split_stably, Tiling::radix_finish_keys,
              Tiling::radix_finish_pairs};
    case Engine::find:
      return {Tiling::find};
    case Engine::select:
      return {Tiling::select, Tiling::partition, Tiling::scan};
    case Engine::sets:
      return {Tiling::sets};
    case Engine::segments:
      return {Tiling::short_segment_sort, Tiling::segment_blocks};
    case Engine::merge:
      break;
  }
  return {Tiling::merge, Tiling::lone_tile_sort};
}

/// Whether its kernel cuts the range by a `TileGrid`, under a policy that depends on the count.
bool has_tile_grid(Tiling tiling) {
  return tiling == Tiling::scan || tiling == Tiling::scan_by_key ||
         tiling == Tiling::reduce_by_key || tiling == Tiling::select;
}

/// What a launcher asks a policy for. Keys are taken to be `int`s.
detail::ItemSizes sizes_in(Tiling tiling, const Workload& workload) {
  const std::size_t item = workload.item_bytes;
  if (tiling == Tiling::find) return {sizeof(bool), item};
  if (workload.engine != Engine::scan_by_key && workload.engine != Engine::reduce_by_key) {
    return {item, item};
  }
  const std::size_t marks = tiling == Tiling::reduce_by_key ? sizeof(cl_ushort) : sizeof(cl_uint);
  return {item + marks, std::max(item, sizeof(int))};
}

/// One, two and three pieces, and the size from which pieces grow instead of multiplying.
Edges edges_of_pieces(Index length, Index most_pieces) {
  return {length, 2 * length, 3 * length, most_pieces * length};
}

Edges host_edges() {
  const auto chunks = [](Index count) {
    return detail::on_host::Chunks::for_path(detail::Path::multicore, count);
  };
  return edges_of_pieces(chunks(1).length, static_cast<Index>(chunks(plenty).size()));
}

Edges edges_of_tiles(Tiling tiling, detail::TilePolicy policy) {
  // A cut of two sets may come one item early.
  const Index tile = policy.tile() - (tiling == Tiling::sets ? 1 : 0);
  Edges edges = edges_of_pieces(tile, policy.spans(plenty).size());
  edges.push_back(policy.threads);
  if (has_tile_grid(tiling) || tiling == Tiling::sets) {
    // The last tile of a block publishes the first prefix, and the next one reads it.
    edges.push_back(detail::accessors::look_back_block * tile);
  }
  if (tiling == Tiling::merge) {
    for (const Index runs : {2, 4, 5, 8})
      edges.push_back(runs * detail::merged_part_length(policy));
  }
  return edges;
}

Edges device_edges(const detail::Target& target, const Workload& workload) {
  Edges edges;
  for (const Tiling tiling : tilings_of(workload.engine)) {
    const auto [held, widest] = sizes_in(tiling, workload);
    // An engine may stream narrower items than it holds.
    for (const std::size_t streamed : {widest, sizeof(int), sizeof(char)}) {
      const detail::ItemSizes sizes{held, std::min(streamed, widest)};
      const auto policy = has_tile_grid(tiling) ? detail::policy_for_pass(target, tiling, sizes, 1)
                                                : detail::policy_for(target, tiling, sizes);
      if (policy) std::ranges::copy(edges_of_tiles(tiling, *policy), std::back_inserter(edges));
    }
  }
  if (!edges.empty()) return edges;
  if (workload.engine == Engine::merge || workload.engine == Engine::sets) {
    return edges_of_pieces(detail::merge_chunk_length, 4);
  }
  return edges_of_pieces(detail::chunks_for(target, 1).length,
                         detail::chunks_for(target, plenty).size());
}

const char* few_items() { return std::getenv("BOLT_TEST_ITEMS"); }

/// The fewest long tiles that a single-pass kernel gets, with short ones at both ends.
std::vector<Round> rounds_of_long_tiles(const detail::Target& target, const Workload& workload) {
  const Tiling tiling = tilings_of(workload.engine).front();
  const detail::ItemSizes sizes = sizes_in(tiling, workload);
  const auto policy = detail::policy_for(target, tiling, sizes);
  if (!has_tile_grid(tiling) || !policy) return {};
  const Index tile = policy->tile();
  const Index short_tile =
      tile / policy->rows * detail::accessors::short_rows(static_cast<int>(policy->rows));
  if (short_tile == tile) return {};
  Index base = 2 * tile;
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): there is a policy, as seen above
  while (detail::policy_for_pass(target, tiling, sizes, base - 1).value().tile() != tile)
    base += tile;
  const auto past_base = [&](Index items, std::ptrdiff_t offset_step) {
    return Round{static_cast<std::size_t>(base + items), offset_step};
  };
  // Step 1 starts the first range one item into a vector, and so puts a short tile in front.
  return {past_base(-1, 0), past_base(0, 0), past_base(short_tile + 1, 0),
          past_base(short_tile - 1, 1), past_base(tile + short_tile - 3, 1)};
}

}  // namespace

std::size_t affordable(std::size_t many) {
  return few_items() != nullptr ? std::min<std::size_t>(std::stoul(few_items()), many) : many;
}

std::vector<Round> rounds_for(const bolt::cl::control& ctl, const Workload& workload) {
  if (few_items() != nullptr) {
    const std::size_t count = affordable(workload.many);
    return {{count, 0}, {count / 7, 3}};
  }
  const bool on_device = ctl.getForceRunMode() == bolt::cl::control::OpenCL;
  // The tests' host paths are not optimised, and have shown all they do by this size.
  const std::size_t many =
      on_device ? workload.many : std::min<std::size_t>(workload.many, 300'007);
  std::set<Index> sizes{0, 1, 2, 3, 31, 32, 33};
  for (const Index edge :
       on_device ? device_edges(detail::target_of(ctl), workload) : host_edges()) {
    if (std::cmp_less(edge, many)) sizes.insert({edge - 1, edge, edge + 1});
  }
  std::vector<Round> rounds;
  for (std::ptrdiff_t step = 0; const Index size : sizes) {
    rounds.push_back({static_cast<std::size_t>(size), 0});
    rounds.push_back({static_cast<std::size_t>(size), 1 + step++ % 16});
  }
  for (std::ptrdiff_t step = 1; step <= 16; ++step) rounds.push_back({70, step});
  rounds.push_back({many, 0});
  rounds.push_back({many / 2, 3});
  if (on_device && many >= 100'000) {
    std::ranges::copy(rounds_of_long_tiles(detail::target_of(ctl), workload),
                      std::back_inserter(rounds));
  }
  return rounds;
}

}  // namespace support
