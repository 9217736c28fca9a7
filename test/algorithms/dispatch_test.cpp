// Where a call runs, and what only the host can run.
#include <oneapi/tbb/info.h>

#include <atomic>
#include <chrono>
#include <stdexcept>
#include <string>
#include <thread>

#include "bolt/cl/profile.h"
#include "runtime/target.h"
#include "support/compare.h"
#include "support/items.h"

/// Gives 0 on the host and 1 on the device.
struct OnDevice {
  int operator()(int /*item*/) const { return 0; }
};
BOLT_CREATE_TYPENAME(OnDevice)
BOLT_CREATE_CLCODE(OnDevice, "struct OnDevice { int operator()(int item) const { return 1; } };")

struct ItemIndex {
  int operator()() const { return -1; }
};
BOLT_CREATE_TYPENAME(ItemIndex)
BOLT_CREATE_CLCODE(ItemIndex, "struct ItemIndex { int operator()() { return get_global_id(0); } };")

namespace support {
namespace {

BACKEND_SUITE(HostOnly, host_modes());

class Dispatch : public testing::Test {
 protected:
  Dispatch() { ctl.setForceRunMode(control::Automatic); }

  control ctl;
};

template <template <class> class Memory>
bool runs_on_device(control& ctl, std::size_t count) {
  Memory<int> items(count, 7);
  bolt::cl::transform(ctl, items.begin(), items.end(), items.begin(), OnDevice());
  const int first = items[0];
  EXPECT_TRUE(first != 7 && holds(items, Ints(count, first)));
  return first == 1;
}

TEST_F(Dispatch, AutomaticKeepsDeviceDataOnAGpu) {
  bolt::cl::detail::set_overrides(ctl, {bolt::cl::detail::Strategy::gpu, {}});
  EXPECT_TRUE(runs_on_device<Device>(ctl, 1));
  EXPECT_TRUE(runs_on_device<Device>(ctl, 1'000'000));
}

TEST_F(Dispatch, AutomaticTakesACpuDevicesVectorsForHostData) {
  const bool is_cpu = ctl.getDevice().getInfo<CL_DEVICE_TYPE>() & CL_DEVICE_TYPE_CPU;
  // On Mesa the host has only a copy of a vector, so that stays on the device.
  const bool is_host_data = is_cpu && !bolt::cl::detail::target_of(ctl).device->is_mesa;
  EXPECT_NE(runs_on_device<Device>(ctl, 1), is_host_data);
  EXPECT_NE(runs_on_device<Device>(ctl, 1'000'000), is_host_data);
}

TEST_F(Dispatch, AutomaticLeavesToACpuDeviceWhatOnlyItCanDo) {
  const auto is_run_there = [&](const auto& policy, Device<int> items) {
    bolt::cl::transform(policy, WHOLE(items), items.begin(), OnDevice());
    return bolt::cl::count(ctl, WHOLE(items), 1) == 3;
  };
  EXPECT_TRUE(is_run_there(bolt::cl::no_wait(ctl), Device<int>(3)));
  const cl::Buffer hidden(ctl.getContext(), CL_MEM_HOST_NO_ACCESS, 3 * sizeof(int));
  EXPECT_TRUE(is_run_there(ctl, Device<int>(hidden)));
  ctl.setCompileOptions("-DANY");
  EXPECT_TRUE(is_run_there(ctl, Device<int>(3)));
}

TEST_F(Dispatch, AutomaticKeepsSmallHostRangesOnTheHost) {
  EXPECT_FALSE(runs_on_device<Host>(ctl, 1));
  EXPECT_FALSE(runs_on_device<Host>(ctl, 5000));
}

TEST_F(Dispatch, AutomaticRunsWorkItemFunctionsOnTheDevice) {
  Ints items(5);
  bolt::cl::generate(ctl, items.begin(), items.end(), ItemIndex());
  EXPECT_EQ(items, indices(5));
}

TEST_F(Dispatch, AutomaticDoesNotHideCodeThatFails) {
  Device<int> items(5);
  EXPECT_REFUSAL(bolt::cl::reduce(ctl, items.begin(), items.end(), "#error no such code\n"),
                 "no such code");
}

TEST_F(Dispatch, ForcedModesIgnoreWhereTheDataIs) {
  for (const auto mode : {control::SerialCpu, control::MultiCoreCpu}) {
    ctl.setForceRunMode(mode);
    EXPECT_FALSE(runs_on_device<Device>(ctl, 100'000));
  }
  ctl.setForceRunMode(control::OpenCL);
  EXPECT_TRUE(runs_on_device<Host>(ctl, 1));
}

TEST_F(Dispatch, AControlMadeFromAQueueUsesIt) {
  control from_queue(ctl.getCommandQueue());
  EXPECT_TRUE(runs_on_device<Host>(from_queue, 1));
}

TEST_F(Dispatch, WithoutADeviceOnlyOpenClModeFails) {
  ctl.setCommandQueue({});
  Ints items(300'000);
  bolt::cl::copy_n(ctl, bolt::cl::counting_iterator<int>(0, ctl), items.size(), items.rbegin());
  bolt::cl::sort(ctl, items.begin(), items.end());
  EXPECT_TRUE(holds(items, indices(items.size())));
  ctl.setForceRunMode(control::OpenCL);
  EXPECT_REFUSAL(bolt::cl::sort(ctl, items.begin(), items.end()), "CL_DEVICE_NOT_FOUND");
}

TEST_F(Dispatch, AutomaticHonoursNoUseHost) {
  ctl.setUseHost(control::NoUseHost);
  EXPECT_TRUE(runs_on_device<Host>(ctl, 1));
}

/// Finds each size up to a million at which `call` changes its path, and compares the calls on both
/// sides of it. Returns how many there are.
int compare_around_thresholds(control& ctl, auto call) {
  const Bolt<WithControl> lib{{ctl}};
  const auto path_for = [&](std::size_t size) {
    Ints items(size);
    const bolt::cl::profile profile;
    call(lib, Span<Ints::iterator>{WHOLE(items)});
    for (const bolt::cl::activity& each : profile.activities()) {
      if (each.kind == bolt::cl::activity_kind::path) return each.name;
    }
    return std::string();
  };
  int thresholds = 0;
  for (std::size_t size = 16; size < 1U << 20U; size *= 2) {
    const std::string path = path_for(size);
    if (path_for(2 * size) == path) continue;
    std::size_t below = size;
    for (std::size_t step = size / 2; step > 0; step /= 2) {
      if (path_for(below + step) == path) below += step;
    }
    SCOPED_TRACE(path + " up to " + std::to_string(below));
    EXPECT_NE(path_for(below + 1), path);
    compare<Host>(lib, 1, call, random_ints(below));
    compare<Host>(lib, 1, call, random_ints(below + 1));
    ++thresholds;
  }
  return thresholds;
}

TEST_F(Dispatch, AutomaticIsRightOnBothSidesOfItsThresholds) {
  // Until the driver has started, the path of a sort also depends on the sorts before it.
  ASSERT_NE(ctl.getCommandQueue()(), nullptr);
  const auto transform = [](auto lib, auto a) { lib.transform(WHOLE(a), a.begin(), Linear{3, 1}); };
  const auto scan = [](auto lib, auto a) { lib.inclusive_scan(WHOLE(a), a.begin()); };
  const auto sort = [](auto lib, auto a) { lib.sort(WHOLE(a)); };
  const int least = tbb::info::default_concurrency() > 1 ? 1 : 0;
  EXPECT_GE(compare_around_thresholds(ctl, transform), 1);
  EXPECT_GE(compare_around_thresholds(ctl, scan), least);
  EXPECT_GE(compare_around_thresholds(ctl, sort), least);
}

/// A binary functor that notes whether a second thread calls it, and gives one time to wake up.
struct ThreadSpy {
  std::atomic<bool>* shared;
  std::thread::id caller = std::this_thread::get_id();

  bool operator()(int a, int b) const {
    if (std::this_thread::get_id() != caller) *shared = true;
    if (!*shared && a % 64 == 0) std::this_thread::sleep_for(std::chrono::microseconds(100));
    return a < b;
  }
};

TEST_F(Dispatch, OnlyMultiCoreModeUsesOtherThreads) {
  Ints a;
  Ints b;
  Ints out;
  const std::vector<std::function<void(ThreadSpy)>> engines{
      [&](ThreadSpy f) { bolt::cl::transform(ctl, a.begin(), a.end(), b.begin(), b.begin(), f); },
      [&](ThreadSpy f) { bolt::cl::min_element(ctl, a.begin(), a.end(), f); },
      [&](ThreadSpy f) {
        bolt::cl::inclusive_scan_by_key(ctl, a.begin(), a.end(), b.begin(), out.begin(), f);
      },
      [&](ThreadSpy f) {
        bolt::cl::merge(ctl, a.begin(), a.end(), b.begin(), b.end(), out.begin(), f);
      },
      [&](ThreadSpy f) { bolt::cl::sort(ctl, a.begin(), a.end(), f); }};
  for (const bool multicore : {false, true}) {
    ctl.setForceRunMode(multicore ? control::MultiCoreCpu : control::SerialCpu);
    for (const auto& engine : engines) {
      // Odd items spare the serial path the waiting.
      a = b = multicore ? indices(200'000) : Ints(200'000, 1);
      out.resize(2 * a.size());
      std::atomic<bool> shared = false;
      engine({&shared});
      EXPECT_EQ(shared, multicore && tbb::info::default_concurrency() > 1);
    }
  }
}

TEST_P(HostOnly, PlainLambdasOnDeviceData) {
  const auto with_lambdas = [](auto lib, auto items) {
    const Ints table = random_ints(2001);
    const auto look_up = [&](int x) { return table.begin()[x + 1000]; };
    lib.transform(items.begin(), items.end(), items.begin(), look_up);
    lib.stable_sort(items.begin(), items.end(), [](int a, int b) { return a % 10 < b % 10; });
    return lib.reduce(items.begin(), items.end(), 0, [](int a, int b) { return a ^ b; });
  };
  compare(Bolt<WithControl>{{ctl}}, 3, with_lambdas, random_ints(20'011));
}

TEST_P(HostOnly, StringsAreItems) {
  const auto work = [](auto lib) {
    auto words =
        mapped(random_ints(9001), [](int x) { return std::to_string(x) + " is a number"; });
    auto joined = words;
    lib.sort(words.begin(), words.end());
    lib.inclusive_scan_by_key(words.begin(), words.end(), joined.begin(), joined.begin());
    lib.fill_n(words.begin(), 3, std::string("filled"));
    words.push_back(std::to_string(lib.count(words.begin(), words.end(), std::string("filled"))));
    return std::pair(words, joined);
  };
  EXPECT_TRUE(work(Bolt<WithControl>{{ctl}}) == work(Standard()));
}

TEST_P(HostOnly, AFunctorsExceptionReachesTheCaller) {
  Ints items = indices(20'011);
  const auto fail = [](int x) { return x == 15'000 ? throw std::domain_error("mine") : x; };
  EXPECT_THROW(bolt::cl::transform(ctl, items.begin(), items.end(), items.begin(), fail),
               std::domain_error);
}

TEST_F(Dispatch, AutomaticCallsAHostGeneratorInOrder) {
  Ints items(300'000);
  bolt::cl::generate(ctl, items.begin(), items.end(), [next = 0]() mutable { return next++; });
  EXPECT_TRUE(holds(items, indices(items.size())));
}

}  // namespace
}  // namespace support
