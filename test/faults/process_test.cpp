// The life of a process: contexts that come and go, forks, exits and exhausted memory.
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

#include <chrono>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <mutex>
#include <thread>
#include <utility>

#include "bolt/cl/algorithm.h"
#include "faults/posing.h"
#include "support/guarded.h"
#include "support/items.h"

namespace fault_test {
namespace {

namespace bc = bolt::cl;
using namespace support;

/// Leaves behind a program, its kernels, scratch and, on a GPU, pinned memory.
void use(const control& ctl) {
  const Ints ones(200'000, 1);
  const Device<int> items(ones, ctl);
  EXPECT_EQ(bc::reduce(ctl, items.begin(), items.end()), 200'000);
}

/// A driver's own threads may hold the objects of a command for a moment after its end.
bool soon(const std::function<bool()>& is_so) {
  for (int tries = 0; tries < 1000; ++tries) {
    if (is_so()) return true;
    std::this_thread::sleep_for(std::chrono::milliseconds(5));
  }
  return false;
}

class Contexts : public testing::Test {
 protected:
  /// Whether the library comes to hold nothing that it did not hold before the test.
  bool all_is_released() const {
    return soon([&] { return settled_references() == before_; });
  }

  const cl::Device device = control::getDefault().getDevice();

 private:
  static long settled_references() {
    static_cast<void>(Device<int>(1));
    return driver.references;
  }

  /// The context of the test before may also go a moment late.
  static long steady_references() {
    for (long last = settled_references();;) {
      std::this_thread::sleep_for(std::chrono::milliseconds(100));
      const long now = settled_references();
      if (std::exchange(last, now) == now) return now;
    }
  }

  long before_ = steady_references();
};

TEST_F(Contexts, GoWithTheLastThingThatTheProgramHolds) {
  const Pose gpu(driver.poses_as_gpu);
  use(fresh_control(bc::detail::Strategy::cpu));
  EXPECT_TRUE(all_is_released());
}

TEST_F(Contexts, GoAfterTheirControlTakesAnotherQueue) {
  control ctl;
  const cl::CommandQueue own = ctl.getCommandQueue();
  ctl.setCommandQueue(control::getDefaultCommandQueue());
  ctl.acquireBuffer(100);
  ctl.setCommandQueue(own);
  EXPECT_TRUE(soon([&] { return Device<int>(1).size() == 1 && ctl.totalBufferSize() == 0; }));
}

TEST_F(Contexts, KeepTheirProgramsWhileTheProgramHasThem) {
  {
    const cl::Context context(device);
    use(cl::CommandQueue(context, device));
    const long builds = driver.builds;
    for (int i = 0; i < 3; ++i) use(cl::CommandQueue(context, device));
    EXPECT_EQ(driver.builds, builds);
  }
  {
    const cl::CommandQueue queue = control::getDefaultCommandQueue();
    use(queue);
    const long builds = driver.builds;
    for (int i = 0; i < 3; ++i) use(queue);
    EXPECT_EQ(driver.builds, builds);
  }
  EXPECT_TRUE(all_is_released());
}

TEST_F(Contexts, AreTheProgramsAloneOnceItErasesTheirPrograms) {
  const cl::Context context(device);
  {
    const cl::CommandQueue queue(context, device);
    use(queue);
  }
  const std::scoped_lock lock(bc::programMapMutex);
  std::erase_if(bc::programMap, [&](const auto& entry) { return entry.first.context == context; });
  EXPECT_TRUE(soon([&] { return context.getInfo<CL_CONTEXT_REFERENCE_COUNT>() == 1; }));
}

TEST(Fork, TheChildHasTheHostAndIsToldOfTheDevice) {
  Device<int> inherited(1000, 1);
  const bc::event filled = bc::fill(bc::no_wait(), inherited.begin(), inherited.end(), 2);
  if (fork() == 0) {
    alarm(60);
    control device_only;
    device_only.setForceRunMode(control::OpenCL);
    control no_host;
    no_host.setUseHost(control::NoUseHost);
    const Ints ones(1 << 20, 1);
    EXPECT_EQ(bc::reduce(no_host, ones.begin(), ones.end()), 1 << 20);
    EXPECT_REFUSAL(bc::reduce(device_only, ones.begin(), ones.end()), "fork");
    EXPECT_REFUSAL(bc::reduce(inherited.begin(), inherited.end()), "fork");
    EXPECT_REFUSAL(Device<int>(3), "fork");
    EXPECT_REFUSAL(inherited[0] = 1, "fork");
    EXPECT_REFUSAL(inherited.resize(5000), "fork");
    EXPECT_REFUSAL(filled.wait(), "fork");
    EXPECT_REFUSAL(control::getDefaultCommandQueue(), "fork");
    _exit(HasFailure() ? 1 : 0);
  }
  int status = -1;
  wait(&status);
  EXPECT_EQ(status, 0);
  EXPECT_EQ(inherited, Ints(1000, 2));
}

void in_new_process(void (*test)()) {
  testing::GTEST_FLAG(death_test_style) = "threadsafe";
  EXPECT_EXIT(test(), testing::ExitedWithCode(0), "");
}

void exit_unless(bool holds) {
  if (!holds) std::_Exit(1);
}

TEST(Exit, HandlersFromBeforeTheDriverStartedGetAnAnswerOrTheCause) {
  const cl::Device device = control::getDefault().getDevice();
  if (device.getInfo<CL_DEVICE_TYPE>() == CL_DEVICE_TYPE_CPU &&
      cl::Platform(device.getInfo<CL_DEVICE_PLATFORM>())
          .getInfo<CL_PLATFORM_NAME>()
          .starts_with("Intel"))
    GTEST_SKIP() << "this driver crashes in any launch by then";
  in_new_process([] {
    setenv("POCL_KERNEL_CACHE", "0", 1);
    std::atexit([] {
      const Device<short> items(1000, 2);
      exit_unless(bc::reduce(items.begin(), items.end(), 0L) == 2000);
      const control device_only(control::getDefault().getCommandQueue());
      exit_unless(refuses([&] { bc::reduce(device_only, items.begin(), items.end()); }, "exiting"));
      use(device_only);
    });
    use(control::getDefault().getCommandQueue());
    std::exit(0);
  });
}

TEST(Memory, ThatTheSystemRefusesIsAnError) {
  if (control::getDefault().getDevice().getInfo<CL_DEVICE_TYPE>() != CL_DEVICE_TYPE_CPU)
    GTEST_SKIP() << "the device has memory of its own";
  in_new_process([] {
    Device<char> small(1, 'a');
    rlim_t pages = 0;
    std::ifstream("/proc/self/statm") >> pages;
    const rlim_t bytes = pages * static_cast<rlim_t>(getpagesize()) + (rlim_t{400} << 20);
    const rlimit limit{bytes, bytes};
    setrlimit(RLIMIT_AS, &limit);
    std::vector<Device<char>> kept;
    const auto exhaust = [&] {
      for (int i = 0; i < 100; ++i) kept.emplace_back(50 << 20, 'b', CL_MEM_READ_WRITE, false);
    };
    exit_unless(refuses(exhaust, "out of memory") && !kept.empty());
    for (Device<char>& each : kept) each.back() = 'c';
    kept.clear();
    small.resize(50 << 20, 'd');
    std::_Exit(small.back() == 'd' ? 0 : 1);
  });
}

}  // namespace
}  // namespace fault_test
