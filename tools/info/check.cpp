#include "info/check.h"

#include <algorithm>
#include <chrono>
#include <iomanip>
#include <iostream>
#include <set>

#include "launchers/look_back.h"
#include "launchers/tuned_shapes.h"
#include "runtime/query.h"
#include "runtime/target.h"

namespace bolt::cl::info {
namespace {

using namespace detail;

/// Of the chunks, of the workload's own tiles, and of every kernel family's for items of usual
/// sizes.
std::set<Index> tile_lengths(const Target& target, const Workload& workload) {
  std::set<Index> lengths{merge_chunk_length, chunks_for(target, 1).length};
  const auto add = [&](const std::optional<TilePolicy>& policy) {
    if (policy) lengths.insert(policy->tile());
  };
  for (const TableRow& row : table_rows(*target.device)) {
    add(policy_for(target, row.tiling, {4, 4}));
    add(policy_for(target, row.tiling, {8, 4}));
  }
  for (const TunedRow& row : workload.rows) {
    add(policy_for(target, row.tiling, row.items));
    add(policy_for_pass(target, row.tiling, row.items, 1));
  }
  return lengths;
}

/// Scans and selections take their long tiles only if short ones would outnumber the compute units.
Index past_short_tiles(const Target& target) {
  Index longest = 0;
  for (const Tiling tiling :
       {Tiling::scan, Tiling::scan_by_key, Tiling::reduce_by_key, Tiling::select}) {
    if (const auto policy = policy_for_pass(target, tiling, {4, 4}, 1))
      longest = std::max(longest, policy->tile());
  }
  return longest * static_cast<Index>(target.compute_units) + 1;
}

struct Shape {
  Index count;
  /// An odd one keeps kernels from their wide loads.
  Index offset;
};

std::vector<Shape> shapes_for(const Target& target, const Workload& workload) {
  std::vector<Shape> shapes{{1, 0}, {2, 1}, {33, 0}};
  for (const Index tile : tile_lengths(target, workload)) {
    shapes.insert(shapes.end(), {{tile - 1, 0}, {tile, 0}, {tile + 1, 0}, {2 * tile + 1, 1}});
  }
  for (const TunedRow& row : workload.rows) {
    if (const auto policy = policy_for(target, row.tiling, row.items)) {
      const Index edge =
          Spans{past_short_tiles(target) + 1, policy->tile()}.size() * policy->tile();
      shapes.insert(shapes.end(), {{edge - 1, 0}, {edge, 0}, {edge + 1, 0}, {edge, 1}});
    }
  }
  shapes.insert(shapes.end(), {{50'001, 0}, {100'003, 1}, {long_count_of(target, workload), 0}});
  return shapes;
}

/// Empty if there is none.
std::string first_fault(const control& ctl, const Workload& workload) {
  for (const auto [count, offset] : shapes_for(target_of(ctl), workload)) {
    try {
      Trial trial(ctl, count, offset);
      workload.run(trial);
    } catch (const std::exception& error) {
      return "with " + std::to_string(count) + " items from position " + std::to_string(offset) +
             ": " + error.what();
    }
  }
  return {};
}

}  // namespace

std::vector<const Workload*> workloads_named(std::span<const std::string> parts) {
  const auto has_part = [](const Workload& workload, const std::string& part) {
    if (std::ranges::count(workloads(), part, &Workload::name) > 0) return workload.name == part;
    return workload.name.find(part) != std::string_view::npos;
  };
  for (const std::string& part : parts) {
    if (std::ranges::any_of(workloads(), [&](const auto& each) { return has_part(each, part); }))
      continue;
    std::string message = "no call's name contains '" + part + "'; the names are:";
    for (const Workload& each : workloads()) message.append("\n  ").append(each.name);
    throw std::invalid_argument(message);
  }
  std::vector<const Workload*> named;
  for (const Workload& each : workloads()) {
    if (parts.empty() ||
        std::ranges::any_of(parts, [&](const auto& part) { return has_part(each, part); })) {
      named.push_back(&each);
    }
  }
  return named;
}

Index long_count_of(const Target& target, const Workload& workload) {
  return std::max(workload.long_count, past_short_tiles(target));
}

control announce_device() {
  control ctl;
  ctl.setForceRunMode(control::OpenCL);
  const Target target = target_of(ctl);
  cl_device_id id = target.device->handle();
  auto* const platform = device_info<cl_platform_id>(id, CL_DEVICE_PLATFORM);
  std::cout << "Bolt " BOLT_VERSION ", built with " BOLT_BUILT_WITH "\n"
            << "Device:   " << target.device->name << ", " << target.compute_units
            << " compute units, groups of up to " << target.limits.group_size << ", "
            << target.limits.local_memory_bytes << " bytes of local memory\n"
            << "Driver:   " << platform_info(platform, CL_PLATFORM_NAME) << ' '
            << device_info<std::string>(id, CL_DRIVER_VERSION) << ", "
            << device_info<std::string>(id, CL_DEVICE_VERSION) << '\n'
            << "Strategy: " << strategy_name(target.strategy);
  if (target.subgroups) std::cout << " of width " << target.subgroups.width;
  std::cout << ", with " << tuned_shapes(target).size() << " tile shapes from --tune\n\n";
  return ctl;
}

bool all_agree(const control& ctl, std::span<const Workload* const> chosen) {
  std::size_t done = 0;
  std::size_t agreeing = 0;
  for (const Workload* workload : chosen) {
    // The name comes first, in case the driver crashes or hangs.
    std::cout << '[' << std::right << std::setw(2) << ++done << '/' << chosen.size() << "] "
              << std::left << std::setw(30) << workload->name << std::flush;
    const auto start = std::chrono::steady_clock::now();
    const std::string fault = first_fault(ctl, *workload);
    const std::chrono::duration<double> taken = std::chrono::steady_clock::now() - start;
    agreeing += fault.empty();
    std::cout << (fault.empty() ? "ok" : "FAILED") << " (" << std::fixed << std::setprecision(1)
              << taken.count() << " s)" << (fault.empty() ? "" : " ") << fault << '\n';
  }
  std::cout << '\n' << agreeing << " of " << chosen.size() << " agree with the host.\n";
  if (agreeing < chosen.size()) std::cout << "Please report this, with all of the text above.\n";
  return agreeing == chosen.size();
}

bool check(std::span<const std::string> names) {
  const std::vector<const Workload*> chosen = workloads_named(names);
  return all_agree(announce_device(), chosen);
}

}  // namespace bolt::cl::info
