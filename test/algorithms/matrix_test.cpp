// Every engine, on every kind of iterator.
//
// A device program for each pair of kinds would take minutes to build. So all the kinds are zipped
// into one input and one output. wide/matrix_test.cpp gives each kind to the engines by itself,
// under every strategy.
#include "algorithms/matrix/engines.h"

namespace support::kinds {
namespace {

/// The `cpu` strategy's kernels only load and store item by item, as the host paths do.
Backends all_but_the_cpu_strategy() {
  Backends backends = every_strategy();
  std::erase_if(backends, [](const Backend& each) { return each.name == "opencl_cpu"; });
  return backends;
}

BACKEND_SUITE(Matrix, all_but_the_cpu_strategy());

// The host's kinds differ in how they are staged, and all reach the kernels as arrays.
using EveryInput =
    Summed<InDeque, Viewed, Reversed<OnDevice>, Permuted<OnHost>, Counting, Constant>;
using EveryOutput = Repeated<InDeque, Strided<OnDevice>, Permuted<OnDevice>, Transforming>;

TEST_P(Matrix, FromEveryInputToEveryOutput) { check_passes<EveryInput, EveryOutput>(ctl); }

TEST_P(Matrix, InPlace) { check_in_place<Zipped<Reversed<OnDevice>, Permuted<OnDevice>>>(ctl); }

TEST_P(Matrix, ScansByKeyOfTuplesIntoAZipThatDiscards) {
  const Ints keys = keys_in_runs(9001);
  const Ints values = random_ints(keys.size());
  const auto rows = bc::make_zip_iterator(values.begin(), keys.begin());
  using Row = std::tuple<int, int>;
  Device<int> greatest(keys.size());
  bc::inclusive_scan_by_key(ctl, WHOLE(keys), rows,
                            bc::make_zip_iterator(greatest.begin(), bc::discard_iterator()),
                            bc::equal_to<int>(), bc::maximum<Row>());
  Ints expected(keys.size());
  Standard::inclusive_scan_by_key(WHOLE(keys), values.begin(), expected.begin(), std::equal_to(),
                                  bc::maximum<int>());
  EXPECT_TRUE(holds(greatest, expected));
}

}  // namespace
}  // namespace support::kinds
