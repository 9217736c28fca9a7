// The properties, for `int` on the device. Those that show an engine run on each strategy.
#include "algorithms/properties/elements.h"
#include "algorithms/properties/queries.h"
#include "algorithms/properties/segments.h"
#include "algorithms/properties/selection.h"
#include "algorithms/properties/sorted.h"

namespace support {
namespace {

BACKEND_SUITE(Engines, every_strategy());
BACKEND_SUITE(Compositions, joined(host_paths(), own_strategy()));

using Ints32 = Checker<int, Device>;

TEST_P(Engines, Maps) { check_maps(Ints32{ctl, 40'009}); }
TEST_P(Engines, Finds) { check_finds(Ints32{ctl, 40'009}); }
TEST_P(Engines, Selections) { check_selections(Ints32{ctl, 140'009}); }
TEST_P(Engines, Ranking) { check_ranking(Ints32{ctl, 140'009}); }
TEST_P(Engines, Sets) { check_sets(Ints32{ctl, 40'009}); }
TEST_P(Engines, Segments) { check_segments(Ints32{ctl, 140'009}); }

TEST_P(Compositions, Maps) { check_other_maps(Ints32{ctl, 20'011}); }
TEST_P(Compositions, Queries) { check_other_queries(Ints32{ctl, 20'011}); }
TEST_P(Compositions, Selections) { check_other_selections(Ints32{ctl, 20'011}); }
TEST_P(Compositions, Sorted) { check_other_sorted(Ints32{ctl, 20'011}); }
TEST_P(Compositions, Segments) { check_other_segments(Ints32{ctl, 20'011}); }

}  // namespace
}  // namespace support
