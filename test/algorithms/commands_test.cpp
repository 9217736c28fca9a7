// A call of everyday size costs what its commands cost, so they are counted.
#include <algorithm>
#include <functional>
#include <numeric>
#include <string>
#include <vector>

#include "bolt/cl/profile.h"
#include "support/compare.h"
#include "support/items.h"

namespace support {
namespace {

BACKEND_SUITE(Commands, gpu_strategies());

/// What a warm `call` launches and fills.
std::vector<std::string> commands_of(const std::function<void()>& call) {
  call();
  const bolt::cl::profile profile;
  call();
  std::vector<std::string> names;
  for (const bolt::cl::activity& each : profile.activities()) {
    if (each.kind == bolt::cl::activity_kind::kernel || each.name == "clearing scratch")
      names.push_back(each.name);
  }
  return names;
}

TEST_P(Commands, OneLaunchNeedsNoFill) {
  const Device<int> items = random_ints(50'003);
  Device<int> out(items.size());
  const auto launches = [](const std::function<void()>& call) { return commands_of(call).size(); };
  EXPECT_EQ(launches([&] { bolt::cl::reduce(ctl, WHOLE(items)); }), 1U);
  EXPECT_EQ(launches([&] { bolt::cl::find_if(ctl, WHOLE(items), Above{0}); }), 1U);
  EXPECT_EQ(launches([&] { bolt::cl::inclusive_scan(ctl, WHOLE(items), out.begin()); }), 1U);
  EXPECT_EQ(launches([&] { bolt::cl::copy_if(ctl, WHOLE(items), out.begin(), Above{0}); }), 1U);
  EXPECT_EQ(
      launches([&] { bolt::cl::histogram(ctl, WHOLE(items), out.begin(), out.begin() + 99); }), 1U);
}

TEST_P(Commands, NoKernelSeesWhatAnEarlierOneLeft) {
  const Ints numbers = random_ints(12'000);
  const Device<int> items = numbers;
  Device<int> sums(items.size());
  // More than go by before an epoch comes again. Long and short ranges leave each other's slots.
  for (std::ptrdiff_t round = 0; round < 600 && !HasFailure(); ++round) {
    const std::ptrdiff_t first = round % 85 == 0 ? round : 6000 + round;
    const int sum = std::reduce(numbers.begin() + first, numbers.end());
    EXPECT_EQ(bolt::cl::reduce(ctl, items.begin() + first, items.end()), sum);
    const auto end =
        bolt::cl::inclusive_scan(ctl, items.begin() + first, items.end(), sums.begin());
    EXPECT_EQ(*(end - 1), sum);
    const Above above{static_cast<int>(round) * 3};
    EXPECT_EQ(bolt::cl::find_if(ctl, items.begin() + first, items.end(), above) - items.begin(),
              std::find_if(numbers.begin() + first, numbers.end(), above) - numbers.begin());
  }
}

TEST_P(Commands, SearchesThatStartNearTheLastAnswerFindAnyValues) {
  Backend small = GetParam();
  small.overrides.compute_units = 1;
  small.apply_to(ctl);
  const Ints haystack = in_order(random_bits<int>(90'001));
  const Ints shuffled = random_bits<int>(30'011);
  const Ints with_leaps = mapped(in_order(shuffled), [](int x) { return x & ~0x3F00000; });
  const Device<int> searched = haystack;
  for (const Ints& needles : {shuffled, in_order(shuffled), in_order(with_leaps), with_leaps}) {
    const Device<int> sought = needles;
    Device<int> found(needles.size());
    bolt::cl::lower_bound(ctl, WHOLE(searched), WHOLE(sought), found.begin());
    EXPECT_TRUE(holds(found, mapped(needles, [&](int needle) {
                        return static_cast<int>(std::ranges::lower_bound(haystack, needle) -
                                                haystack.begin());
                      })));
  }
}

}  // namespace
}  // namespace support
