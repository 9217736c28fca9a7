// Views: in functors, as ranges, and in step with their vector.
#include <algorithm>

#include "bolt/cl/lambda.h"
#include "bolt/cl/reduce.h"
#include "kernels/support.h"

// clang-format off
// NOLINTBEGIN(modernize-avoid-c-arrays): device code
BOLT_FUNCTOR(Lookup,
  struct Lookup {
    char unaligned;
    bolt::cl::view<const int> tables[2];
    int operator()(int i) const { return tables[i % 2].empty() ? -1 : tables[i % 2][static_cast<size_t>(i / 2)]; }
  };
)

BOLT_DEVICE_CODE(
  inline int sum_of(bolt::cl::view<const int> items) {
    int sum = 0;
    for (const int item : items) sum += item;
    return sum;
  }
)
// NOLINTEND(modernize-avoid-c-arrays)
// clang-format on

namespace kernels_test {
namespace {

using bolt::cl::view;
using functors_test::mapped;

static_assert(std::ranges::random_access_range<view<int>>);
static_assert(std::convertible_to<view<int>, view<const int>>);
static_assert(!std::convertible_to<view<const int>, view<int>>);
static_assert(!std::convertible_to<device_vector<int>, view<const int>>);

/// Adds the first two items to the item at each of `places`.
void add_head(const control& ctl, view<int> items, const Ints& places) {
  mapped(ctl, places, BOLT_LAMBDA((items), (int i) {
           return items[static_cast<size_t>(i)] += sum_of(items.subview(0, 2));
         }));
}

MODE_SUITE(View);

TEST_P(View, ServesAFunctorAnywhereInItsState) {
  device_vector<int> table = on_device({10, 11, 12, 13});
  const Lookup lookup{0, {view(table).subview(2, 2), table}};
  EXPECT_EQ(mapped(ctl, iota(4), lookup), (Ints{12, 10, 13, 11}));
  table[2] = 99;
  EXPECT_EQ(mapped(ctl, iota(1), lookup), Ints{99});
  EXPECT_EQ(mapped(ctl, iota(2), Lookup{0, {{}, table}}), (Ints{-1, 10}));
}

TEST_P(View, IsNeverStaleNorLeavesItsVectorSo) {
  device_vector<int> vector = on_device({1, 2, 0, 0});
  const view items(vector);
  for (int round = 1; round <= 3; ++round) {
    EXPECT_EQ(vector[2], 3 * (round - 1));
    add_head(ctl, items, {2});
    EXPECT_EQ(items[2], 3 * round);
    vector[3] = round;
    add_head(device(), items, {3});
    EXPECT_EQ(vector[3], round + 3);
    items[3] = -round;
    EXPECT_EQ(contents(vector), (Ints{1, 2, 3 * round, -round}));
  }
}

TEST_P(View, IsARangeForTheAlgorithms) {
  device_vector<int> vector = on_device(iota(10));
  const view<const int> part = view(vector).subview(2, 3);
  EXPECT_EQ(bolt::cl::reduce(ctl, part.begin(), part.end()), 9);
  EXPECT_REFUSED(bolt::cl::reduce(ctl, part.begin(), part.end() + 1), "a view of 3 items");
}

TEST(Views, FollowTheirVectorsBuffer) {
  device_vector<int> first = on_device({1, 2, 0});
  const view items(first);
  device_vector<int> second = std::move(first);
  add_head(device(), items, {2});
  EXPECT_EQ(second[2], 3);
  second.clear();
  EXPECT_REFUSED(items[0], "emptied");
}

TEST(Views, AgreeWithMapsAndWrappedMemory) {
  Ints own{1, 2, 0};
  device_vector<int> wrapping(own.begin(), own.end(), CL_MEM_USE_HOST_PTR);
  const view items(wrapping);
  const auto map = wrapping.data();
  items[0] = 5;
  map[1] = 6;
  add_head(device(), items, {2});
  EXPECT_EQ(map[2], 11);
  EXPECT_EQ(items[2], 11);
  EXPECT_EQ(own[2], 11);
}

TEST(Views, HandASharedBufferBack) {
  device_vector<int> vector(1);
  const view items(vector);
  const cl::CommandQueue& queue = control::getDefault().getCommandQueue();
  int value = items[0] = 4;
  queue.enqueueReadBuffer(vector.getBuffer(), CL_TRUE, 0, sizeof value, &value);
  EXPECT_EQ(value++, 4);
  queue.enqueueWriteBuffer(vector.getBuffer(), CL_TRUE, 0, sizeof value, &value);
  EXPECT_EQ(items[0], 5);
}

TEST(Views, CheckTheirBoundsAndTheirVectorsFlags) {
  device_vector<int> vector(3, 0, CL_MEM_READ_ONLY);
  const view items(vector);
  EXPECT_REFUSED(items[3], "index 3 is out of range for a view of 3 items");
  EXPECT_REFUSED(*(items.begin() - 1), "index -1");
  EXPECT_REFUSED(items.subview(2, 2), "2 items from index 2");
  EXPECT_REFUSED(add_head(device(), items, {2}), "forbid");
}

}  // namespace
}  // namespace kernels_test
