// Many threads, queues and contexts.
#include <chrono>
#include <latch>
#include <semaphore>
#include <thread>

#include "support/compare.h"

namespace support {
namespace {

BACKEND_SUITE(Concurrency, every_mode());
BACKEND_SUITE(Contexts, own_strategy());

void scan_and_check(control& ctl, std::size_t count) {
  const auto scan = [](auto lib, auto in, auto out) {
    lib.inclusive_scan(in.begin(), in.end(), out.begin());
  };
  compare<Host>(Bolt<WithControl>{{ctl}}, 3, scan, random_ints(count), room<int>(count));
}

/// Starts `body(i)` on eight threads at the same moment, and waits for them.
void on_many_threads(const std::function<void(std::size_t)>& body) {
  constexpr std::size_t count = 8;
  std::latch start(count);
  std::vector<std::jthread> threads;
  threads.reserve(count);
  for (std::size_t i = 0; i < count; ++i) {
    threads.emplace_back([&, i] {
      start.arrive_and_wait();
      EXPECT_NO_THROW(body(i));
    });
  }
}

TEST_P(Concurrency, ThreadsShareAControlAndAnInput) {
  const Ints items = random_ints(50'003);
  Device<int> shared(items.begin(), items.end());
  on_many_threads([&](std::size_t thread) {
    const auto skip = static_cast<std::ptrdiff_t>(thread);
    Ints expected(items.begin() + skip, items.end());
    Standard::sort(expected.begin(), expected.end());
    for (int round = 0; round < 3; ++round) {
      Device<int> own(expected.size());
      bolt::cl::copy(ctl, shared.begin() + skip, shared.end(), own.begin());
      bolt::cl::sort(ctl, own.begin(), own.end());
      EXPECT_TRUE(holds(own, expected));
    }
  });
}

// Migrating each new buffer to the device made NVIDIA's driver crash within a few hundred rounds.
TEST_P(Contexts, ThreadsAllocateOnOneQueue) {
  for (int round = 0; round < 40; ++round) {
    on_many_threads([](std::size_t thread) {
      for (int value = 0; value < 10; ++value)
        EXPECT_EQ(int(Device<int>(50'000 + thread, value).back()), value);
    });
  }
}

TEST_P(Contexts, ThreadsOnAColdContextShareOneProgram) {
  // Some drivers get each kernel as a program of its own.
  ctl.setCommandQueue(control::getDefaultCommandQueue());
  scan_and_check(ctl, 30'000);
  const std::size_t of_one_thread = programs_of(ctl).size();

  ctl.setCommandQueue(control::getDefaultCommandQueue());
  on_many_threads([&](std::size_t thread) {
    control own(ctl);
    if (thread % 2 == 0) own.setCommandQueue({ctl.getContext(), ctl.getDevice()});
    for (std::size_t round = 0; round < 4; ++round) scan_and_check(own, 30'000 + thread + round);
  });
  EXPECT_EQ(programs_of(ctl).size(), of_one_thread);
}

// llvmpipe corrupts its memory if two queues run one kernel at once.
TEST_P(Contexts, QueuesRunOneKernelSideBySide) {
  on_many_threads([&](std::size_t thread) {
    control own(ctl);
    own.setCommandQueue({ctl.getContext(), ctl.getDevice()});
    for (int round = 0; round < 600; ++round) {
      Device<int> items(cl::Buffer(ctl.getContext(), CL_MEM_READ_WRITE, (thread + 1) * sizeof(int)),
                        own);
      bolt::cl::fill(own, WHOLE(items), round);
      ASSERT_EQ(bolt::cl::reduce(own, WHOLE(items)), round * std::ssize(items));
    }
  });
}

TEST_P(Contexts, AVectorOfAnotherContextIsRefusedOnlyByTheDevice) {
  Device<int> items(100, 1);
  control other(control::getDefaultCommandQueue());
  ASSERT_NE(other.getContext()(), ctl.getContext()());
  EXPECT_REFUSAL(bolt::cl::fill(other, WHOLE(items), 2), "belongs to another context");
  EXPECT_TRUE(holds(items, Ints(100, 1)));
  other.setForceRunMode(control::SerialCpu);
  bolt::cl::fill(other, WHOLE(items), 3);
  EXPECT_TRUE(holds(items, Ints(100, 3)));
}

TEST_P(Contexts, EveryWaitModeBlocksUntilTheCallIsDone) {
  ctl.setCommandQueue({ctl.getContext(), ctl.getDevice()});
  const Device<int> ones(100'003, 1);
  Device<int> sums(ones.size());
  const auto scan = [&] { bolt::cl::inclusive_scan(ctl, WHOLE(ones), sums.begin()); };
  // From here on the call has nothing to build or move, and so no other reason to wait.
  scan();
  for (const auto mode :
       {control::BalancedWait, control::NiceWait, control::BusyWait, control::ClFinish}) {
    ctl.setWaitMode(mode);
    cl::UserEvent gate(ctl.getContext());
    const std::vector<cl::Event> after_gate{gate};
    ctl.getCommandQueue().enqueueBarrierWithWaitList(&after_gate);
    std::binary_semaphore returned(0);
    const std::jthread opener([&] {
      EXPECT_FALSE(returned.try_acquire_for(std::chrono::milliseconds(100)))
          << "mode " << mode << " returned before its commands could start";
      gate.setStatus(CL_COMPLETE);
    });
    scan();
    returned.release();
  }
  EXPECT_EQ(int(sums.back()), std::ssize(ones));
}

}  // namespace
}  // namespace support
