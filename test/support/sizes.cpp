#include "support/sizes.h"

#include <algorithm>
#include <cstdlib>
#include <set>
#include <string>
#include <utility>

#include "bolt/cl/detail/host/chunks.h"
#include "launchers/tuning.h"

namespace support {
namespace {

namespace detail = bolt::cl::detail;
using detail::Index;
using detail::Tiling;
using Edges = std::vector<Index>;

constexpr Index plenty = Index{1} << 28;

std::vector<Tiling> tilings_of(Engine engine) {
  switch (engine) {
    case Engine::map:
      return {Tiling::copy};
    case Engine::reduce:
      return {Tiling::reduce};
    case Engine::scan:
      return {Tiling::scan, Tiling::scan_by_key, Tiling::reduce_by_key};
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

Edges device_edges(const detail::Target& target, const Workload& workload) {
  Edges edges;
  for (const Tiling tiling : tilings_of(workload.engine)) {
    // An engine may stream narrower items than it holds.
    for (const std::size_t streamed : {workload.item_bytes, sizeof(int), sizeof(char)}) {
      const std::size_t held = tiling == Tiling::find ? sizeof(bool) : workload.item_bytes;
      const auto policy =
          detail::policy_for(target, tiling, {held, std::min(streamed, workload.item_bytes)});
      if (!policy) continue;
      const Index tile = policy->tile();
      const Edges more = edges_of_pieces(tile, policy->spans(plenty).size());
      edges.insert(edges.end(), more.begin(), more.end());
      edges.push_back(policy->threads);
      if (tiling != Tiling::merge) continue;
      for (const Index runs : {2, 4, 5, 8})
        edges.push_back(runs * detail::merged_part_length(*policy));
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
  return rounds;
}

}  // namespace support
