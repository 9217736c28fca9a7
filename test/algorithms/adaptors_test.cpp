// The iterators and functors that programs for Thrust use.
#include <algorithm>
#include <numeric>
#include <tuple>

#include "bolt/cl/algorithm.h"
#include "support/compare.h"
#include "support/items.h"

namespace support {
namespace {

namespace bc = bolt::cl;

BACKEND_SUITE(Adaptors, joined(host_paths(), own_strategy()));

TEST_P(Adaptors, ZipFunctionsTakeARowsItemsByValueOrReference) {
  const Ints a = random_ints(1001);
  const Ints b = other_ints(1001);
  Device<int> left = a;
  Device<int> right = b;
  using Zip = bc::zip_iterator<std::tuple<Device<int>::iterator, Device<int>::iterator>>;
  const Zip first(std::make_tuple(left.begin(), right.begin()));
  const Zip last = bc::make_zip_iterator(left.end(), right.end());
  static_assert(std::is_same_v<decltype(first + 1), Zip>);

  Ints expected(a.size());
  std::transform(WHOLE(a), b.begin(), expected.begin(), Weighted{3});
  Ints actual(a.size());
  bc::transform(ctl, first, last, actual.begin(), bc::make_zip_function(Weighted{3}));
  EXPECT_EQ(actual, expected);
  bc::for_each(ctl, first, last,
               bc::make_zip_function(BOLT_LAMBDA((), (const int& x, int& y) { y = 3 * x - y; })));
  EXPECT_TRUE(right == expected);
}

TEST_P(Adaptors, ATabulateOutputGetsEachResultWithItsPosition) {
  const Ints items = random_ints(5001);
  Ints expected(items.size() + 2);
  std::inclusive_scan(WHOLE(items), expected.rbegin() + 2);
  Device<int> actual(expected.size());
  const bc::view<int> places = actual;
  const auto backwards = bc::make_tabulate_output_iterator(
      BOLT_LAMBDA((places), (long i, int x) { places[places.size() - 1 - std::size_t(i)] = x; }));
  bc::inclusive_scan(ctl, WHOLE(items), backwards + 2);
  backwards[0] = expected.back() = 8;
  EXPECT_TRUE(actual == expected);
}

TEST_P(Adaptors, AnInputOutputIteratorReadsAndWritesThroughItsFunctors) {
  Ints expected = random_ints(3001);
  Device<int> items = expected;
  const auto first =
      bc::make_transform_input_output_iterator(items.begin(), Linear{-1, 5}, Linear{-1, 5});
  EXPECT_EQ(int{first[1]}, 5 - expected[1]);
  bc::sort(ctl, first, first + std::ssize(expected));
  std::sort(WHOLE(expected), std::greater<>());
  first[0] = first[2];
  expected[0] = expected[2];
  EXPECT_TRUE(items == expected);
}

TEST_P(Adaptors, AShuffleIteratorGivesTheOrderOfShuffle) {
  Ints expected(1000);
  std::iota(WHOLE(expected), 0);
  bc::shuffle(WHOLE(expected), 42);
  const auto order = bc::make_shuffle_iterator(1000, 42);
  Ints actual{order[0]};
  bc::copy(ctl, order + 1, order + 1000, std::back_inserter(actual));
  EXPECT_EQ(actual, expected);
  EXPECT_REFUSAL(bc::copy(ctl, order, order + 1001, actual.begin()), "has only 1000 items");
}

}  // namespace
}  // namespace support
