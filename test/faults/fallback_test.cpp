// `Automatic` never throws because of a device that it chose only for speed.
#include <algorithm>
#include <numeric>

#include "bolt/cl/algorithm.h"
#include "bolt/cl/profile.h"
#include "faults/failing_driver.h"
#include "support/backends.h"
#include "support/guarded.h"

namespace fault_test {
namespace {

namespace bc = bolt::cl;
using namespace support;

class GpuWithoutDouble : public testing::Test {
 protected:
  GpuWithoutDouble() { ctl.setForceRunMode(control::Automatic); }
  ~GpuWithoutDouble() override {
    driver.poses_as_gpu = driver.lacks_double = false;
    driver.compute_units = 0;
  }

  /// The paths and builds of `call`.
  static std::vector<std::string> steps_of(const std::function<void()>& call) {
    const bc::profile profile;
    call();
    std::vector<std::string> steps;
    for (const bc::activity& each : profile.activities()) {
      if (each.kind == bc::activity_kind::path) steps.push_back(each.reason);
      if (each.kind == bc::activity_kind::build) steps.emplace_back("build");
    }
    return steps;
  }

  control ctl{posing_queue()};

 private:
  static cl::CommandQueue posing_queue() {
    driver.poses_as_gpu = driver.lacks_double = true;
    // Enough to win a sort against any host.
    driver.compute_units = 4096;
    return control::getDefaultCommandQueue();
  }
};

using Steps = std::vector<std::string>;

constexpr std::int64_t many = 1 << 20;

TEST_F(GpuWithoutDouble, LeavesASumOfDoublesToTheHostAndRemembers) {
  const auto sum = [&] {
    const bc::counting_iterator<double> zero(0);
    EXPECT_EQ(bc::reduce(ctl, zero, zero + many), 0.5 * many * (many - 1));
  };
  EXPECT_EQ(steps_of(sum),
            (Steps{"the work outweighs the transfers", "build", "the device has no double"}));
  EXPECT_EQ(steps_of(sum), Steps{"the device has no double"});
}

TEST_F(GpuWithoutDouble, LeavesASortOfDoublesToTheHost) {
  Host<double> items(many);
  std::ranges::generate(items, [i = std::int64_t{0}]() mutable {
    return static_cast<double>(i++ * 7919 % many) - 0.5;
  });
  Host<double> expected = items;
  const auto by_size = BOLT_LAMBDA((), (double a, double b) { return a * a < b * b; });
  std::ranges::stable_sort(expected, by_size);
  const Steps steps = steps_of([&] { bc::stable_sort(ctl, items.begin(), items.end(), by_size); });
  EXPECT_EQ(steps.front(), "the work outweighs the transfers");
  EXPECT_EQ(steps.back(), "the device has no double");
  EXPECT_EQ(items, expected);
}

TEST_F(GpuWithoutDouble, LeavesItsOwnDoublesToTheHostUnlessForced) {
  const Host<double> items{1.5, 2.5};
  Device<double> sums(items.begin(), items.end(), CL_MEM_READ_WRITE, ctl);
  testing::internal::CaptureStderr();
  bc::inclusive_scan(ctl, sums.begin(), sums.end(), sums.begin());
  EXPECT_NE(testing::internal::GetCapturedStderr().find("no double"), std::string::npos);
  EXPECT_EQ(sums, (Host<double>{1.5, 4}));

  ctl.setForceRunMode(control::OpenCL);
  EXPECT_REFUSAL(bc::inclusive_scan(ctl, sums.begin(), sums.end(), sums.begin()), "cl_khr_fp64");
}

TEST_F(GpuWithoutDouble, LeavesToTheHostWhatItsDriverFailsAt) {
  const bc::counting_iterator<std::int64_t> zero(0);
  const auto sum = [&] { EXPECT_EQ(bc::reduce(ctl, zero, zero + many), many * (many - 1) / 2); };
  sum();
  // The first calls of the driver are for the launch, and precede any result.
  driver.failing_call = driver.calls + 1;
  EXPECT_EQ(steps_of(sum).back(), "the device failed");
  driver.failing_call = -1;
  EXPECT_EQ(steps_of(sum), Steps{"the work outweighs the transfers"});
}

}  // namespace
}  // namespace fault_test
