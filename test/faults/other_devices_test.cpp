// Devices that Bolt passes over, and those that it must treat in their own way.
#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "bolt/cl/algorithm.h"
#include "faults/posing.h"
#include "info/check.h"
#include "runtime/discovery.h"
#include "support/guarded.h"
#include "support/items.h"

namespace fault_test {
namespace {

namespace bc = bolt::cl;
using namespace support;
using bc::detail::Strategy;

/// Expects the pose to make every device useless, with `reason`.
void expect_passed_over(const cl::Device& device, const std::string& reason) {
  EXPECT_EQ(control::getDefaultCommandQueue()(), nullptr);
  EXPECT_REFUSAL(bc::detail::choose_device(bc::detail::list_candidates(), "0:0"), reason);
  const cl::Context context(device);
  EXPECT_REFUSAL(const control own(cl::CommandQueue(context, device)), reason);
}

TEST(UnfitDevice, IsPassedOverAndRefusedWithItsReason) {
  if (std::getenv("BOLT_DEVICE") != nullptr)
    GTEST_SKIP() << "a device has been named";  // NOLINT(concurrency-mt-unsafe): one thread
  const cl::Device device = control::getDefault().getDevice();
  {
    const Pose pose(driver.lacks_compiler);
    expect_passed_over(device, "has no compiler");
  }
  {
    const PosedText pose(CL_DEVICE_VERSION, "OpenCL 1.1 Mesa 22.3.6");
    expect_passed_over(device, "has only OpenCL 1.1");
  }
  {
    const PosedText pose(CL_DEVICE_OPENCL_C_VERSION, "OpenCL C 1.0");
    expect_passed_over(device, "has only OpenCL C 1.0");
  }
  const PosedText pose(CL_DEVICE_PROFILE, "EMBEDDED_PROFILE");
  expect_passed_over(device, "has no 64-bit integers");
}

TEST(OldMesa, IsTakenOnlyOnRequestAndWithAWarning) {
  const Pose mesa(driver.poses_as_mesa);
  const PosedText version(CL_DRIVER_VERSION, "22.3.6");
  const auto devices = bc::detail::list_candidates();
  EXPECT_FALSE(bc::detail::choose_device(devices, ""));
  const auto named = bc::detail::choose_device(devices, devices.at(0).position);
  ASSERT_TRUE(named);
  testing::internal::CaptureStderr();
  // NOLINTNEXTLINE(bugprone-unchecked-optional-access): asserted above
  const control ctl(bc::detail::make_queue(named->device.id));
  EXPECT_NE(
      testing::internal::GetCapturedStderr().find("Mesa 22.3.6, which may give wrong answers"),
      std::string::npos);
  driver.posed_text = "25.0.7-2";
  EXPECT_TRUE(bc::detail::choose_device(bc::detail::list_candidates(), ""));
}

TEST(IntelGpu, TakesAVectorPastItsLimitForOneBuffer) {
  const Pose gpu(driver.poses_as_gpu);
  const Pose intel(driver.poses_as_intel_gpu);
  const PosedText vendor(CL_PLATFORM_VENDOR, "Intel(R) Corporation");
  const control ctl = fresh_control(Strategy::cpu);
  constexpr std::size_t count = FailingDriver::intels_limit / sizeof(int);
  Device<int> items(count, 1, CL_MEM_READ_WRITE, true, ctl);
  items.resize(count + 1, 2);
  const Device<int> copy = items;
  EXPECT_EQ(bc::reduce(ctl, copy.begin(), copy.end()), count + 2);
  EXPECT_GT(items.max_size(), std::size_t{1} << 31);
}

std::vector<float> tiny_floats() {
  using Limits = std::numeric_limits<float>;
  std::vector<float> items;
  for (const float x : {0.0F, Limits::denorm_min(), 2 * Limits::denorm_min(), Limits::min() / 2,
                        Limits::min(), 1.0F, Limits::infinity(), Limits::quiet_NaN()}) {
    items.insert(items.end(), {x, -x});
  }
  return items;
}

TEST(FlushingDevice, ComparesAndWidensFloatsAsTheHostDoes) {
  const Pose flushing(driver.flushes_denormals);
  const control ctl = fresh_control(Strategy::cpu);
  const auto relate = BOLT_LAMBDA((), (float a, float b) {
    const double wide = a;
    return (a < b) + 2 * (a <= b) + 4 * (a == b) + 8 * (a != b) + 16 * (a >= b) + 32 * (a > b) +
           64 * !static_cast<bool>(a) + 128 * (wide < b) + 256 * (wide > 1e-45);
  });
  std::vector<float> left;
  std::vector<float> right;
  for (const float a : tiny_floats()) {
    for (const float b : tiny_floats()) {
      left.push_back(a);
      right.push_back(b);
    }
  }
  Ints expected(left.size());
  Ints found(left.size());
  std::ranges::transform(left, right, expected.begin(), relate);
  bc::transform(ctl, left.begin(), left.end(), right.begin(), found.begin(), relate);
  EXPECT_EQ(found, expected);
}

bool agrees(const control& ctl, const std::string& name) {
  testing::internal::CaptureStdout();
  const bool all_agree = bc::info::all_agree(ctl, bc::info::workloads_named({&name, 1}));
  const std::string report = testing::internal::GetCapturedStdout();
  EXPECT_EQ(report.find("FAILED") == std::string::npos, all_agree) << report;
  return all_agree;
}

TEST(FlushingDevice, SortsAndSearchesAndFindsRunsInOneOrder) {
  const Pose flushing(driver.flushes_denormals);
  EXPECT_TRUE(agrees(fresh_control(Strategy::cpu), "sort, unique and lower_bound"));
}

TEST(Mesa, GetsCodeThatCopiesNoStructWhole) {
  const Pose mesa(driver.poses_as_mesa);
  const PosedText version(CL_DRIVER_VERSION, "25.0.7");
  control ctl = fresh_control(Strategy::gpu);
  ctl.setDebugMode(control::debug::ShowCode);
  testing::internal::CaptureStderr();
  EXPECT_TRUE(agrees(ctl, "min_element"));
  const std::string code = testing::internal::GetCapturedStderr();
  EXPECT_NE(code.find("->index_ = "), std::string::npos);
  EXPECT_EQ(code.find(")) Located_t"), std::string::npos);
}

TEST(Check, NoticesADriverThatLeavesWorkUndone) {
  const control ctl = fresh_control(Strategy::gpu);
  EXPECT_TRUE(agrees(ctl, "transform"));
  const Pose lazy(driver.cuts_launches_short);
  EXPECT_FALSE(agrees(ctl, "transform"));
}

}  // namespace
}  // namespace fault_test
