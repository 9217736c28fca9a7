#include "runtime/pinned_transfer.h"

#include <algorithm>
#include <future>
#include <numeric>
#include <vector>

#include "runtime/driver_spy.h"
#include "runtime/support.h"

namespace runtime_test {
namespace {

using bolt::cl::device_vector;

constexpr std::size_t bulk_items = bolt::cl::detail::bulk_bytes / sizeof(int);

class PinnedTransfer : public testing::Test {
 protected:
  PinnedTransfer() { spy.shares_host_memory = CL_FALSE; }

  /// Whether the items survive a trip to the device and back, placed after three others.
  static bool round_trip(std::size_t count, int start) {
    std::vector<int> items(count);
    std::iota(items.begin(), items.end(), start);
    device_vector<int> vector(3, 7);
    vector.insert(vector.end(), items.begin(), items.end());
    const auto mapped = vector.data();
    return mapped[2] == 7 && std::equal(items.begin(), items.end(), mapped.get() + 3);
  }

  DriverSpy spy;
};

TEST_F(PinnedTransfer, VectorsTravelInPartsAndArriveWhole) {
  spy.device_type = CL_DEVICE_TYPE_GPU;
  for (const std::size_t count : {bulk_items - 1, bulk_items, bulk_items + 1, 4 * bulk_items}) {
    EXPECT_TRUE(round_trip(count, 1)) << count;
  }
  spy.reads = spy.writes = 0;
  EXPECT_TRUE(round_trip(15 * bulk_items + 5, 2));
  EXPECT_GE(spy.writes, 8);
  EXPECT_GE(spy.reads, 8);
}

TEST_F(PinnedTransfer, TheRingIsKept) {
  const std::vector<int> items(4 * bulk_items, 1);
  device_vector<int> vector(items.begin(), items.end());
  spy.allocations = 0;
  vector.assign(items.begin(), items.end());
  EXPECT_EQ(spy.allocations, 0);
}

TEST_F(PinnedTransfer, ThreadsDoNotShareARing) {
  auto other = std::async(std::launch::async, round_trip, 9 * bulk_items, -5);
  EXPECT_TRUE(round_trip(9 * bulk_items, 5));
  EXPECT_TRUE(other.get());
}

TEST_F(PinnedTransfer, AFailureThrowsAndTheNextTransferWorks) {
  spy.failing_writes = 1;
  EXPECT_THROW(round_trip(4 * bulk_items, 0), cl::Error);
  EXPECT_TRUE(round_trip(4 * bulk_items, 0));
}

}  // namespace
}  // namespace runtime_test
