// Vectors that are made and dropped in a loop reuse their control's buffers.
#include <optional>
#include <vector>

#include "bolt/cl/fill.h"
#include "runtime/driver_spy.h"
#include "runtime/support.h"

namespace runtime_test {
namespace {

class VectorPool : public testing::Test {
 protected:
  bolt::cl::device_vector<int> filled(std::size_t count, int value = 0) const {
    return {count, value, CL_MEM_READ_WRITE, true, ctl};
  }

  static std::vector<int> items_of(const bolt::cl::device_vector<int>& vector) { return vector; }

  control ctl{control::getDefault().getCommandQueue()};
  DriverSpy spy;
};

TEST_F(VectorPool, ALoopAllocatesOnlyInItsFirstRoundAndSeesNoOldItems) {
  for (int round = 0; round < 10; ++round) {
    auto zeros = filled(100);
    auto copy = zeros;
    const bolt::cl::device_vector<int> listed({round, 2, 3}, ctl);
    EXPECT_EQ(items_of(zeros), std::vector<int>(100));
    EXPECT_EQ(items_of(copy), std::vector<int>(100));
    EXPECT_EQ(items_of(listed), (std::vector{round, 2, 3}));
    zeros[7] = 7;
    copy.data()[8] = 8;
  }
  EXPECT_EQ(spy.allocations, 3);
  EXPECT_EQ(ctl.totalBufferSize(), 0U);
}

TEST_F(VectorPool, GivesOnlyBuffersOfTheSameSizeAndFlags) {
  filled(100);
  EXPECT_EQ(filled(99).getBuffer().getInfo<CL_MEM_SIZE>(), 99 * sizeof(int));
  const bolt::cl::device_vector<int> read_only(100, 0, CL_MEM_READ_ONLY, true, ctl);
  EXPECT_EQ(read_only.getBuffer().getInfo<CL_MEM_FLAGS>(), cl_mem_flags{CL_MEM_READ_ONLY});
}

TEST_F(VectorPool, LeavesAloneWhatTheProgramStillHolds) {
  const cl::Buffer taken = filled(100, 1).getBuffer();
  const auto mapped = filled(100, 2).data();
  EXPECT_EQ(bolt::cl::device_vector<int>(taken, ctl).size(), 100U);
  std::vector<int> wrapped(100, 3);
  EXPECT_EQ(
      bolt::cl::device_vector<int>(wrapped.begin(), wrapped.end(), CL_MEM_USE_HOST_PTR, ctl).size(),
      100U);

  const std::vector others{filled(100, 9), filled(100, 9), filled(100, 9), filled(100, 9)};
  EXPECT_EQ(items_of({taken, ctl}), std::vector<int>(100, 1));
  EXPECT_EQ(mapped[50], 2);
  EXPECT_EQ(wrapped, std::vector<int>(100, 3));
}

TEST_F(VectorPool, KeepsABufferBackWhileCommandsAreQueuedOnIt) {
  const auto unset = [&] {
    return bolt::cl::device_vector<int>(100, 0, CL_MEM_READ_WRITE, false, ctl);
  };
  std::optional first = unset();
  cl::UserEvent gate(ctl.getContext());
  const std::vector<cl::Event> gates{gate};
  ctl.getCommandQueue().enqueueBarrierWithWaitList(&gates);
  bolt::cl::fill(bolt::cl::no_wait(ctl), first->begin(), first->end(), 5);
  first.reset();

  spy.allocations = 0;
  const auto second = unset();
  EXPECT_EQ(spy.allocations, 1);
  gate.setStatus(CL_COMPLETE);
  ctl.getCommandQueue().finish();
  const auto third = unset();
  EXPECT_EQ(spy.allocations, 1);
}

TEST_F(VectorPool, HoldsLittleAndLetsGoWhenAsked) {
  const auto allocations_for = [&](std::size_t count) {
    spy.allocations = 0;
    filled(count);
    return spy.allocations.load();
  };
  for (std::size_t count = 1; count <= 33; ++count) filled(count);
  EXPECT_EQ(allocations_for(2), 0);
  EXPECT_EQ(allocations_for(1), 1);

  filled(33).clear();
  EXPECT_EQ(allocations_for(33), 1);
  ctl.freeBuffers();
  EXPECT_EQ(allocations_for(33), 1);
  ctl.setBufferLimit(32 * sizeof(int));
  EXPECT_EQ(allocations_for(33), 1);
  EXPECT_EQ(allocations_for(33), 1);
}

}  // namespace
}  // namespace runtime_test
