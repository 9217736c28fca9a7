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
#include "library/translated.h"

namespace {

namespace detail = bolt::cl::detail;
using library::translated;

constexpr auto kernels = std::to_array<std::string_view>({
    "copy_tiles<@Vectors, @Words, @Words>",
    "copy_chunks<@Words, @Words>",
    "reduce_tiles<@Vectors, @Words, @Plus, #Nothing, @Words>",
    "reduce_chunks<@Words, @Plus, #Nothing, @Words>",
    "scan_tiles<@Vectors, false, @Words, @Plus, #Nothing, @Words>",
    "scan_chunks<false, @Words, @Plus, #Nothing, @Words, @Words>",
    "scan_by_key<@Vectors, false, @ScanKeys, #SegmentAggregates<#Segment<uint, uchar>, @Words>>",
    "reduce_by_key<@Vectors, @Runs<ulong>, #JoinSegments<#Segment<uint, ulong>, @Plus>, #Nothing, "
    "#RunAggregates<#Segment<uint, ulong>, @Words, @Words, @Words, @Counts, #RunLimits>>",
    "select_tiles<@Vectors, #Compacting<@Selection, @Words, @Words, @Counts, #SelectionLimits>>",
    "copy_selected<@Even, @Words, @Counts, @Words, @Counts>",
    "partition_tiles<@Even, #Satisfying<long, @Words, bolt::cl::identity<uint>>, @Words>",
    "gather_holes<@Even, #Satisfying<long, @Words, bolt::cl::identity<uint>>, @Words>",
    "fill_holes<@Even, @Words, @Words, @Counts>",
    "find_tiles<@Vectors, @Tests>",
    "find_chunks<@Tests>",
    "search_sorted<@Even, @Words, uint, @Question, @Counts>",
    "search_each<uint, @Words, @Words, @Words, @Question, @Counts>",
    "count_bins<@Vectors, 256, @Counts, @Counts>",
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
    "radix_guess<#TilePolicy<256, 1, 1>, @Level, @Words>",
    "radix_downsweep_by_guess<@Even, #FloatOrder<uint>, 256, @Words>",
    "radix_refill<@Even, @Level, @Words>",
    "radix_downsweep<@Even, @Level, @Words>",
    "radix_downsweep_stably<@Odd, @Level, @Words, @Words>",
    "radix_finish<@Odd, #FloatOrder<uint>, @Words, @Words>",
    "radix_finish_by_passes<@Odd, #FloatOrder<uint>, @Words, @Words>",
    "radix_single_tile<@Odd, #FloatOrder<uint>, @Words, #Nothing>",
    "rank_sample<@Even, @Pairs, @Less>",
    "split_tiles<@Odd, @Pairs, #FloatOrder<uint>>",
    "sort_buckets<@Odd, @Pairs, @Less>",
    "enumerate_in_runs<@Even, @Pairs, @Pairs, @Less>",
    "enumerate_among_runs<@Even, @Pairs, @Less>",
    "refill_bytes<@Vectors, #IntegerOrder<uchar>, @Counts, #Array<uchar>>",
    "reduce_short_segments<@Counts, @Words, @Plus, @Words, @Words>",
    "reduce_inner_blocks<@Vectors, @Counts, @Words, @Plus, @Words>",
    "reduce_listed_segments<@Even, @Counts, @Words, @Plus, @Words, @Words, @Words>",
    "list_segments<@Counts>",
    "sort_short_segments<@Even, @Counts, @Pairs, @ByKey>",
    "sort_segments_serially<@Counts, @Pairs, @ByKey>",
    "sort_segment_parts<@Odd, @Pairs, @ByKey>",
    "least_of_blocks<@Even, @Counts, @Words, @Less, @Words>",
    "least_of_segments<@Even, @Counts, @Words, @Less, @Words, @Words>",
    "mark_segment_ends<@Counts, @Words>",
    "bound_segments<@Counts>",
    "copy_leading<@Counts, @Words, @Words>",
    "find_span_segments<@Counts>",
    "spread_tiles<@Odd, @Counts, @Words, #Nothing, @Words>",
    "spread_chunks<@Counts, @Words, #Nothing, @Words>",
    "sum_exactly<@Vectors, 32, @Words, @Counts>",
});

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

TEST(Library, EveryKernelTranslatesForSubgroupsAndThoseThatShuffleGetThem) {
  using enum detail::Subgroups::Kind;
  int shuffling = 0;
  for (const std::string_view kernel : kernels) {
    SCOPED_TRACE(kernel);
    const std::string standard = translated(kernel, detail::Strategy::subgroup, {khronos, 64});
    EXPECT_EQ(standard.find("intel"), std::string::npos);
    const std::string intels = translated(kernel, detail::Strategy::subgroup, {intel, 4});
    if (intels.find("intel_sub_group_shuffle") == std::string::npos) continue;
    ++shuffling;
    EXPECT_NE(intels.find("intel_reqd_sub_group_size(4)"), std::string::npos);
    EXPECT_TRUE(detail::may_use_lanes(kernel.substr(0, kernel.find('<'))));
  }
  EXPECT_GT(shuffling, 0);
  EXPECT_FALSE(detail::may_use_lanes("copy_tiles"));
}

// There `uint64_t` is neither `ulong` nor `size_t`.
TEST(Library, EveryKernelTranslatesForApple) {
  const detail::frontend::Host apple{.int64_is_long = false, .has_libcxx = true};
  for (const std::string_view kernel : kernels)
    EXPECT_NO_THROW(translated(kernel, detail::Strategy::gpu, {}, "uint", apple)) << kernel;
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
