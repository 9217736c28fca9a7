// The environment variables, the choice of a device, and a machine without one.
#include "runtime/environment.h"

#include <cstdlib>
#include <filesystem>

#include "runtime/discovery.h"
#include "runtime/driver_spy.h"
#include "runtime/support.h"
#include "runtime/target.h"

namespace runtime_test {
namespace {

using namespace bolt::cl::detail;

Environment parse(const std::string& variable, const char* value) {
  return parse_environment([&](const char* name) { return name == variable ? value : nullptr; });
}

TEST(Environment, TakesEachWord) {
  EXPECT_EQ(parse("BOLT_RUN_MODE", "automatic").run_mode, control::Automatic);
  EXPECT_EQ(parse("BOLT_RUN_MODE", "serial").run_mode, control::SerialCpu);
  EXPECT_EQ(parse("BOLT_RUN_MODE", "multicore").run_mode, control::MultiCoreCpu);
  EXPECT_EQ(parse("BOLT_RUN_MODE", "opencl").run_mode, control::OpenCL);
  EXPECT_EQ(parse("BOLT_STRATEGY", "nvidia").strategy, Strategy::nvidia);
  EXPECT_EQ(parse("BOLT_STRATEGY", "gpu").strategy, Strategy::gpu);
  EXPECT_EQ(parse("BOLT_STRATEGY", "cpu").strategy, Strategy::cpu);
  EXPECT_EQ(parse("BOLT_DEBUG", "trace").debug_mode, control::debug::DebugKernelRun);
  EXPECT_EQ(parse("BOLT_DEBUG", "code, profile,assert").debug_mode,
            control::debug::ShowCode | control::debug::Profile | control::debug::Assert);
}

TEST(Environment, AnEmptyVariableIsUnset) {
  const Environment parsed = parse_environment([](const char*) { return ""; });
  EXPECT_EQ(parsed.run_mode, control::Automatic);
  EXPECT_EQ(parsed.strategy, std::nullopt);
  EXPECT_EQ(parsed.debug_mode, control::debug::None);
}

TEST(Environment, AWrongWordGetsTheRightOnes) {
  EXPECT_REFUSED(
      parse("BOLT_RUN_MODE", "gpu"),
      "BOLT_RUN_MODE does not know 'gpu'; it takes automatic, serial, multicore, opencl");
  EXPECT_REFUSED(parse("BOLT_STRATEGY", "amd"), "nvidia, subgroup, gpu, cpu");
  EXPECT_REFUSED(parse("BOLT_DEBUG", "trace,all"), "'all'; it takes trace, code, profile, assert");
}

TEST(Environment, SetsTheDefaultControl) {
  in_new_process({{"BOLT_RUN_MODE", "serial"}, {"BOLT_DEBUG", "code"}, {"BOLT_STRATEGY", "gpu"}},
                 [] {
                   control ctl;
                   EXPECT_EQ(ctl.getForceRunMode(), control::SerialCpu);
                   EXPECT_EQ(ctl.getDebugMode(), control::debug::ShowCode);
                   EXPECT_EQ(target_of(ctl).strategy, Strategy::gpu);
                   set_overrides(ctl, {Strategy::cpu, {}});
                   EXPECT_EQ(target_of(ctl).strategy, Strategy::cpu);
                 });
}

TEST(Environment, AWrongValueThrowsEveryTime) {
  in_new_process({{"BOLT_RUN_MODE", "fast"}}, [] {
    EXPECT_REFUSED(control::getDefault(), "BOLT_RUN_MODE");
    EXPECT_REFUSED(control::getDefault(), "BOLT_RUN_MODE");
  });
  in_new_process({{"BOLT_DEVICE", "no such name"}}, [] {
    EXPECT_REFUSED(has_device(control()), "BOLT_DEVICE");
    EXPECT_REFUSED(device_vector<int>(1), "BOLT_DEVICE");
  });
}

TEST(DefaultControl, StartsTheDriverOnlyWhenItNeedsAQueue) {
  in_new_process({}, [] {
    const DriverSpy spy;
    const control copy(control::getDefault());
    EXPECT_EQ(copy.getForceRunMode(), control::Automatic);
    EXPECT_EQ(copy.getDebugMode(), control::debug::None);
    EXPECT_EQ(copy.totalBufferSize(), 0U);
    EXPECT_EQ(spy.platform_listings, 0);
    EXPECT_TRUE(has_device(copy));
    EXPECT_GT(spy.platform_listings, 0);
    EXPECT_EQ(copy.getCommandQueue()(), control::getDefault().getCommandQueue()());
  });
}

TEST(DefaultControl, WithoutADeviceRefusesOnlyWhatNeedsOne) {
  const auto no_vendors = std::filesystem::path(testing::TempDir()) / "bolt_test_no_vendors";
  std::filesystem::create_directory(no_vendors);
  in_new_process({{"OCL_ICD_VENDORS", no_vendors.string()}}, [] {
    unsetenv("OCL_ICD_FILENAMES");
    const control ctl;
    EXPECT_EQ(control::getDefaultCommandQueue()(), nullptr);
    EXPECT_FALSE(has_device(ctl));
    EXPECT_EQ(ctl.getDefaultPathToRun(), control::MultiCoreCpu);
    EXPECT_REFUSED(target_of(ctl), "no OpenCL device");
    EXPECT_REFUSED(ctl.getContext(), "no OpenCL device");
    EXPECT_REFUSED(ctl.getDevice(), "no OpenCL device");
    EXPECT_REFUSED(ctl.acquireBuffer(4), "no OpenCL device");
    device_vector<int> empty;
    EXPECT_EQ(device_vector<int>(empty).max_size(), 0U);
    EXPECT_REFUSED(empty.push_back(1), "no OpenCL device");
    EXPECT_REFUSED(device_vector<int>(1), "CL_DEVICE_NOT_FOUND");
  });
  std::filesystem::remove(no_vendors);
}

std::vector<Candidate> machine() {
  // position, name, type, shares host memory, compute units, MHz, bytes, id, lack, defect
  return {
      {"0:0", "Many-core CPU", CL_DEVICE_TYPE_CPU, true, 256, 4000, 512},
      {"1:0", "Integrated Graphics", CL_DEVICE_TYPE_GPU, true, 96, 1400, 16},
      {"2:0", "Card Slow", CL_DEVICE_TYPE_GPU, false, 20, 1000, 64},
      {"2:1", "Card Small", CL_DEVICE_TYPE_GPU, false, 30, 1500, 8},
      {"2:2", "Card Large", CL_DEVICE_TYPE_GPU, false, 45, 1000, 12},
      {"2:3", "Card Offline", CL_DEVICE_TYPE_GPU, false, 200, 2000, 80, nullptr, "has no compiler"},
      {"2:5", "Card Faulty", CL_DEVICE_TYPE_GPU, false, 200, 2000, 80, nullptr, "", "miscounts"}};
}

std::string chosen(std::span<const Candidate> devices, std::string_view request) {
  const auto choice = choose_device(devices, request);
  return choice ? choice->device.position : "none";
}

TEST(DeviceChoice, TakesTheBestGpuElseACpu) {
  const auto devices = machine();
  const std::span all(devices);
  EXPECT_EQ(chosen(all, ""), "2:2");
  EXPECT_EQ(chosen(all.first(4), ""), "2:1");
  EXPECT_EQ(chosen(all.first(3), ""), "2:0");
  EXPECT_EQ(chosen(all.first(2), ""), "1:0");
  EXPECT_EQ(chosen(all.first(1), ""), "0:0");
  EXPECT_EQ(chosen(all.last(2), ""), "none");
}

TEST(DeviceChoice, FollowsARequest) {
  EXPECT_EQ(chosen(machine(), "2:0"), "2:0");
  EXPECT_EQ(chosen(machine(), "cpu"), "0:0");
  EXPECT_EQ(chosen(machine(), "GPU"), "2:2");
  EXPECT_EQ(chosen(machine(), "integrated"), "1:0");
  EXPECT_EQ(chosen(machine(), "Card S"), "2:1");
}

TEST(DeviceChoice, TakesADefectiveOneOnlyByNameOrPosition) {
  const auto devices = machine();
  EXPECT_EQ(chosen(devices, "faulty"), "2:5");
  EXPECT_EQ(chosen(devices, "2:5"), "2:5");
  EXPECT_REFUSED(chosen(std::span(devices).last(1), "gpu"), "(GPU, which miscounts)");
}

TEST(DeviceChoice, ProcessesShareOnlyTheEqualsOfTheBest) {
  auto devices = machine();
  devices.push_back({"2:4", "Card Large", CL_DEVICE_TYPE_GPU, false, 45, 1000, 11});
  devices.push_back({"3:0", "Card Large", CL_DEVICE_TYPE_GPU, false, 45, 1000, 12});
  const auto positions = [&](std::string_view request) {
    std::string all;
    for (const Candidate& each : best_devices(devices, request)) all += each.position + ' ';
    return all;
  };
  EXPECT_EQ(positions(""), "2:2 2:4 ");
  EXPECT_EQ(positions("2:4"), "2:4 ");
}

TEST(DeviceChoice, ARequestWithoutAMatchListsTheDevices) {
  EXPECT_REFUSED(chosen(machine(), "3:0"), "0:0 'Many-core CPU' (CPU)");
  EXPECT_REFUSED(chosen(machine(), "offline"), "'Card Offline' (GPU, which has no compiler)");
  EXPECT_REFUSED(chosen({}, "gpu"), "P:D, gpu, cpu or part of a name");
}

}  // namespace
}  // namespace runtime_test
