// Writes the main kernels into the current folder, as a GPU from AMD or Intel would get them.
// scripts/registers compiles them.
#include <array>
#include <cstddef>
#include <fstream>
#include <sstream>
#include <string>

#include "launchers/tuning.h"
#include "library/translated.h"
#include "programs/library.h"

namespace {

using namespace bolt::cl::detail;

struct MainKernel {
  std::string name;
  std::string arguments;
  TilePolicy policy;
};

/// With the policies that the launchers choose for a long range.
auto main_kernels(const Target& target, std::size_t bytes) {
  using enum Tiling;
  const auto holding = [&](Tiling tiling, std::size_t held) {
    return policy_for(target, tiling, {held, bytes}).value();
  };
  const auto policy = [&](Tiling tiling) { return holding(tiling, bytes); };
  constexpr Index bins = 256;
  const auto by_bins = [&](Tiling tiling) {
    return TilePolicy{bins, 1, policy(tiling).tile() / bins};
  };
  const std::string order = "#IntegerOrder<@Item>";
  const std::string level = order + ", 256, uint";
  return std::to_array<MainKernel>({
      {"copy_tiles", "@Words, @Words", policy(copy)},
      {"reduce_tiles", "@Words, @Plus, #Nothing, @Words", policy(reduce)},
      {"scan_tiles", "false, @Words, @Plus, #Nothing, @Words", policy(scan)},
      {"scan_by_key", "false, @ScanKeys, #SegmentAggregates<#Segment<@Item, uchar>, @Words>",
       holding(scan_by_key, 2 * bytes)},
      {"reduce_by_key",
       "@Runs<ulong>, #JoinSegments<#Segment<@Item, ulong>, @Plus>, #Nothing, "
       "#RunAggregates<#Segment<@Item, ulong>, @Words, @Words, @Words, @Counts, #RunLimits>",
       holding(reduce_by_key, bytes + 2)},
      {"select_tiles", "#Compacting<@Selection, @Words, #Nothing, @Counts, #SelectionLimits>",
       policy(Tiling::select)},
      {"merge_tiles", "#MergePlan, @Words, @Words, @Less, @Words", policy(merge)},
      {"enumerate_in_runs", "@Words, @Words, " + order, policy(enumeration_sort)},
      {"enumerate_among_runs", "@Words, " + order, policy(enumeration_sort)},
      {"split_tiles", "@Words, " + order, policy(sample_splitting)},
      {"sort_buckets", "@Words, " + order, policy(bucket_of_keys)},
      {"sort_buckets.pairs", "@Pairs, " + order, policy(bucket_of_pairs)},
      {"radix_sample", level + ", @Words", policy(radix_sample)},
      {"radix_upsweep", level + ", @Words", by_bins(radix_split)},
      {"radix_scan", level, {bins, 1, 1}},
      {"radix_downsweep", level + ", @Words", policy(radix_split)},
      {"radix_downsweep_by_guess", order + ", 256, @Words", policy(radix_split)},
      {"radix_downsweep_stably", level + ", @Words, @Words", by_bins(radix_split_stably)},
      {"radix_finish", order + ", @Words, #Nothing", policy(radix_finish_keys)},
      {"radix_finish.pairs", order + ", @Words, @Words", policy(radix_finish_pairs)},
      {"radix_finish_by_passes", order + ", @Words, @Words", policy(radix_finish_pairs)},
  });
}

void write_kernels(const std::string& maker, Vendor vendor, std::size_t group_size,
                   Subgroups subgroups) {
  Device device;
  device.type = CL_DEVICE_TYPE_GPU;
  device.vendor = vendor;
  device.subgroups = subgroups;
  const cl::CommandQueue no_queue;
  const Target target{.device = &device,
                      .queue = no_queue,
                      .strategy = default_strategy(device),
                      .limits = {group_size, 64 << 10, false},
                      .memory = {}};
  for (const std::size_t bytes : {4U, 8U}) {
    for (const auto& [name, arguments, policy] : main_kernels(target, bytes)) {
      const std::string function = name.substr(0, name.find('.'));
      std::ostringstream file;
      file << maker << '-' << name << '-' << bytes << "B-" << policy.threads << 'x'
           << policy.vector_width * policy.rows << ".cl";
      std::ostringstream entry;
      entry << function << '<' << policy.name() << ", " << arguments << '>';
      std::ofstream(file.str()) << library::translated(
          entry.str(), target.strategy, may_use_lanes(function) ? subgroups : Subgroups(),
          bytes == 4 ? "uint" : "ulong");
    }
  }
}

}  // namespace

int main() {  // NOLINT(bugprone-exception-escape): the message of an uncaught one suffices
  write_kernels("amd", Vendor::amd, 256, {});
  write_kernels("intel", Vendor::intel, 512, {Subgroups::Kind::intel, 8});
}
