// What stays the same from run to run on a device.
#include <algorithm>
#include <functional>
#include <numeric>

#include "bolt/cl/profile.h"
#include "support/compare.h"
#include "support/items.h"

namespace support {
namespace {

BACKEND_SUITE(DeterministicScan, device_strategies());
// A large GPU has other ways for so few items.
BACKEND_SUITE(DeterministicControl, gpus_with(2));

TEST_P(DeterministicScan, FloatsRepeatBitForBitWhateverTheControlSays) {
  const auto items =
      mapped(random_ints(3'000'001), [](int x) { return 1 / (0.5F + static_cast<float>(x)); });
  const Device<float> in = items;
  const auto sums = [&] {
    Device<float> out(items.size());
    bolt::cl::inclusive_scan(ctl, WHOLE(in), out.begin());
    return Host<float>(out);
  };
  const Host<float> first = sums();
  EXPECT_NEAR(first.back(), std::accumulate(WHOLE(items), 0.0), 1.0);
  Host<float> serial(items.size());
  std::inclusive_scan(WHOLE(items), serial.begin());
  ASSERT_FALSE(holds(serial, first)) << "these items do not show how the sums are grouped";
  for (int round = 0; round < 4; ++round) {
    ctl.setDeterministic(round % 2 == 0);
    EXPECT_TRUE(holds(sums(), first));
  }
}

/// Groups may happen to be timed alike in every run, so this also looks for the one kernel whose
/// result depends on their timing.
void expect_one_order(control& ctl, const std::function<void(Device<int>&)>& rearrange) {
  const auto order = [&] {
    Device<int> items = random_ints(140'009);
    rearrange(items);
    return Ints(items);
  };
  const auto depends_on_timing = [&] {
    const bolt::cl::profile profile;
    order();
    return std::ranges::any_of(profile.activities(), [](const bolt::cl::activity& each) {
      return each.name.find("partition_tiles") != std::string::npos;
    });
  };
  ASSERT_TRUE(depends_on_timing());
  ctl.setDeterministic(true);
  EXPECT_FALSE(depends_on_timing());
  const Ints first = order();
  EXPECT_TRUE(holds(in_order(first), in_order(random_ints(first.size()))));
  for (int round = 0; round < 4; ++round) EXPECT_TRUE(holds(order(), first));
}

TEST_P(DeterministicControl, PartitionGivesOneOrder) {
  expect_one_order(ctl, [&](Device<int>& items) {
    bolt::cl::partition(ctl, WHOLE(items), Exceeds{0});
    const Ints result(items);
    EXPECT_TRUE(std::is_partitioned(WHOLE(result), Exceeds{0}));
  });
}

TEST_P(DeterministicControl, NthElementGivesOneOrder) {
  constexpr int rank = 50'000;
  expect_one_order(ctl, [&](Device<int>& items) {
    bolt::cl::nth_element(ctl, items.begin(), items.begin() + rank, items.end());
    const Ints result(items);
    EXPECT_EQ(result[rank], in_order(result)[rank]);
  });
}

}  // namespace
}  // namespace support
