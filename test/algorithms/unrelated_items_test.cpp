// Merges and set operations of ranges whose items have no common type, or projections of their own.
#include <algorithm>
#include <iterator>
#include <tuple>

#include "bolt/cl/algorithm.h"
#include "support/compare.h"

// clang-format off
BOLT_FUNCTOR(Sale, struct Sale {
  int id;
  int customer;
  bool operator==(const Sale& other) const { return id == other.id && customer == other.customer; }
};);
// It compares no two items of one range.
BOLT_FUNCTOR(ByCustomer, struct ByCustomer {
  bool operator()(const Sale& sale, long customer) const { return sale.customer < customer; }
  bool operator()(long customer, const Sale& sale) const { return customer < sale.customer; }
};);
// clang-format on

namespace support {
namespace {

namespace bc = bolt::cl;

using Sales = Host<Sale>;

BACKEND_SUITE(UnrelatedItems, every_strategy());
BACKEND_SUITE(TwoProjections, joined(host_paths(), own_strategy()));

/// Sorted, in runs both short and longer than a tile.
Ints customers(const Ints& random) {
  return in_order(mapped(random, [](int x) { return x % 3 == 0 ? x % 5 : x; }));
}

Sales sales_of(const Ints& ids) {
  Sales sales;
  for (const int customer : ids) sales.push_back({static_cast<int>(sales.size()), customer});
  return sales;
}

TEST_P(UnrelatedItems, PairUpAsInTheStandard) {
  const Sales sales = sales_of(customers(random_ints(150001)));
  const Ints ids = customers(other_ints(90001));
  const Host<long> wanted(WHOLE(ids));
  Sales actual;
  Sales expected;
  bc::set_intersection(ctl, WHOLE(sales), WHOLE(wanted), std::back_inserter(actual), ByCustomer());
  std::set_intersection(WHOLE(sales), WHOLE(wanted), std::back_inserter(expected), ByCustomer());
  bc::set_difference(ctl, WHOLE(sales), WHOLE(wanted), std::back_inserter(actual), ByCustomer());
  std::set_difference(WHOLE(sales), WHOLE(wanted), std::back_inserter(expected), ByCustomer());
  EXPECT_TRUE(actual == expected);
}

TEST_P(TwoProjections, EachApplyToTheirOwnRange) {
  const Sales a = sales_of(customers(random_ints(70001)));
  const Sales b = mapped(customers(other_ints(50001)), [](int x) { return Sale{x, -1}; });
  Sales actual(a.size() + b.size());
  Sales expected = actual;
  bc::ranges::merge(ctl, a, b, actual, {}, &Sale::customer, &Sale::id);
  std::ranges::merge(a, b, expected.begin(), {}, &Sale::customer, &Sale::id);
  EXPECT_TRUE(actual == expected);

  const Ints ids = customers(other_ints(501));
  EXPECT_EQ(
      bc::ranges::set_difference(ctl, a, ids, actual, {}, &Sale::customer).out - actual.begin(),
      std::set_difference(WHOLE(a), WHOLE(ids), expected.begin(), ByCustomer()) - expected.begin());
  EXPECT_TRUE(actual == expected);
}

TEST(Pair, ServesAsTheStandardsDoes) {
  const bc::pair<int, float> both(1, 2.5F);
  const std::pair<long, double> wide = both;
  const std::tuple<int, double> row = both;
  EXPECT_TRUE(both == wide && row == std::tuple(1, 2.5));

  int first = 0;
  float second = 0;
  std::tie(first, second) = both;
  EXPECT_TRUE(first == 1 && second == 2.5F);
  std::tie(std::ignore, second) = bc::make_pair(7, 8.0F);
  EXPECT_EQ(second, 8);
  static_assert(std::is_trivially_copyable_v<bc::pair<int, float>>);
}

}  // namespace
}  // namespace support
