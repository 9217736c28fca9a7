// control's settings, its queue, the target that they give, and the wait modes.
#include "bolt/cl/control.h"

#include <algorithm>
#include <thread>
#include <type_traits>

#include "runtime/driver_spy.h"
#include "runtime/support.h"
#include "runtime/target.h"

namespace runtime_test {
namespace {

using namespace bolt::cl::detail;

static_assert(control::NoUseHost == 0 && control::UseHost == 1);
static_assert(control::Automatic == 0 && control::SerialCpu == 1 && control::MultiCoreCpu == 2 &&
              control::OpenCL == 3);
static_assert(control::BalancedWait == 0 && control::NiceWait == 1 && control::BusyWait == 2 &&
              control::ClFinish == 3);
static_assert(control::NoAutoTune == 0 && control::AutoTuneDevice == 1 &&
              control::AutoTuneWorkShape == 2 && control::AutoTuneAll == 3);
static_assert(control::debug::None == 0 && control::debug::Compile == 1 &&
              control::debug::ShowCode == 2 && control::debug::SaveCompilerTemps == 4 &&
              control::debug::DebugKernelRun == 8 && control::debug::AutoTune == 16);
static_assert(std::is_convertible_v<cl::CommandQueue, control> &&
              !std::is_copy_assignable_v<control>);

/// Changes every setting of `ctl` from its default.
void customise(control& ctl) {
  ctl.setForceRunMode(control::SerialCpu);
  ctl.setUseHost(control::NoUseHost);
  ctl.setDebugMode(control::debug::AutoTune);
  ctl.setWGPerComputeUnit(3);
  ctl.setUnroll(4);
  ctl.setWaitMode(control::NiceWait);
  ctl.setCompileOptions("-DX=1");
}

void expect_customised(const control& ctl) {
  EXPECT_EQ(ctl.getUseHost(), control::NoUseHost);
  EXPECT_EQ(ctl.getDebugMode(), control::debug::AutoTune);
  EXPECT_EQ(ctl.getWGPerComputeUnit(), 3);
  EXPECT_EQ(ctl.getUnroll(), 4);
  EXPECT_EQ(ctl.getWaitMode(), control::NiceWait);
  EXPECT_EQ(ctl.getCompileOptions(), "-DX=1");
}

TEST(Control, HasBoltsDefaults) {
  const control ctl;
  EXPECT_EQ(ctl.getUseHost(), control::UseHost);
  EXPECT_EQ(ctl.getWGPerComputeUnit(), 8);
  EXPECT_EQ(ctl.getUnroll(), 1);
  EXPECT_EQ(ctl.getWaitMode(), control::BusyWait);
  EXPECT_EQ(ctl.getCompileOptions(), "");
  EXPECT_TRUE(control::getCompileForAllDevices());
  EXPECT_EQ(ctl.getCommandQueue()(), control::getDefault().getCommandQueue()());
}

TEST(Control, ACopyTakesEverySettingAndAnEmptyPool) {
  control original(second_queue());
  customise(original);
  original.acquireBuffer(64);
  const control copy(original);
  expect_customised(copy);
  EXPECT_EQ(copy.getForceRunMode(), control::SerialCpu);
  EXPECT_EQ(copy.getCommandQueue()(), original.getCommandQueue()());
  EXPECT_EQ(copy.totalBufferSize(), 0U);
}

TEST(Control, NewOnesFollowTheDefaultObject) {
  in_new_process({}, [] {
    customise(control::getDefault());
    control::getDefault().setCommandQueue(foreign_queue());
    const control plain;
    expect_customised(plain);
    EXPECT_EQ(plain.getForceRunMode(), control::SerialCpu);
    EXPECT_EQ(plain.getCommandQueue()(), foreign_queue()());
    expect_customised(control(second_queue()));
    EXPECT_EQ(device_vector<int>(1).getBuffer().getInfo<CL_MEM_CONTEXT>()(), plain.getContext()());
  });
}

TEST(Control, OneMadeFromAQueueRunsOnIt) {
  const control ctl(foreign_queue(), control::NoUseHost, control::debug::Compile);
  EXPECT_EQ(ctl.getForceRunMode(), control::OpenCL);
  EXPECT_EQ(ctl.getDefaultPathToRun(), control::OpenCL);
  EXPECT_EQ(ctl.getUseHost(), control::NoUseHost);
  EXPECT_EQ(ctl.getDebugMode(), control::debug::Compile);
  EXPECT_EQ(ctl.getContext()(), foreign_queue().getInfo<CL_QUEUE_CONTEXT>()());
  EXPECT_EQ(ctl.getDevice()(), foreign_queue().getInfo<CL_QUEUE_DEVICE>()());
}

TEST(Control, TheDefaultPathIsOpenClOnlyOnAGpu) {
  const control ctl;
  ASSERT_TRUE(has_device(ctl));
  DriverSpy spy;
  spy.device_type = CL_DEVICE_TYPE_GPU;
  EXPECT_EQ(ctl.getDefaultPathToRun(), control::OpenCL);
  spy.device_type = CL_DEVICE_TYPE_CPU;
  EXPECT_EQ(ctl.getDefaultPathToRun(), control::MultiCoreCpu);
}

TEST(Control, EachDefaultCommandQueueHasANewContext) {
  EXPECT_NE(control(foreign_queue()).getContext()(), control::getDefault().getContext()());
}

TEST(Control, KeepsTheContextOfItsQueue) {
  const cl::Device device = control::getDefault().getDevice();
  const control ctl(cl::CommandQueue(cl::Context(device), device));
  EXPECT_EQ(ctl.getContext().getInfo<CL_CONTEXT_NUM_DEVICES>(), 1U);
  EXPECT_EQ(contents(device_vector<int>(2, 7, CL_MEM_READ_WRITE, true, ctl)), (Ints{7, 7}));
}

TEST(Control, PrintsPlatforms) {
  const auto printed = [](auto print) {
    testing::internal::CaptureStdout();
    print();
    return testing::internal::GetCapturedStdout();
  };
  const auto device = control::getDefault().getDevice().getInfo<CL_DEVICE_NAME>().substr(0, 6);
  std::vector<cl::Platform> platforms;
  cl::Platform::get(&platforms);
  const std::string all = printed([] { control::printPlatforms(); });
  EXPECT_TRUE(contains(all, platforms.at(0).getInfo<CL_PLATFORM_NAME>()));
  EXPECT_TRUE(contains(all, "Device 0: " + device));
  EXPECT_FALSE(contains(printed([] { control::printPlatforms(false); }), "Device"));
  EXPECT_FALSE(
      contains(printed([] { control::printPlatforms(true, CL_DEVICE_TYPE_CUSTOM); }), "Device"));
  EXPECT_EQ(printed([&] { control::printPlatformsRange(platforms.begin(), platforms.end()); }),
            all);
}

TEST(Target, DescribesTheDevice) {
  const control ctl;
  const Target target = target_of(ctl);
  EXPECT_EQ(target.queue(), ctl.getCommandQueue()());
  EXPECT_FALSE(target.out_of_order);
  EXPECT_EQ(target.device->handle(), ctl.getDevice()());
  EXPECT_EQ(target.memory.max_allocation_bytes,
            ctl.getDevice().getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>());
  EXPECT_EQ(target.limits.local_memory_bytes, ctl.getDevice().getInfo<CL_DEVICE_LOCAL_MEM_SIZE>());
  EXPECT_EQ(target.device, target_of(control(second_queue())).device);
}

TEST(Target, NoticesAQueueAssignedThroughTheReference) {
  control ctl;
  cl::CommandQueue& queue = ctl.getCommandQueue();
  const Device* before = target_of(ctl).device;
  queue = foreign_queue();
  EXPECT_NE(target_of(ctl).device, before);
  queue = second_queue(CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE);
  EXPECT_TRUE(target_of(ctl).out_of_order);
  queue = cl::CommandQueue();
  EXPECT_FALSE(has_device(ctl));
  EXPECT_REFUSED(target_of(ctl), "no OpenCL device");
}

TEST(Target, OverridesOnlyLowerLimitsAndFollowCopies) {
  control ctl;
  const DeviceLimits own = target_of(ctl).limits;
  set_overrides(ctl, {Strategy::gpu, DeviceLimits{12, own.local_memory_bytes * 2, false}});
  const Target target = target_of(control(ctl));
  EXPECT_EQ(target.strategy, Strategy::gpu);
  EXPECT_EQ(target.limits.group_size, 12U);
  EXPECT_EQ(target.limits.local_memory_bytes, own.local_memory_bytes);
  EXPECT_FALSE(target.limits.has_fp64);
}

TEST(Target, TheNvidiaStrategyRunsOnlyOnItsDevices) {
  control ctl;
  const unsigned capability = target_of(ctl).device->compute_capability;
  set_overrides(ctl, {Strategy::nvidia, {}});
  if (capability >= 70) {
    EXPECT_EQ(target_of(ctl).strategy, Strategy::nvidia);
  } else {
    EXPECT_REFUSED(target_of(ctl), "compute capability 7.0");
  }
}

TEST(Target, TheSubgroupStrategyRunsOnlyWhereThereAreSubgroups) {
  control ctl;
  const Subgroups offered = target_of(ctl).device->subgroups;
  set_overrides(ctl, {Strategy::subgroup, {}});
  if (offered) {
    EXPECT_EQ(target_of(ctl).subgroups.width, offered.width);
  } else {
    EXPECT_REFUSED(target_of(ctl), "sub-groups");
  }
}

TEST(Target, TheDefaultStrategyFollowsTheDevice) {
  const auto strategy = [](cl_device_type type, unsigned capability, Subgroups subgroups = {}) {
    Device device;
    device.subgroups = subgroups;
    device.type = type;
    device.compute_capability = capability;
    return default_strategy(device);
  };
  EXPECT_EQ(strategy(CL_DEVICE_TYPE_GPU, 70), Strategy::nvidia);
  EXPECT_EQ(strategy(CL_DEVICE_TYPE_GPU, 61), Strategy::gpu);
  EXPECT_EQ(strategy(CL_DEVICE_TYPE_ACCELERATOR, 0), Strategy::gpu);
  EXPECT_EQ(strategy(CL_DEVICE_TYPE_CPU, 0), Strategy::cpu);
  const Subgroups offered{Subgroups::Kind::khronos, 32};
  EXPECT_EQ(strategy(CL_DEVICE_TYPE_GPU, 0, offered), Strategy::subgroup);
  EXPECT_EQ(strategy(CL_DEVICE_TYPE_CPU, 0, offered), Strategy::cpu);
}

TEST(Target, ManyThreadsStartTheDriverOnce) {
  in_new_process({}, [] {
    std::vector<const Device*> devices(8);
    in_threads(devices.size(), [&](std::size_t i) { devices[i] = target_of(control()).device; });
    EXPECT_EQ(std::ranges::count(devices, target_of(control::getDefault()).device), 8);
  });
}

/// Each wait mode, on a GPU and on a CPU device.
class Wait : public testing::TestWithParam<std::tuple<control::e_WaitMode, cl_device_type>> {
 protected:
  Wait() {
    ctl.setWaitMode(std::get<0>(GetParam()));
    spy.device_type = std::get<1>(GetParam());
  }

  control ctl{second_queue()};
  DriverSpy spy;
};

TEST_P(Wait, ReturnsWhenTheCommandHasFinished) {
  const Ints values = iota(1 << 16);
  const std::size_t bytes = values.size() * sizeof(int);
  const cl::Buffer buffer(ctl.getContext(), CL_MEM_READ_WRITE, bytes);
  Ints copy(values.size());
  cl::UserEvent gate(ctl.getContext());
  const std::vector<cl::Event> after_gate = {gate};
  cl::Event read;
  ctl.getCommandQueue().enqueueWriteBuffer(buffer, CL_FALSE, 0, bytes, values.data(), &after_gate);
  ctl.getCommandQueue().enqueueReadBuffer(buffer, CL_FALSE, 0, bytes, copy.data(), nullptr, &read);
  const std::jthread opener([&] { gate.setStatus(CL_COMPLETE); });
  bolt::cl::wait(ctl, read);
  EXPECT_EQ(copy, values);
}

TEST_P(Wait, ThrowsForAFailedEvent) {
  cl::UserEvent event(ctl.getContext());
  event.setStatus(CL_OUT_OF_RESOURCES);
  EXPECT_REFUSED(bolt::cl::wait(ctl, event), "waiting for the device");
  EXPECT_REFUSED(bolt::cl::wait(ctl, cl::Event()), "CL_INVALID_EVENT");
}

INSTANTIATE_TEST_SUITE_P(Modes, Wait,
                         testing::Combine(testing::Values(control::BalancedWait, control::NiceWait,
                                                          control::BusyWait, control::ClFinish),
                                          testing::Values(CL_DEVICE_TYPE_GPU, CL_DEVICE_TYPE_CPU)));

}  // namespace
}  // namespace runtime_test
