// The estimates behind `Automatic`.
#include "dispatch/costs.h"

#include "bolt/cl/fill.h"
#include "bolt/cl/reduce.h"
#include "bolt/cl/sort.h"
#include "runtime/driver_spy.h"
#include "runtime/support.h"

namespace runtime_test {
namespace {

using bolt::cl::detail::Job;
using bolt::cl::detail::Strategy;
using bolt::cl::detail::Work;
using namespace std::chrono_literals;

bool gpu_wins(Work work, int log2_count, int threads) {
  const Job job{work, std::int64_t{1} << log2_count, 4};
  return time_on_gpu(job, threads, 132, Strategy::nvidia) < time_on_host(job, threads);
}

TEST(Costs, TheGpuTakesOverSoonerFromFewerCoresAndFromHarderWork) {
  EXPECT_FALSE(gpu_wins(Work::sorting, 10, 2));
  EXPECT_TRUE(gpu_wins(Work::sorting, 18, 16));
  EXPECT_FALSE(gpu_wins(Work::radix_sorting, 16, 16));
  EXPECT_FALSE(gpu_wins(Work::radix_sorting, 18, 16));
  EXPECT_TRUE(gpu_wins(Work::radix_sorting, 18, 2));
  EXPECT_TRUE(gpu_wins(Work::radix_sorting, 24, 16));
}

TEST(Costs, TheDriverStartsOnlyWhenSortsHaveLostAsMuchTime) {
  in_new_process({}, [] {
    const DriverSpy spy;
    Ints items(std::size_t{1} << 22);
    EXPECT_EQ(bolt::cl::reduce(items.begin(), items.end()), 0);
    bolt::cl::sort(items.begin(), items.end());
    EXPECT_EQ(spy.platform_listings, 0);

    EXPECT_FALSE(bolt::cl::detail::repays_starting_driver(300ms));
    EXPECT_TRUE(bolt::cl::detail::repays_starting_driver(300ms));
  });
}

TEST(Costs, TheHostMapsAVectorOnceForEachOfItsTurns) {
  if (control::getDefault().getDevice().getInfo<CL_DEVICE_TYPE>() != CL_DEVICE_TYPE_CPU)
    GTEST_SKIP() << "the host takes no turns with a GPU's vectors";
  control forced;
  forced.setForceRunMode(control::OpenCL);
  control automatic;
  automatic.setForceRunMode(control::Automatic);
  device_vector<int> items(5000, 1);
  for (int round = 0; round < 3; ++round) {
    const DriverSpy spy;
    for (int i = 0; i < 4; ++i) {
      bolt::cl::fill(automatic, items.begin(), items.end(), round + i);
      EXPECT_EQ(bolt::cl::reduce(automatic, items.begin(), items.end()), 5000 * (round + i));
    }
    EXPECT_LE(spy.maps, 1);
    EXPECT_EQ(bolt::cl::reduce(forced, items.begin(), items.end()), 5000 * (round + 3));
    bolt::cl::fill(forced, items.begin(), items.end(), -1);
    EXPECT_EQ(items[4999], -1);
  }
}

}  // namespace
}  // namespace runtime_test
