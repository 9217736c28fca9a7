// Host ranges on the device: pinned transfers, no copy on shared memory, and pieces.
#include <array>

#include "runtime/pinned_transfer.h"
#include "support/compare.h"
#include "support/items.h"

namespace support {
namespace {

constexpr std::size_t bulk_ints = bolt::cl::detail::bulk_bytes / sizeof(int);

Backend with_memory(const char* name, std::size_t bytes, bool is_the_hosts) {
  Backend backend{name, control::OpenCL};
  backend.overrides.memory = {bytes, bytes / 4, is_the_hosts};
  return backend;
}

/// Small enough for quick tests, though its pieces are too short to be pinned or wrapped.
constexpr std::size_t tiny_memory = 64 << 10;
constexpr std::size_t beyond_tiny = 20'011;

BACKEND_SUITE(TinyDevice, Backends{with_memory("own_memory", tiny_memory, false)});
BACKEND_SUITE(BulkRanges, (Backends{with_memory("own_memory", 12 << 20, false),
                                    with_memory("host_memory", 12 << 20, true)}));
BACKEND_SUITE(SharedMemory, Backends{with_memory("host_memory", 1 << 30, true)});

constexpr auto linear_map = [](auto lib, auto in, auto out) {
  lib.transform(in.begin(), in.end(), out.begin(), Linear{3, 1});
};
constexpr auto total_from_7 = [](auto lib, auto in) { return lib.reduce(in.begin(), in.end(), 7); };
constexpr auto sort_items = [](auto lib, auto items) { lib.sort(items.begin(), items.end()); };

constexpr auto scan_over_keys = [](auto lib, auto keys, auto values) {
  lib.inclusive_scan_by_key(keys.begin(), keys.end(), values.begin(), keys.begin());
};

template <template <class> class Memory = Host>
void compare_with(control& ctl, auto call, const auto&... inputs) {
  compare<Memory>(Bolt<WithControl>{{ctl}}, 3, call, inputs...);
}

TEST_P(TinyDevice, TransformsAndReducesMoreThanItHolds) {
  for (const std::size_t size : {std::size_t{16'384}, std::size_t{16'385}, beyond_tiny}) {
    compare_with(ctl, linear_map, random_ints(size), room<int>(size));
    compare_with<Deque>(ctl, linear_map, random_ints(size), room<int>(size));
    compare_with(ctl, total_from_7, random_ints(size));
  }
  EXPECT_LE(ctl.totalBufferSize(), tiny_memory);
}

TEST_P(TinyDevice, ViewsKeepTheirPositionsAcrossPieces) {
  Ints items = random_ints(beyond_tiny);
  items[17'000] = items[19'000] = -5000;
  EXPECT_EQ(bolt::cl::min_element(ctl, items.begin(), items.end()) - items.begin(), 17'000);

  const Ints steps = other_ints(beyond_tiny);
  const Device<int> on_device(steps.begin(), steps.end());
  bolt::cl::transform(ctl, on_device.rbegin(), on_device.rend(),
                      bolt::cl::make_counting_iterator(5), items.begin(), Weighted{2});
  EXPECT_TRUE(holds(
      items, mapped(indices(beyond_tiny), [&](int i) { return 2 * steps.rbegin()[i] - (5 + i); })));
}

TEST_P(TinyDevice, ScansCarryTheirTotalInOrder) {
  const auto scans = [](auto lib, auto items, auto out) {
    lib.inclusive_scan(items.begin(), items.end(), out.begin(), Compose());
    lib.exclusive_scan(items.begin(), items.end(), items.begin(), Affine(5, 3), Compose());
  };
  compare_with(ctl, scans, random_affines(beyond_tiny), room<Affine>(beyond_tiny));
  compare_with(ctl, scan_over_keys, keys_in_runs(beyond_tiny), random_ints(beyond_tiny));
  EXPECT_LE(ctl.totalBufferSize(), 2 * tiny_memory);
}

TEST_P(TinyDevice, MaskedAndIndexedOutputsKeepWhatEarlierPiecesWrote) {
  const auto scatter = [](auto lib, auto in, auto map, auto stencil, auto out) {
    lib.scatter_if(in.begin(), in.end(), map.begin(), stencil.begin(), out.begin());
  };
  // Each position trades places with a near one, so neighbouring pieces' stretches overlap.
  const std::size_t size = 20'480;
  compare_with(ctl, scatter, random_ints(size),
               mapped(indices(size), [](int i) { return i ^ 255; }), random_stencil(size),
               room<int>(size));
}

TEST_P(TinyDevice, OtherCallsAreRefusedOrStayOnTheHost) {
  const Ints unsorted = random_ints(beyond_tiny);
  Ints items = unsorted;
  EXPECT_REFUSAL(bolt::cl::sort(ctl, items.begin(), items.end()), "does not fit");
  EXPECT_REFUSAL(
      bolt::cl::transform(ctl, items.begin(), items.end() - 1, items.begin() + 1, Linear{3, 1}),
      "does not fit");
  EXPECT_EQ(items, unsorted);

  ctl.setForceRunMode(control::Automatic);
  ctl.setUseHost(control::NoUseHost);
  compare_with(ctl, sort_items, unsorted);
}

TEST_P(BulkRanges, WholeAndInPieces) {
  compare_with(ctl, sort_items, random_ints(3 * bulk_ints + 1));
  for (const std::size_t size : {bulk_ints + 1, 7 * bulk_ints + 5}) {
    compare_with(ctl, linear_map, random_ints(size), room<int>(size));
    compare_with(ctl, total_from_7, random_ints(size));
    compare_with(ctl, scan_over_keys, keys_in_runs(size), random_ints(size));
  }
}

TEST_P(BulkRanges, AnOutputMayOverlapItsInput) {
  // The longer range goes in pieces, which an output that runs ahead rules out.
  for (const auto& [size, from, to] : std::array<std::array<int, 3>, 4>{
           {{200'000, 0, 0}, {200'000, 0, 9}, {200'000, 9, 0}, {900'000, 9, 0}}}) {
    Ints items = random_ints(static_cast<std::size_t>(size) + 9);
    Ints expected = items;
    std::transform(items.begin() + from, items.begin() + from + size, expected.begin() + to,
                   Linear{3, 1});
    bolt::cl::transform(ctl, items.begin() + from, items.begin() + from + size, items.begin() + to,
                        Linear{3, 1});
    EXPECT_TRUE(holds(items, expected)) << size << " items from " << from << " to " << to;
  }
}

TEST_P(SharedMemory, TakesNoCopyOfALongRange) {
  const std::size_t size = 2 * bulk_ints;
  compare_with(ctl, linear_map, random_ints(size), room<int>(size));
  const auto in_place = [](auto lib, auto items) { linear_map(lib, items, items); };
  compare_with(ctl, in_place, random_ints(size));
  EXPECT_EQ(ctl.totalBufferSize(), 0U);
}

}  // namespace
}  // namespace support
