// Every kernel of the library translates for every target, from only the files that it includes.
// No device is needed, so this covers the code of targets that are not here.
#include "programs/library.h"

#include <gtest/gtest.h>

#include <array>
#include <filesystem>
#include <regex>
#include <set>
#include <string>
#include <string_view>

#include "bolt/cl/bolt.h"

namespace {

namespace detail = bolt::cl::detail;
namespace frontend = detail::frontend;

/// Each may use those after it.
constexpr auto abbreviations = std::to_array<std::array<const char*, 2>>({
    {"@Vectors", "#TilePolicy<256, 4, 7>"},
    {"@Odd", "#TilePolicy<256, 1, 7>"},
    {"@Even", "#TilePolicy<256, 1, 8>"},
    {"@Level", "#FloatOrder<uint>, 256, uint"},
    {"@ByKey", "#ByKey<@Less>"},
    {"@Question", "#LowerBound<long, @Less>"},
    {"@Less", "bolt::cl::less<uint>"},
    {"@Pairs", "#Keyed<@Words, @Words>"},
    {"@ScanKeys", "@Runs<uchar>, #JoinSegments<#Segment<uint, uchar>, @Plus>, #Nothing"},
    {"@Runs<(\\w+)>",
     "#Combined<#Segment<uint, $1>, #OpenSegment<#Segment<uint, $1>>, @Words, "
     "#RunEnds<bool, @Words, bolt::cl::equal_to<uint>, long>>"},
    {"@Plus", "#Operator<uint, bolt::cl::plus<uint>>"},
    {"@Selection", "#RunHeads<long, @Words, bolt::cl::equal_to<uint>>"},
    {"@Tests", "#Converted<bool, @Words>, #HitPosition<long, long, long, long>, @Counts"},
    {"@Words", "#Array<uint>"},
    {"@Counts", "#Array<long>"},
    {"#", "bolt::kernels::"},
});

constexpr auto kernels = std::to_array<std::string_view>({
    "copy_tiles<@Vectors, @Words, @Words>",
    "copy_chunks<@Words, @Words>",
    "reduce_tiles<@Vectors, @Words, @Plus, #Nothing, @Words>",
    "reduce_chunks<@Words, @Plus, #Nothing, @Words>",
    "scan_tiles<@Vectors, false, @Words, @Plus, #Nothing, @Words>",
    "scan_chunks<false, @Words, @Plus, #Nothing, @Words, @Words>",
    "scan_by_key<@Vectors, false, @ScanKeys, #SegmentTotals<#Segment<uint, uchar>, @Words>>",
    "reduce_by_key<@Vectors, @Runs<ulong>, #JoinSegments<#Segment<uint, ulong>, @Plus>, #Nothing, "
    "#RunTotals<#Segment<uint, ulong>, @Words, @Words, @Words, @Counts, #RunLimits>>",
    "select_tiles<@Vectors, #Compacting<@Selection, @Words, @Words, @Counts, #SelectionLimits>>",
    "copy_selected<@Even, @Words, @Counts, @Words>",
    "partition_tiles<@Even, #Satisfying<long, @Words, bolt::cl::identity<uint>>, @Words>",
    "gather_holes<@Even, #Satisfying<long, @Words, bolt::cl::identity<uint>>, @Words>",
    "fill_holes<@Even, @Words, @Words, @Counts>",
    "start_find<>",
    "find_tiles<@Vectors, @Tests>",
    "find_chunks<@Tests>",
    "search_sorted<@Even, @Words, uint, @Question, @Counts>",
    "search_each<@Words, @Words, @Words, @Question, @Counts>",
    "count_bins<@Vectors, 256, @Counts>",
    "find_splits<#MergePlan, @Words, @Words, @Less>",
    "check_splits<#MergePlan>",
    "merge_tiles<@Odd, #SegmentMerges, @Words, @Words, @Less, @Words>",
    "merge_chunks<#MergePlan, @Words, @Words, @Less, @Words>",
    "cut_sets<@Words, @Words, @Less>",
    "combine_tiles<@Odd, @Words, @Words, @Less, @Words, @Counts>",
    "combine_chunks<false, @Words, @Words, @Less, @Words, @Counts>",
    "sort_tiles<@Odd, @Pairs, @ByKey>",
    "sort_chunks<@Pairs, @ByKey>",
    "find_cuts<@Pairs, @ByKey>",
    "check_cuts<>",
    "multiway_merge<@Odd, @Pairs, @ByKey>",
    "count_chunks<#FloatOrder<uint>, @Words>",
    "scatter_chunks<#FloatOrder<uint>, @Pairs>",
    "radix_sample<@Even, @Level, @Words>",
    "radix_upsweep<@Even, @Level, @Words>",
    "radix_scan<#TilePolicy<256, 1, 1>, @Level>",
    "radix_refill<@Even, @Level, @Words>",
    "radix_downsweep<@Even, @Level, @Words>",
    "radix_downsweep_stably<@Odd, @Level, @Words, @Words>",
    "radix_finish<@Odd, #FloatOrder<uint>, @Words, @Words>",
    "radix_finish_by_passes<@Odd, #FloatOrder<uint>, @Words, @Words>",
    "radix_single_tile<@Odd, #FloatOrder<uint>, @Words, #Nothing>",
    "reduce_short_segments<@Counts, @Words, @Plus, @Words, @Words>",
    "reduce_inner_blocks<@Vectors, @Counts, @Words, @Plus, @Words>",
    "reduce_listed_segments<@Even, @Counts, @Words, @Plus, @Words, @Words, @Words>",
    "list_segments<@Counts>",
    "sort_short_segments<@Even, @Counts, @Pairs, @ByKey>",
    "sort_segments_serially<@Counts, @Pairs, @ByKey>",
    "sort_segment_parts<@Odd, @Pairs, @ByKey>",
});

std::string spelled_out(std::string_view kernel) {
  std::string name = '#' + std::string(kernel);
  for (const auto& [pattern, text] : abbreviations)
    name = std::regex_replace(name, std::regex(pattern), text);
  return name;
}

std::string translated(std::string_view kernel, detail::Strategy strategy) {
  frontend::Unit unit = detail::library_unit({}, strategy);
  unit.entries.push_back({"tested", spelled_out(kernel)});
  detail::add_needed_files(unit);
  return frontend::translate(unit).opencl_c;
}

TEST(Library, EveryKernelTranslatesAndOnlyNvidiaGetsAssembly) {
  bool nvidia_has_assembly = false;
  for (const std::string_view kernel : kernels) {
    SCOPED_TRACE(kernel);
    EXPECT_EQ(translated(kernel, detail::Strategy::gpu).find("asm"), std::string::npos);
    nvidia_has_assembly |=
        translated(kernel, detail::Strategy::nvidia).find("asm") != std::string::npos;
  }
  EXPECT_TRUE(nvidia_has_assembly);
}

TEST(Library, TheListHasEveryKernel) {
  std::set<std::string> listed;
  for (const std::string_view kernel : kernels) listed.emplace(kernel.substr(0, kernel.find('<')));
  std::set<std::string> defined;
  const std::regex definition(R"(\n(?:kernel void |TILE_KERNEL\(P\)\s)(\w+))");
  for (const auto& file : std::filesystem::directory_iterator(KERNELS_FOLDER)) {
    const std::string text = bolt::cl::fileToString(file.path().string());
    for (std::sregex_iterator match(text.begin(), text.end(), definition), end; match != end;
         ++match)
      defined.insert((*match)[1]);
  }
  EXPECT_EQ(listed, defined);
}

}  // namespace
