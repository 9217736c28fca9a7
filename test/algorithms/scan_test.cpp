// The scans, and the algorithms over runs of keys.
#include <gtest/gtest-spi.h>

#include <cstdint>

#include "support/compare.h"
#include "support/items.h"

namespace support {
namespace {

BACKEND_SUITE(ScanEngine, every_device());
BACKEND_SUITE(Scan, every_strategy());
BACKEND_SUITE(ByKey, every_strategy());
BACKEND_SUITE(ByKeyLargeValues, every_local_memory());

constexpr auto prefix_sums = [](auto lib, auto in, auto out) {
  return lib.inclusive_scan(in.begin(), in.end(), out.begin()) - out.begin();
};

constexpr auto sums_of_runs = [](auto lib, auto keys, auto values, auto keys_out, auto out) {
  const auto ends =
      lib.reduce_by_key(keys.begin(), keys.end(), values.begin(), keys_out.begin(), out.begin());
  return std::array{ends.first - keys_out.begin(), ends.second - out.begin()};
};

TEST_P(ScanEngine, Inclusive) {
  sweep<Device>(ctl, {Engine::scan, 4, 1'000'003}, prefix_sums, random_ints, room<int>);
  sweep<Host>(ctl, {Engine::scan}, prefix_sums, random_ints, room<int>);
}

TEST_P(Scan, ExclusiveInPlace) {
  Ints digits{3, 1, 4, 1, 5};
  bolt::cl::exclusive_scan(ctl, digits.begin(), digits.end(), digits.begin());
  EXPECT_EQ(digits, (Ints{0, 3, 4, 8, 9}));

  const auto scan = [](auto lib, auto items) {
    return lib.exclusive_scan(items.begin(), items.end(), items.begin(), 100) - items.begin();
  };
  sweep(ctl, {Engine::scan, 4, 1'000'003}, scan, random_ints);
}

TEST_P(Scan, InclusiveInPlace) {
  const auto scan = [](auto lib, auto items) { return prefix_sums(lib, items, items); };
  sweep(ctl, {Engine::scan}, scan, random_ints);
}

TEST_P(Scan, KeepsOperandsInOrderAndInventsNone) {
  const SealWatch watch;
  const Host<Affine> maps{{2, 1}, {3, 0}, {1, 5}};
  Device<Affine> items(maps.begin(), maps.end());
  bolt::cl::inclusive_scan(ctl, items.begin(), items.end(), items.begin(), Compose());
  EXPECT_TRUE(holds(items, Host<Affine>{{2, 1}, {6, 3}, {6, 8}}));

  const auto scan = [](auto lib, auto in, auto out) {
    lib.inclusive_scan(in.begin(), in.end(), out.begin(), Compose());
  };
  sweep(ctl, {Engine::scan, sizeof(Affine)}, scan, random_affines, room<Affine>);
}

TEST_P(Scan, SealWatchNoticesAnInventedItem) {
  const auto scan_guards = [&] {
    const SealWatch watch;
    Host<Affine> guards = room<Affine>(2);
    bolt::cl::inclusive_scan(ctl, guards.begin(), guards.end(), guards.begin(), Compose());
  };
  EXPECT_NONFATAL_FAILURE(scan_guards(), "invented item");
}

TEST_P(Scan, ExclusivePutsInitFirst) {
  const SealWatch watch;
  const auto scan = [](auto lib, auto in, auto out) {
    lib.exclusive_scan(in.begin(), in.end(), out.begin(), Affine(7, 9), Compose());
  };
  sweep(ctl, {Engine::scan, sizeof(Affine)}, scan, random_affines, room<Affine>);
}

TEST_P(Scan, WidensToAnOutputThatHoldsEveryValue) {
  Device<std::uint8_t> ones(260, 1);
  Device<std::uint64_t> out(260);
  bolt::cl::inclusive_scan(ctl, ones.begin(), ones.end(), out.begin());
  EXPECT_TRUE(holds(out, mapped(indices(260), [](int i) { return std::uint64_t(i) + 1; })));
  const auto from_a_wide_zero = [](auto lib, auto in, auto totals) {
    lib.inclusive_scan(in.begin(), in.end(), totals.begin(), bolt::cl::plus<std::uint64_t>(),
                       std::uint64_t{0});
  };
  sweep(ctl, {Engine::scan, 8}, from_a_wide_zero, random_bits<std::uint8_t>, room<std::uint64_t>);
}

TEST_P(Scan, ItemsOfOddSize) {
  sweep(ctl, {Engine::scan, sizeof(Rgb)}, prefix_sums, random_bits<Rgb>, room<Rgb>);
}

TEST_P(ScanEngine, ReduceByKey) {
  sweep(ctl, {Engine::reduce_by_key}, sums_of_runs, keys_in_runs, random_ints, room<int>,
        room<int>);
}

TEST_P(ByKey, ReduceOneRunOrRunsOfOne) {
  const auto one_run = [](std::size_t n) { return Ints(n, 4); };
  sweep<Host>(ctl, {Engine::reduce_by_key}, sums_of_runs, one_run, random_ints, room<int>,
              room<int>);
  sweep<Host>(ctl, {Engine::reduce_by_key}, sums_of_runs, indices, random_ints, room<int>,
              room<int>);
}

TEST_P(ByKey, ReduceNeedsRoomOnlyForItsRuns) {
  const Ints keys{1, 1, 1, 2, 2, 1};
  const Ints values{1, 2, 3, 4, 5, 6};
  Device<int> keys_out(3);
  Device<int> sums(3);
  const auto ends = bolt::cl::reduce_by_key(ctl, keys.begin(), keys.end(), values.begin(),
                                            keys_out.begin(), sums.begin());
  EXPECT_TRUE(ends.first == keys_out.end() && ends.second == sums.end());
  EXPECT_TRUE(holds(keys_out, Ints{1, 2, 1}));
  EXPECT_TRUE(holds(sums, Ints{6, 9, 6}));
}

TEST_P(ByKey, ReduceOverItsInputs) {
  const auto reduce = [](auto lib, auto keys, auto values) {
    return sums_of_runs(lib, keys, values, keys, values);
  };
  sweep(ctl, {Engine::reduce_by_key}, reduce, keys_in_runs, random_ints);
}

TEST_P(ByKey, ReduceKeepsOperandsInOrderAndEmitsTheLastKey) {
  const SealWatch watch;
  const auto reduce = [](auto lib, auto keys, auto values, auto keys_out, auto out) {
    lib.reduce_by_key(keys.begin(), keys.end(), values.begin(), keys_out.begin(), out.begin(),
                      NoDescent(), Compose());
  };
  sweep(ctl, {Engine::reduce_by_key, sizeof(Affine)}, reduce, keys_in_runs, random_affines,
        room<int>, room<Affine>);
}

TEST_P(ByKey, InclusiveScanOverItsValuesAndItsKeys) {
  const auto scan = [](auto lib, auto keys, auto values) {
    lib.inclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), values.begin());
    lib.inclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), keys.begin());
  };
  sweep<Device>(ctl, {Engine::scan_by_key}, scan, keys_in_runs, random_stencil);
  sweep<Host>(ctl, {Engine::scan_by_key}, scan, keys_in_runs, random_stencil);
}

TEST_P(ByKey, ExclusiveScanRestartsEachRunAtInit) {
  const SealWatch watch;
  const auto scan = [](auto lib, auto keys, auto values) {
    lib.exclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), values.begin(),
                              Affine(7, 9), NoDescent(), Compose());
  };
  sweep(ctl, {Engine::scan_by_key, sizeof(Affine)}, scan, keys_in_runs, random_affines);
}

TEST_P(ByKeyLargeValues, Reduce) {
  sweep(ctl, {Engine::reduce_by_key, sizeof(Bytes4096), 601}, sums_of_runs, keys_in_runs,
        random_bits<Bytes4096>, room<int>, room<Bytes4096>);
}

}  // namespace
}  // namespace support
