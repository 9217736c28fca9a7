#include "library/translated.h"

#include <array>
#include <regex>

#include "programs/library.h"

namespace library {
namespace {

namespace detail = bolt::cl::detail;

/// Each may use those after it.
constexpr auto abbreviations = std::to_array<std::array<const char*, 2>>({
    {"@Vectors", "#TilePolicy<256, 4, 7>"},
    {"@Odd", "#TilePolicy<256, 1, 7>"},
    {"@Even", "#TilePolicy<256, 1, 8>"},
    {"@Level", "#FloatOrder<@Item>, 256, uint"},
    {"@ByKey", "#ByKey<@Less>"},
    {"@Question", "#LowerBound<long, @Less>"},
    {"@Less", "bolt::cl::less<@Item>"},
    {"@Pairs", "#Keyed<@Words, @Words>"},
    {"@ScanKeys", "@Runs<uchar>, #JoinSegments<#Segment<@Item, uchar>, @Plus>, #Nothing"},
    {"@Runs<(\\w+)>",
     "#Combined<#Segment<@Item, $1>, #OpenSegment<#Segment<@Item, $1>>, @Words, "
     "#RunEnds<bool, @Words, bolt::cl::equal_to<@Item>, long>>"},
    {"@Plus", "#Operator<@Item, bolt::cl::plus<@Item>>"},
    {"@Selection", "#RunHeads<long, @Words, bolt::cl::equal_to<@Item>>"},
    {"@Tests", "#Converted<bool, @Words>, #HitPosition<long, long, long, long>, @Counts"},
    {"@Words", "#Array<@Item>"},
    {"@Counts", "#Array<long>"},
    {R"(\blong\b)", "cl_long"},
    {"#", "bolt::kernels::"},
});

std::string spelled_out(std::string_view kernel, const char* item) {
  std::string name = '#' + std::string(kernel);
  for (const auto& [pattern, text] : abbreviations)
    name = std::regex_replace(name, std::regex(pattern), text);
  return std::regex_replace(name, std::regex("@Item"), item);
}

}  // namespace

std::string translated(std::string_view kernel, detail::Strategy strategy,
                       detail::Subgroups subgroups, const char* item, detail::frontend::Host host) {
  detail::frontend::Unit unit = detail::library_unit({}, strategy, subgroups);
  unit.target.host = host;
  unit.entries.push_back({"tested", spelled_out(kernel, item)});
  detail::add_needed_files(unit);
  return detail::frontend::translate(unit).opencl_c;
}

}  // namespace library
