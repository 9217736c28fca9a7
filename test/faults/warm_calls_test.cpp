// What a repeated call asks of the driver.
#include "bolt/cl/algorithm.h"
#include "faults/posing.h"
#include "support/guarded.h"
#include "support/items.h"

namespace fault_test {
namespace {

namespace bc = bolt::cl;
using namespace support;

class WarmCall : public testing::Test {
 protected:
  WarmCall() { ctl.setWaitMode(control::ClFinish); }

  static long driver_calls(const auto& call) {
    const long before = driver.calls;
    call();
    return driver.calls - before;
  }

  static long when_warm(const auto& call) {
    call();
    return driver_calls(call);
  }

  void negate(Device<int>& items) const {
    bc::transform(ctl, items.begin(), items.end(), items.begin(), Linear{-1, 0});
  }

  control ctl = fresh_control(bc::detail::Strategy::gpu);
};

TEST_F(WarmCall, IsALaunchAndAWait) {
  const Device<int> in(Ints(100, 1), ctl);
  Device<int> out = in;
  EXPECT_EQ(when_warm([&] { negate(out); }), 2);
  // Three of its arguments are empty objects, whose one byte is whatever the stack held.
  const auto scan = [&] { bc::inclusive_scan(ctl, in.begin(), in.end(), out.begin()); };
  EXPECT_LE(when_warm(scan), 2 + 3);
}

TEST_F(WarmCall, SetsANewBufferEvenIfItHasAnOldHandle) {
  for (int round = 1; round <= 8; ++round) {
    ctl.freeBuffers();
    Device<int> items(Ints(100, round), ctl);
    EXPECT_GT(driver_calls([&] { negate(items); }), 2);
    EXPECT_EQ(Ints(items), Ints(100, -round));
  }
}

TEST_F(WarmCall, FollowsABufferThatTheProgramReplaces) {
  Device<int> items(Ints(100, 1), ctl);
  Device<int> other(Ints(100, 2), ctl);
  negate(items);
  ::cl::Buffer& buffer = items.getBuffer();
  negate(items);
  buffer = other.getBuffer();
  negate(items);
  EXPECT_EQ(Ints(other), Ints(100, -2));
}

}  // namespace
}  // namespace fault_test
