#include <array>

#include "runtime/driver_spy.h"
#include "runtime/support.h"
#include "runtime/target.h"

namespace runtime_test {
namespace {

using bolt::cl::detail::acquire_scratch;

static_assert(std::is_same_v<control::buffPointer, boost::shared_ptr<cl::Buffer>>);

std::size_t size_of(const control::buffPointer& buffer) { return buffer->getInfo<CL_MEM_SIZE>(); }

TEST(Pool, HandsOutExactSizesWithOneReference) {
  const control ctl;
  const auto buffer = ctl.acquireBuffer(401);
  EXPECT_EQ(size_of(buffer), 401U);
  EXPECT_EQ(buffer->getInfo<CL_MEM_REFERENCE_COUNT>(), 1U);
  EXPECT_EQ(buffer->getInfo<CL_MEM_FLAGS>(), cl_mem_flags{CL_MEM_READ_WRITE});
}

TEST(Pool, CountsBusyAndIdleBytes) {
  const control ctl;
  auto first = ctl.acquireBuffer(400);
  const auto second = ctl.acquireBuffer(400);
  EXPECT_NE((*first)(), (*second)());
  EXPECT_EQ(ctl.totalBufferSize(), 800U);
  first.reset();
  EXPECT_EQ(ctl.totalBufferSize(), 800U);
}

TEST(Pool, AWarmRequestTakesTheBestFitAndAllocatesNothing) {
  const control ctl;
  std::array{ctl.acquireBuffer(1000), ctl.acquireBuffer(100), ctl.acquireBuffer(500)}.fill({});
  const DriverSpy spy;
  const auto middle = acquire_scratch(ctl, 101);
  const auto small = acquire_scratch(ctl, 0);
  EXPECT_EQ(size_of(middle), 500U);
  EXPECT_EQ(size_of(small), 100U);
  EXPECT_EQ(size_of(acquire_scratch(ctl, 1)), 1000U);
  EXPECT_EQ(middle->getInfo<CL_MEM_REFERENCE_COUNT>(), 1U);
  EXPECT_EQ(spy.allocations, 0);
}

TEST(Pool, KeepsTheLatestIdleBuffersWithinItsLimit) {
  control ctl;
  EXPECT_EQ(ctl.getBufferLimit(), std::nullopt);
  ctl.setBufferLimit(700);
  std::array buffers{ctl.acquireBuffer(200), ctl.acquireBuffer(300), ctl.acquireBuffer(400),
                     ctl.acquireBuffer(800)};
  EXPECT_EQ(ctl.totalBufferSize(), 1700U);
  buffers.fill({});
  EXPECT_EQ(ctl.totalBufferSize(), 700U);
  EXPECT_EQ(control(ctl).getBufferLimit(), 700U);

  ctl.acquireBuffer(300);
  ctl.setBufferLimit(500);
  EXPECT_EQ(ctl.totalBufferSize(), 300U);
}

TEST(Pool, ByDefaultKeepsHalfOfTheDevicesMemory) {
  const control ctl;
  DriverSpy spy;
  spy.memory_bytes = 2000;
  std::array{ctl.acquireBuffer(1000), ctl.acquireBuffer(1001)}.fill({});
  EXPECT_EQ(ctl.totalBufferSize(), 1000U);
}

TEST(Pool, ReplacesABufferThatIsTooSmall) {
  const control ctl;
  ctl.acquireBuffer(400);
  ctl.acquireBuffer(404);
  EXPECT_EQ(ctl.totalBufferSize(), 404U);
}

TEST(Pool, KeepsFlagsAndContextsApart) {
  control ctl;
  ctl.acquireBuffer(400);
  EXPECT_EQ(size_of(ctl.acquireBuffer(100, CL_MEM_READ_ONLY)), 100U);
  ctl.setCommandQueue(foreign_queue());
  EXPECT_EQ(ctl.acquireBuffer(10)->getInfo<CL_MEM_CONTEXT>()(), ctl.getContext()());
  EXPECT_EQ(ctl.totalBufferSize(), 510U);
}

TEST(Pool, AHostPointerAlwaysMakesABufferThatIsNotKept) {
  const control ctl;
  for (const int value : {1, 2}) {
    const auto buffer =
        ctl.acquireBuffer(sizeof value, CL_MEM_READ_ONLY | CL_MEM_COPY_HOST_PTR, &value);
    EXPECT_EQ(contents(device_vector<int>(*buffer)), Ints{value});
    EXPECT_EQ(ctl.totalBufferSize(), sizeof value);
  }
  EXPECT_EQ(ctl.totalBufferSize(), 0U);
}

TEST(Pool, FreeingLeavesBusyBuffersValid) {
  control ctl;
  auto busy = ctl.acquireBuffer(100);
  ctl.acquireBuffer(200);
  ctl.freeBuffers();
  EXPECT_EQ(ctl.totalBufferSize(), 100U);
  EXPECT_EQ(size_of(busy), 100U);
  busy.reset();
  EXPECT_EQ(ctl.totalBufferSize(), 0U);
}

TEST(Pool, AHandleOutlivesItsControl) {
  const auto buffer = control().acquireBuffer(100);
  EXPECT_EQ(size_of(buffer), 100U);
}

TEST(Pool, ForgetsABufferThatWasAssignedOver) {
  const control ctl;
  *ctl.acquireBuffer(100) = cl::Buffer(ctl.getContext(), CL_MEM_READ_WRITE, 4);
  EXPECT_EQ(size_of(ctl.acquireBuffer(100)), 100U);
}

TEST(Pool, RefusesAnImpossibleSize) {
  const control ctl;
  const std::size_t bytes = ctl.getDevice().getInfo<CL_DEVICE_MAX_MEM_ALLOC_SIZE>() + 1;
  EXPECT_REFUSED(acquire_scratch(ctl, bytes),
                 "cannot allocate " + std::to_string(bytes) + " bytes");
  EXPECT_REFUSED(ctl.acquireBuffer(0), "CL_INVALID_BUFFER_SIZE");
  EXPECT_EQ(size_of(acquire_scratch(ctl, 8)), 8U);
}

TEST(Pool, GivesUpEveryPoolsIdleBuffersWhenMemoryRunsOut) {
  const control ctl;
  const control other;
  const auto busy = other.acquireBuffer(10);
  other.acquireBuffer(1000);
  DriverSpy spy;
  spy.failing_allocations = 1;
  EXPECT_EQ(size_of(acquire_scratch(ctl, 64)), 64U);
  EXPECT_EQ(other.totalBufferSize(), 10U);
}

TEST(Pool, ReportsExhaustionThatOnlyTheFirstUseWouldShow) {
  const control ctl(second_queue());
  DriverSpy spy;
  spy.device_type = CL_DEVICE_TYPE_GPU;
  spy.failing_fills = 2;
  EXPECT_REFUSED(acquire_scratch(ctl, 64), "out of memory: CL_MEM_OBJECT_ALLOCATION_FAILURE");
  EXPECT_EQ(ctl.totalBufferSize(), 0U);
  EXPECT_EQ(size_of(acquire_scratch(ctl, 64)), 64U);
}

TEST(Pool, NeverGivesTwoThreadsOneBuffer) {
  const control ctl;
  in_threads(4, [&](std::size_t thread) {
    for (int round = 0; round < 50; ++round) {
      const auto buffer = acquire_scratch(ctl, sizeof thread);
      std::size_t seen = 0;
      ctl.getCommandQueue().enqueueWriteBuffer(*buffer, CL_TRUE, 0, sizeof thread, &thread);
      ctl.getCommandQueue().enqueueReadBuffer(*buffer, CL_TRUE, 0, sizeof seen, &seen);
      EXPECT_EQ(seen, thread);
    }
  });
  EXPECT_LE(ctl.totalBufferSize(), 4 * sizeof(std::size_t));
}

}  // namespace
}  // namespace runtime_test
