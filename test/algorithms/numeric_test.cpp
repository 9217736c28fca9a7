// Sequences, histograms and the standard's forms of the totals.
#include <cstdint>
#include <functional>
#include <limits>
#include <numeric>

#include "support/compare.h"
#include "support/items.h"

namespace support {
namespace {

namespace bc = bolt::cl;

BACKEND_SUITE(Numeric, every_mode());
BACKEND_SUITE(Histogram, every_strategy());

TEST_P(Numeric, Sequences) {
  Device<int> items(4);
  bc::iota(ctl, items.begin(), items.end(), -1);
  EXPECT_EQ(items, (Ints{-1, 0, 1, 2}));
  bc::sequence(ctl, items.begin(), items.end());
  EXPECT_EQ(items, (Ints{0, 1, 2, 3}));
  bc::sequence(ctl, items.begin(), items.end(), 10, -3);
  EXPECT_EQ(items, (Ints{10, 7, 4, 1}));
  bc::tabulate(ctl, items.begin(), items.end(), bc::square<std::int64_t>());
  EXPECT_EQ(items, (Ints{0, 1, 4, 9}));
}

TEST_P(Numeric, TheStandardsFormsOfTheTotals) {
  const auto totals = [](auto lib, auto a, auto b) {
    return std::array{
        lib.transform_reduce(WHOLE(a), 5, bc::minimum<int>(), Linear{3, 1}),
        lib.transform_reduce(WHOLE(a), b.begin(), 5),
        lib.transform_reduce(WHOLE(a), b.begin(), 5, bc::bit_xor<int>(), Weighted{3})};
  };
  const auto scans = [](auto lib, auto a, auto w, auto x, auto y, auto z) {
    const std::plus<> plus;
    const Linear f{3, 1};
    return std::array{PLACE(w, inclusive_scan, WHOLE(a), w.begin(), plus, 5),
                      PLACE(x, transform_inclusive_scan, WHOLE(a), x.begin(), plus, f),
                      PLACE(y, transform_inclusive_scan, WHOLE(a), y.begin(), plus, f, 5),
                      PLACE(z, transform_exclusive_scan, WHOLE(a), z.begin(), 5, plus, f)};
  };
  sweep(ctl, {Engine::reduce, 4, 9001}, totals, random_ints, random_stencil);
  sweep(ctl, {Engine::scan, 4, 9001}, scans, random_ints, room<int>, room<int>, room<int>,
        room<int>);
}

TEST(ArgumentOrders, TheStandardsWinsATie) {
  const Ints items{1, 2, 3};
  Ints out(3);
  const auto tens = [](auto... terms) { return 10 * (terms + ...); };
  const auto sum = [](auto... terms) { return (terms + ...); };
  bc::transform_inclusive_scan(items.begin(), items.end(), out.begin(), tens, sum);
  Ints expected(3);
  std::transform_inclusive_scan(items.begin(), items.end(), expected.begin(), tens, sum);
  EXPECT_EQ(out, expected);
}

TEST_P(Histogram, CountsBinNumbersAndIgnoresOthers) {
  for (const std::size_t n : {0U, 1U, 4097U, 100'003U}) {
    for (const std::size_t bins : {1U, 700U, 20'000U}) {
      const Ints numbers = mapped(random_ints(n), Linear{bins > 700 ? 21 : 1, 0});
      Ints expected(bins);
      for (const int number : numbers) {
        if (std::cmp_less(static_cast<unsigned>(number), bins)) ++expected.begin()[number];
      }
      const Device<int> items = numbers;
      Device<int> counts(bins, -1);
      EXPECT_EQ(bc::histogram(ctl, items.begin(), items.end(), counts.begin(), counts.end()),
                counts.end());
      EXPECT_EQ(counts, expected) << n << " items in " << bins << " bins";
    }
  }
}

TEST_P(Histogram, FindsTheBinsOfSignedBytes) {
  const Host<std::int8_t> bytes =
      mapped(random_ints(100'003), [](int i) { return static_cast<std::int8_t>(i); });
  Ints expected(7);
  for (const std::int8_t byte : bytes) {
    if (byte >= -100 && byte < 110) ++expected.begin()[(byte + 100) / 30];
  }
  const Device<std::int8_t> items = bytes;
  Ints counts(7);
  bc::histogram(ctl, WHOLE(items), WHOLE(counts), -100, 110);
  EXPECT_EQ(counts, expected);
}

TEST_P(Numeric, EvenBinsOfIntegersAreExact) {
  __extension__ using Exact = __int128;
  using Limits = std::numeric_limits<std::int64_t>;
  for (const auto& [lower, upper] : {std::pair<std::int64_t, std::int64_t>{-5, 2},
                                     {0, 1000},
                                     {-7, 1LL << 32},
                                     {Limits::min(), Limits::max()}}) {
    for (const int bins : {1, 3, 64, 1001}) {
      const Exact width = Exact{upper} - lower;
      Host<std::int64_t> items{upper, Limits::min()};
      for (int bin = 0; bin < bins; ++bin) {
        const auto edge = static_cast<std::int64_t>(lower + width * bin / bins);
        items.insert(items.end(), {edge, edge + 1});
      }
      Ints expected(static_cast<std::size_t>(bins));
      Ints counts = expected;
      for (const std::int64_t item : items) {
        if (item >= lower && item < upper)
          ++expected.begin()[static_cast<std::int64_t>((Exact{item} - lower) * bins / width)];
      }
      bc::histogram(ctl, items.begin(), items.end(), counts.begin(), counts.end(), lower, upper);
      EXPECT_EQ(counts, expected) << bins << " bins from " << lower;
    }
  }
}

TEST_P(Numeric, AFloatOnAnEdgeIsInTheBinAboveIt) {
  for (int width = 1; width < 60; ++width) {
    const Host<float> items = mapped(indices(10 * static_cast<std::size_t>(width)),
                                     [](int i) { return static_cast<float>(i); });
    Ints counts(10);
    bc::histogram(ctl, WHOLE(items), WHOLE(counts), 0, 10 * width);
    EXPECT_EQ(counts, Ints(10, width));
  }
}

TEST_P(Numeric, FunctorsWithoutATypeTakeAny) {
  Ints items{1, 3, 2};
  bc::sort(ctl, WHOLE(items), bc::greater<>());
  bc::inclusive_scan(ctl, WHOLE(items), items.begin(), 10, bc::plus<>());
  EXPECT_EQ(items, (Ints{13, 15, 16}));
  static_assert(bc::detail::radix_key<int, bc::greater<>>().has_value());
}

TEST_P(Numeric, BinsOfFloatsAreHalfOpen) {
  const Device<float> items{-0.1F,
                            0.0F,
                            0.25F,
                            0.3F,
                            std::nextafter(1.0F, 0.0F),
                            1.0F,
                            std::numeric_limits<float>::quiet_NaN()};
  Ints counts(4);
  bc::histogram(ctl, items.begin(), items.end(), counts.begin(), counts.end(), 0, 1);
  EXPECT_EQ(counts, (Ints{1, 2, 0, 1}));
  const Host<float> edges{-1.0F, 0.0F, 0.0F, 0.3F, 1.0F};
  bc::histogram(ctl, items.begin(), items.end(), edges.begin(), edges.end(), counts.begin());
  EXPECT_EQ(counts, (Ints{1, 0, 2, 2}));
  EXPECT_REFUSAL(bc::histogram(ctl, items.begin(), items.end(), counts.begin(), counts.end(), 1, 1),
                 "the lower one below the upper");
}

}  // namespace
}  // namespace support
