// `std::views` over device data.
#include <algorithm>
#include <numeric>
#include <ranges>

#include "bolt/cl/algorithm.h"
#include "support/compare.h"
#include "support/items.h"

// clang-format off
// Shows which side evaluates a view.
BOLT_FUNCTOR(OneOnDevice, struct OneOnDevice {
  int operator()(int /*item*/) const { return static_cast<int>(get_work_dim()); }
};);
// clang-format on

namespace support {
namespace {

namespace bc = bolt::cl;
namespace views = std::views;

using Entry = std::pair<int, float>;

BACKEND_SUITE(StandardViews, joined(host_paths(), own_strategy()));
BACKEND_SUITE(StandardViewsOnDevice, own_strategy());

Ints all_of(auto&& range) {
  Ints items;
  for (const int item : range) items.push_back(item);
  return items;
}

TEST_P(StandardViews, GiveTheStandardsItems) {
  const Ints items = random_ints(4099);
  Device<int> on_device = items;
  const auto check = [&](auto&& actual, auto&& expected) {
    Device<int> out(all_of(expected).size());
    bc::ranges::copy(ctl, actual, out);
    EXPECT_TRUE(out == all_of(expected));
  };
  const auto steps = views::drop(3) | views::transform(Linear{3, 1}) | views::reverse |
                     views::take(4000) | views::transform(bc::negate<int>());
  check(on_device | steps, items | steps);
  const auto endless = views::iota(-5) | views::transform(Linear{2, 7}) | views::take(999);
  check(endless, endless);
  check(on_device | views::drop(5000) | steps, Ints());

  const auto scaled = std::as_const(on_device) | views::transform(Linear{5, 2});
  EXPECT_EQ(bc::max_element(ctl, WHOLE(scaled)), std::ranges::max_element(scaled));
}

TEST_P(StandardViews, ReadAndWriteMembers) {
  Host<Entry> expected =
      mapped(random_ints(3001), [](int x) { return Entry(x, static_cast<float>(x % 9)); });
  Device<Entry> rows = expected;
  const Ints keys = all_of(expected | views::keys);
  EXPECT_EQ(bc::ranges::reduce(ctl, std::as_const(rows) | views::keys), std::reduce(WHOLE(keys)));
  EXPECT_EQ(bc::ranges::reduce(ctl, rows | views::drop(1) | views::transform(&Entry::first)),
            std::reduce(keys.begin() + 1, keys.end()));

  bc::ranges::sort_by_key(ctl, rows | views::values, rows | views::elements<0>);
  std::ranges::stable_sort(expected, {}, &Entry::second);
  bc::ranges::fill(ctl, rows | views::keys | views::reverse | views::take(7), 4);
  std::ranges::fill(expected | views::keys | views::reverse | views::take(7), 4);
  EXPECT_TRUE(rows == expected);

  Device<int> left(5, 1);
  Device<int> right(5, 2);
  const auto zip = bc::make_zip_iterator(left.begin(), right.begin());
  bc::ranges::fill(ctl, std::ranges::subrange(zip, zip + 5) | views::values, 3);
  EXPECT_TRUE(left == Ints(5, 1) && right == Ints(5, 3));
}

TEST_P(StandardViewsOnDevice, RunInTheKernel) {
  Device<int> items(100);
  EXPECT_EQ(bc::ranges::reduce(ctl, items | views::transform(OneOnDevice())), 100);
  EXPECT_EQ(bc::ranges::reduce(ctl, views::iota(0, 50) | views::transform(OneOnDevice())), 50);
}

TEST_P(StandardViewsOnDevice, AreRefusedOrKeptOnTheHostIfTheyCannotFuse) {
  Device<int> items{3, -1, 4};
  auto positive = items | views::filter(Above{0});
  const auto doubled = items | views::transform([](int x) { return 2 * x; });
  EXPECT_REFUSAL(bc::ranges::reduce(ctl, positive), "cannot become part of the kernel");
  EXPECT_REFUSAL(bc::ranges::reduce(ctl, doubled), "lambda");

  ctl.setForceRunMode(control::Automatic);
  ctl.setUseHost(control::NoUseHost);
  ctl.setDebugMode(control::debug::DebugKernelRun);
  testing::internal::CaptureStderr();
  EXPECT_EQ(bc::ranges::reduce(ctl, positive), 7);
  EXPECT_EQ(bc::ranges::reduce(ctl, doubled), 12);
  const std::string trace = testing::internal::GetCapturedStderr();
  EXPECT_NE(trace.find("cannot become part of the kernel"), std::string::npos) << trace;
  EXPECT_EQ(trace.find("opencl"), std::string::npos) << trace;
}

}  // namespace
}  // namespace support
