// Random iterators and shuffles.
#include <algorithm>
#include <cmath>
#include <limits>
#include <map>
#include <numbers>
#include <random>

#include "support/compare.h"
#include "support/items.h"

namespace support {
namespace {

namespace bc = bolt::cl;

BACKEND_SUITE(Randomness, every_mode());

// The known answers that Philox's authors publish with Random123.
TEST(Philox, GivesThePublishedWords) {
  using bc::detail::accessors::philox;
  EXPECT_EQ(philox(0, 0, 0).first, 0xE169C58D'6627E8D5U);
  EXPECT_EQ(philox(0, 0, 0).second, 0x9B00DBD8'BC57AC4CU);
  const auto digits_of_pi =
      philox(0x299F31D0'A4093822U, 0x85A308D3'243F6A88U, 0x03707344'13198A2EU);
  EXPECT_EQ(digits_of_pi.first, 0x94FDCCEB'D16CFE09U);
  EXPECT_EQ(digits_of_pi.second, 0x24126EA1'5001E420U);
}

TEST_P(Randomness, ItemsHaveTheHostsBits) {
  const auto dice = bc::make_uniform_iterator(1, std::int64_t{-3}, std::int64_t{1} << 40);
  const auto shares = bc::make_uniform_iterator(2, -1.0F, 3.0F) + (std::int64_t{1} << 33);
  const auto floats = bc::make_normal_iterator(3, 1.0F, 2.5F);
  const auto doubles = bc::make_normal_iterator<double>(4);
  constexpr std::size_t n = 20'000;
  Host<std::int64_t> a(n);
  Host<float> b(n);
  Host<float> c(n);
  Host<double> d(n);
  bc::copy_n(ctl, bc::make_zip_iterator(dice, shares, floats, doubles), n,
             bc::make_zip_iterator(a.begin(), b.begin(), c.begin(), d.begin()));
  EXPECT_TRUE(holds(a, Host<std::int64_t>(dice, dice + n)));
  EXPECT_TRUE(holds(b, Host<float>(shares, shares + n)));
  EXPECT_TRUE(holds(c, Host<float>(floats, floats + n)));
  EXPECT_TRUE(holds(d, Host<double>(doubles, doubles + n)));
}

/// Pearson's statistic for outcomes that are all as likely.
template <class Outcome>
double unevenness(const std::map<Outcome, int>& counts, int trials) {
  const double expected = trials / static_cast<double>(counts.size());
  double sum = 0;
  for (const auto& [outcome, count] : counts) sum += std::pow(count - expected, 2) / expected;
  return sum;
}

TEST(UniformIterator, ReachesBothBoundsEvenly) {
  std::map<int, int> counts;
  std::for_each_n(bc::make_uniform_iterator(5, -2, 3), 60'000, [&](int face) { ++counts[face]; });
  ASSERT_EQ(counts.size(), 6U);
  EXPECT_EQ(counts.begin()->first, -2);
  EXPECT_LT(unevenness(counts, 60'000), 20.5);

  constexpr float most = std::numeric_limits<float>::max();
  const auto widest = bc::make_uniform_iterator(5, -most, most);
  EXPECT_NEAR(
      static_cast<double>(std::count_if(widest, widest + 10'000, [](float x) { return x < 0; })),
      5000, 200);
  EXPECT_REFUSAL(bc::make_uniform_iterator(5, 2, 1), "the low one first");
}

TEST(NormalIterator, IsBoxAndMullersTransform) {
  const auto doubles = bc::make_normal_iterator<double>(6);
  const auto floats = bc::make_normal_iterator<float>(6);
  for (int i = 0; i < 20'000; ++i) {
    const auto [first, second] = bc::detail::accessors::philox(6, static_cast<unsigned>(i), 0);
    const long double size = std::sqrt(-2 * std::log(first * 0x1p-64L)) *
                             std::sin(second * 0x1p-65L * std::numbers::pi_v<long double>);
    const auto expected = static_cast<double>(second % 2 == 0 ? size : -size);
    ASSERT_NEAR(doubles[i], expected, 1e-13);
    ASSERT_NEAR(floats[i], expected, 2e-5);
  }
}

TEST_P(Randomness, AShuffleDependsOnlyOnItsSeed) {
  control serial;
  serial.setForceRunMode(control::SerialCpu);
  for (const std::size_t n : {0U, 1U, 2U, 64U, 65U, 4097U, 70'001U}) {
    Ints expected = indices(n);
    Device<int> items = expected;
    Device<int> copy(n);
    bc::shuffle(serial, expected.begin(), expected.end(), 7);
    EXPECT_EQ(bc::shuffle_copy(ctl, items.begin(), items.end(), copy.begin(), 7), copy.end());
    bc::shuffle(ctl, items.begin(), items.end(), 7);
    EXPECT_EQ(items, expected);
    EXPECT_EQ(copy, expected);
    EXPECT_EQ(in_order(expected), indices(n));
  }
}

TEST(Shuffle, ReachesEachPermutationEvenly) {
  std::map<Ints, int> counts;
  for (int seed = 0; seed < 12'000; ++seed) {
    Ints items = indices(5);
    bc::shuffle(items.begin(), items.end(), seed);
    ++counts[items];
  }
  EXPECT_EQ(counts.size(), 120U);
  EXPECT_LT(unevenness(counts, 12'000), 173);
}

TEST(Shuffle, AdvancesAnEngine) {
  std::mt19937 engine(1);  // NOLINT(bugprone-random-generator-seed): the test must repeat
  Ints first = indices(50);
  Ints second = first;
  bc::shuffle(first.begin(), first.end(), engine);
  bc::ranges::shuffle(second, engine);
  EXPECT_NE(first, second);
}

}  // namespace
}  // namespace support
