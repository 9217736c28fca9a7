// What a first call builds, and building ahead.
#include <functional>
#include <limits>
#include <set>
#include <string>
#include <thread>

#include "bolt/cl/algorithm.h"
#include "faults/posing.h"
#include "support/guarded.h"
#include "support/items.h"

// clang-format off
BOLT_KERNEL(negate_each, (bolt::cl::view<int> items) { items[get_global_id(0)] *= -1; });
// clang-format on

namespace fault_test {
namespace {

namespace bc = bolt::cl;
using namespace support;
using bc::detail::Strategy;

TEST(FirstCall, BuildsOnlyTheKernelsThatItLaunches) {
  const control ctl = fresh_control(Strategy::cpu);
  std::set<std::string> launched;
  // A scan of one chunk needs no totals of chunks.
  for (const std::size_t size : {100U, 100'000U}) {
    Device<int> items(Ints(size, 1), ctl);
    const bc::profile profile;
    bc::inclusive_scan(ctl, items.begin(), items.end(), items.begin());
    EXPECT_EQ(items.back(), static_cast<int>(size));

    for (const bc::activity& each : profile.activities()) {
      if (each.kind == bc::activity_kind::kernel) launched.insert(each.name);
    }
    std::size_t built = 0;
    for (const auto& [key, value] : bc::programMap) {
      if (key.context == ctl.getContext()) built += value.program.getInfo<CL_PROGRAM_NUM_KERNELS>();
    }
    EXPECT_EQ(launched.size(), size == 100 ? 1U : 2U);
    EXPECT_EQ(built, launched.size());
  }
}

TEST(FirstCall, BuildsItsKernelsSideBySide) {
  if (std::thread::hardware_concurrency() < 2) GTEST_SKIP() << "there is one core";
  const Pose pose(driver.poses_as_gpu);
  const control ctl = fresh_control(Strategy::cpu);
  Device<int> items(Ints(100'000, 1), ctl);
  driver.holds_builds_until = driver.builds + 2;
  bc::inclusive_scan(ctl, items.begin(), items.end(), items.begin());
  EXPECT_EQ(driver.builds, driver.holds_builds_until.exchange(0));
  EXPECT_FALSE(driver.has_held_in_vain.exchange(false));
  EXPECT_EQ(items.back(), 100'000);
}

class BuildAhead : public testing::Test {
 protected:
  /// It gets `size` items, and as many again after them.
  template <class Vector>
  using Calls = std::function<void(const control&, Vector&, long size)>;

  template <class Vector = Device<int>>
  void expect_nothing_left_to_build(const control& ctl, std::initializer_list<long> sizes,
                                    const std::type_identity_t<Calls<Vector>>& calls) {
    const auto vector_of = [&](const Ints& items) {
      if constexpr (std::is_same_v<Vector, Ints>) {
        return items;
      } else {
        return Vector(items, ctl);
      }
    };
    const Ints few = random_ints(16);
    Vector sample = vector_of(few);
    const long before = driver.builds;
    const bc::profile profile;
    bc::build_ahead([&] { calls(ctl, sample, 8); }).get();
    EXPECT_EQ(
        std::ranges::count(profile.activities(), bc::activity_kind::kernel, &bc::activity::kind),
        0);
    EXPECT_EQ(Ints(sample), few);
    const long built = driver.builds;
    EXPECT_GT(built, before);

    control serial = ctl;
    serial.setForceRunMode(control::SerialCpu);
    for (const long size : sizes) {
      Vector items = vector_of(random_ints(static_cast<std::size_t>(2 * size)));
      Vector expected = items;
      calls(ctl, items, size);
      calls(serial, expected, size);
      EXPECT_TRUE(items == expected) << size;
      EXPECT_EQ(driver.builds, built) << size;
    }
  }
};

TEST_F(BuildAhead, CoversEveryEngineAtAnySize) {
  const auto is_odd = BOLT_LAMBDA((), (int x) { return x % 2 != 0; });
  expect_nothing_left_to_build(
      fresh_control(Strategy::cpu), {4, 5000, 300'000},
      [&](const control& ctl, auto& v, long size) {
        const auto first = v.begin();
        const auto last = first + size;
        const Device<long> offsets({0, 1, size / 64 + 1, size}, ctl);
        bc::segmented_sort(ctl, first, last, offsets.begin(), offsets.end());
        bc::partial_sort_copy(ctl, first, last, last, last + size / 4);
        bc::sort(ctl, first, last);
        bc::set_intersection(ctl, first, last, last, last + size / 4, last + size / 2);
        bc::find(ctl, first, last, 7);
        bc::reduce(ctl, first, last, 0, bc::bit_xor<int>());
        bc::remove_if(ctl, last, last + size / 4, is_odd);
        bc::fill(ctl, last, last + size / 4, 0);
      });
}

TEST_F(BuildAhead, CoversShortAndLongSortsOnAGpu) {
  expect_nothing_left_to_build(
      fresh_control(Strategy::gpu), {4, 100'000},
      [](const control& ctl, auto& v, long size) { bc::sort(ctl, v.begin(), v.begin() + size); });
}

TEST_F(BuildAhead, CoversBothSortsWhereTheItemsChooseOne) {
  const control ctl = fresh_control(Strategy::cpu);
  const auto by_half = BOLT_LAMBDA((), (float a, float b) { return a / 2 < b / 2; });
  Device<float> items(std::vector<float>(100'000, 1), ctl);
  const auto sort = [&] { bc::sort(ctl, items.begin(), items.end(), by_half); };
  bc::build_ahead(sort).get();
  const long built = driver.builds;
  const bc::profile profile;
  sort();
  items[7] = std::numeric_limits<float>::quiet_NaN();
  sort();
  EXPECT_EQ(driver.builds, built);
  std::set<std::string> methods;
  for (const bc::activity& each : profile.activities()) {
    if (each.kind == bc::activity_kind::method) methods.insert(each.name);
  }
  EXPECT_EQ(methods.size(), 2U);
}

TEST_F(BuildAhead, CoversSortsThatMoveItemsAsWords) {
  using Pairs = std::vector<std::pair<int, int>>;
  const control ctl = fresh_control(Strategy::cpu);
  Pairs pairs;
  for (const int each : random_ints(100'000)) pairs.emplace_back(each % 100, each);
  Device<Pairs::value_type> items(pairs, ctl);
  const auto sort = [&] { bc::sort(ctl, items.begin(), items.end()); };
  bc::build_ahead(sort).get();
  const long built = driver.builds;
  sort();
  EXPECT_EQ(driver.builds, built);
  std::ranges::sort(pairs);
  EXPECT_EQ(Pairs(items), pairs);
}

TEST_F(BuildAhead, CoversHostRangesThatGoInPieces) {
  control ctl = fresh_control(Strategy::cpu);
  bc::detail::set_overrides(ctl, {Strategy::cpu, {}, bc::detail::DeviceMemory{1 << 20, 1 << 18}});
  expect_nothing_left_to_build<Ints>(ctl, {4, 200'001}, [](const control& on, Ints& v, long size) {
    bc::inclusive_scan(on, v.begin(), v.begin() + size, v.begin() + size, bc::maximum<int>());
  });
}

TEST_F(BuildAhead, CoversUsersKernelsAndCallsThatDoNotWait) {
  expect_nothing_left_to_build(
      fresh_control(Strategy::cpu), {4, 5000}, [](const control& ctl, auto& v, long size) {
        bc::launch(ctl, negate_each, size, v);
        bc::reduce(bc::no_wait(ctl).into(v[0]), v.begin() + 1, v.end(), 0, bc::bit_xor<int>());
      });
}

TEST_F(BuildAhead, LeavesWhatRunsOnTheHostAlone) {
  control serial;
  serial.setForceRunMode(control::SerialCpu);
  std::vector<std::string> words{std::string(40, 'b'), "a"};
  const std::vector<std::string> before = words;
  bc::build_ahead([&] {
    bc::sort(serial, words.begin(), words.end());
    bc::reduce(serial, words.begin(), words.end(), std::string());
    bc::uninitialized_fill(serial, words.begin(), words.end(), "c");
    bc::destroy(serial, words.begin(), words.end());
  }).get();
  EXPECT_EQ(words, before);
}

TEST_F(BuildAhead, ReportsCodeThatDoesNotCompile) {
  const control ctl = fresh_control(Strategy::cpu);
  Device<int> items(Ints(4), ctl);
  const bc::function<int(int)> broken("broken", "int broken(int x) { return absent; }");
  auto built = bc::build_ahead(
      [&] { bc::transform(ctl, items.begin(), items.end(), items.begin(), broken); });
  EXPECT_REFUSAL(built.get(), "absent");
}

}  // namespace
}  // namespace fault_test
