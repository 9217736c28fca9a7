// `half` as an item: its limits, and its place among the floating-point keys.
#include <cmath>
#include <limits>
#include <set>
#include <sstream>

#include "bolt/cl/iterator/random_iterator.h"
#include "bolt/cl/ranges.h"
#include "bolt/cl/vec.h"
#include "support/compare.h"
#include "support/items.h"

// clang-format off
BOLT_FUNCTOR(HalfLimit, struct HalfLimit {
  float operator()(std::int64_t which) const {
    using Limits = std::numeric_limits<bolt::cl::half>;
    // NOLINTNEXTLINE(modernize-avoid-c-arrays)
    const float limits[] = {Limits::lowest(), Limits::max(), Limits::min(), Limits::denorm_min(),
                            Limits::epsilon(), Limits::infinity(), float(Limits::digits),
                            Limits::quiet_NaN() == Limits::quiet_NaN() ? 1.0F : 0.0F};
    return limits[which];
  }
};);
// clang-format on

namespace support {
namespace {

namespace bc = bolt::cl;

BACKEND_SUITE(Half, joined(host_paths(), own_strategy()));

constexpr float not_a_number = std::numeric_limits<float>::quiet_NaN();

TEST_P(Half, HasTheLimitsOfBinary16) {
  Host<float> limits(8);
  bc::tabulate(ctl, WHOLE(limits), HalfLimit());
  EXPECT_EQ(limits, (Host<float>{-65504, 65504, 0x1p-14F, 0x1p-24F, 0x1p-10F, INFINITY, 11, 0}));
}

TEST_P(Half, SortsWithNansLast) {
  Host<float> expected = mapped(random_ints(301), [](int x) {
    if (x % 7 == 0) return not_a_number;
    const auto number = static_cast<float>(x);
    return x % 5 == 0 ? std::copysign(0.0F, number) : number;
  });
  Host<bc::half> items(WHOLE(expected));
  bc::stable_sort(ctl, WHOLE(items));
  std::stable_sort(expected.begin(),
                   std::stable_partition(WHOLE(expected), [](float x) { return !std::isnan(x); }));
  const auto canonical = [](float x) { return std::isnan(x) ? not_a_number : x; };
  EXPECT_TRUE(holds(mapped(items, canonical), expected));
}

TEST_P(Half, IsSummedExactlyCountedInBinsAndDrawnAtRandom) {
  // A float would lose the last item, and the tie would then go down.
  const Host<bc::half> items{2048, 1, 0x1p-24F};
  EXPECT_EQ(bc::reproducible_sum(ctl, WHOLE(items)), 2050);
  Ints counts(2);
  bc::histogram(ctl, WHOLE(items), WHOLE(counts), bc::half(0), bc::half(2));
  EXPECT_EQ(counts, (Ints{1, 1}));

  const auto random = bc::make_uniform_iterator<bc::half>(1, 1024, 1027);
  Host<bc::half> drawn(100);
  bc::copy_n(ctl, random, drawn.size(), drawn.begin());
  EXPECT_TRUE(std::equal(WHOLE(drawn), random));
  EXPECT_EQ(std::set<float>(WHOLE(drawn)), (std::set<float>{1024, 1025, 1026}));
}

TEST(HalfValues, CountStreamHashAndAreConstants) {
  using Counter = bc::counting_iterator<bc::half>;
  EXPECT_EQ(bc::reduce(Counter(1), Counter(5)), 10);
  static_assert(bc::half(1.5F) * bc::half(2) == 3);
  bc::half number = 0;
  std::istringstream("2.5") >> number;
  EXPECT_EQ(number++, 2.5F);
  EXPECT_EQ(number, 3.5F);
  EXPECT_EQ(std::hash<bc::half>()(0.0F), std::hash<bc::half>()(-0.0F));
}

TEST(NanRule, HoldsForExtremesWiderComparatorsAndProjections) {
  const Host<bc::half> halves{not_a_number, 2, 1};
  EXPECT_EQ(bc::min_element(WHOLE(halves)) - halves.begin(), 2);
  EXPECT_EQ(bc::max_element(WHOLE(halves)) - halves.begin(), 1);

  Host<float> floats{2, not_a_number, 1};
  bc::sort(WHOLE(floats), std::less<double>());  // NOLINT(modernize-use-transparent-functors)
  EXPECT_TRUE(floats[0] == 1 && floats[1] == 2);

  using Row = std::pair<float, int>;
  Host<Row> rows{{2, 0}, {not_a_number, 1}, {1, 2}};
  bc::ranges::sort(rows, {}, &Row::first);
  EXPECT_EQ(mapped(rows, [](Row row) { return row.second; }), (Ints{2, 0, 1}));
}

TEST(HalfValues, AreComparedAndAddedAsFloats) {
  const Host<bc::half> items{0.1F, 2048, 1};
  EXPECT_EQ(bc::binary_search(items.begin(), items.begin() + 2, 0.1F),
            std::binary_search(items.begin(), items.begin() + 2, 0.1F));
  Host<float> sums(2);
  bc::inclusive_scan(items.begin() + 1, items.end(), sums.begin());
  EXPECT_EQ(sums, (Host<float>{2048, 2049}));
}

}  // namespace
}  // namespace support
