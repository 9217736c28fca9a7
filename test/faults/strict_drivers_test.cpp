// The engines under the rules of drivers that are stricter than this machine's.
#include <algorithm>
#include <cstdint>
#include <deque>

#include "bolt/cl/algorithm.h"
#include "faults/posing.h"
#include "support/guarded.h"
#include "support/items.h"

namespace fault_test {
namespace {

namespace bc = bolt::cl;
using namespace support;
using bc::detail::Strategy;

/// A GPU without `double`. The layer always refuses transfers of 0 bytes and empty launches.
class StrictGpu : public testing::Test {
 protected:
  /// Calls whose ranges or results are empty must leave `out` alone.
  template <class Container>
  void expect_nothing_written(Container in, Container out) {
    const Ints offsets{0, 0, 0};
    const auto first = in.begin();
    const auto to = out.begin();
    for (const auto& last : {first, in.end()}) {
      EXPECT_TRUE(bc::copy_if(ctl, first, last, to, Above{9}) == to);
      EXPECT_TRUE(bc::set_difference(ctl, first, last, first, last, to) == to);
      EXPECT_TRUE(bc::set_difference(ctl, first, first, first, last, to) == to);
      EXPECT_TRUE(bc::partial_sort_copy(ctl, first, last, to, to) == to);
    }
    bc::transform(ctl, first, first, to, Linear{3, 1});
    bc::inclusive_scan(ctl, first, first, to);
    bc::merge(ctl, first, first, first, first, to);
    bc::sort(ctl, to, to);
    bc::segmented_sort(ctl, to, to, offsets.begin(), offsets.end());
    bc::reduce_by_key(ctl, first, first, first, to, to + 1);
    EXPECT_EQ(bc::reduce(ctl, first, first, 5), 5);
    EXPECT_TRUE(bc::find(ctl, first, first, 1) == first);
    EXPECT_EQ(Ints(out.begin(), out.end()), (Ints{9, 8, 7}));
  }

  const Pose gpu{driver.poses_as_gpu};
  const Pose no_double{driver.lacks_double};
  control ctl = fresh_control(Strategy::gpu);
};

TEST_F(StrictGpu, TakesEmptyRangesAndResults) {
  expect_nothing_written(Ints{1, 2, 3}, Ints{9, 8, 7});
  expect_nothing_written(Deque<int>{1, 2, 3}, Deque<int>{9, 8, 7});
  expect_nothing_written(Device<int>({1, 2, 3}, ctl), Device<int>({9, 8, 7}, ctl));
}

TEST_F(StrictGpu, CoversLongRangesWithSeveralLaunches) {
  const Pose quick(driver.cuts_launches_short);
  const bc::counting_iterator<std::int64_t> positions(0);
  constexpr std::int64_t stretch = std::int64_t{1} << 31;
  Device<int> reached(65, 0, CL_MEM_READ_WRITE, true, ctl);
  const bc::view<int> marks = reached;
  const auto mark = BOLT_LAMBDA((marks), (std::int64_t i) {
    if (i % (std::int64_t{1} << 31) == 0) marks[static_cast<std::size_t>(i >> 31)] += 1;
    return i;
  });
  bc::for_each_n(ctl, positions, 64 * stretch + 1, mark);
  EXPECT_EQ(reached, Ints(65, 1));

  const auto wanted = bc::make_transform_iterator(positions, mark);
  bc::lower_bound(ctl, positions, positions + 5, wanted, wanted + 2 * stretch + 1,
                  bc::make_discard_iterator());
  EXPECT_EQ(Ints(reached.begin(), reached.begin() + 4), (Ints{2, 2, 2, 1}));
}

TEST_F(StrictGpu, NamesItsLimitWhereALaunchCannotBeDivided) {
  const auto own_index = BOLT_LAMBDA((), () { return get_global_id(0); });
  EXPECT_REFUSAL(bc::generate_n(ctl, bc::make_discard_iterator(), std::int64_t{1} << 32, own_index),
                 "fewer than 2^32");
}

TEST_F(StrictGpu, RefusesDoubleByName) {
  const Host<double> items{1.5, 2.5};
  EXPECT_REFUSAL(bc::reduce(ctl, items.begin(), items.end()), "cl_khr_fp64");
}

TEST(OtherDriver, ThatAnswersNvidiasQueriesGetsNoPtx) {
  const cl::Platform platform(control::getDefault().getDevice().getInfo<CL_DEVICE_PLATFORM>());
  if (platform.getInfo<CL_PLATFORM_VENDOR>().starts_with("NVIDIA"))
    GTEST_SKIP() << "this is NVIDIA's own driver";
  const Pose gpu(driver.poses_as_gpu);
  const Pose nvidia(driver.poses_as_nvidia);
  control ctl(control::getDefaultCommandQueue());
  EXPECT_NE(bc::detail::target_of(ctl).strategy, Strategy::nvidia);
  Ints items{1, 2, 3};
  bc::inclusive_scan(ctl, items.begin(), items.end(), items.begin());
  EXPECT_EQ(items, (Ints{1, 3, 6}));
}

TEST(OtherDriver, ThatAnswersNvidiasQueriesWrapsShortsAsTheHostDoes) {
  const Pose nvidia(driver.poses_as_nvidia);
  control ctl(control::getDefaultCommandQueue());
  ctl.setForceRunMode(control::OpenCL);
  const Host<short> items{-32768, -32767, -1, 0, 1, 32767};
  const auto negated_thrice = BOLT_LAMBDA((), (short x) {
    x *= -1;
    return static_cast<int>(static_cast<short>(0 - static_cast<short>(x * -1)));
  });
  Ints expected(items.size());
  Ints results(items.size());
  std::ranges::transform(items, expected.begin(), negated_thrice);
  bc::transform(ctl, items.begin(), items.end(), results.begin(), negated_thrice);
  EXPECT_EQ(results, expected);
}

}  // namespace
}  // namespace fault_test
