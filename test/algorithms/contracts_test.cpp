// What selections, searches and segments do with bad input, and without waiting.
#include <algorithm>
#include <array>
#include <limits>

#include "support/compare.h"
#include "support/items.h"

namespace support {
namespace {

namespace bc = bolt::cl;

BACKEND_SUITE(Contracts, every_mode());
BACKEND_SUITE(BrokenOrders, every_strategy());

TEST_P(Contracts, AShortOutputGetsWhatFitsAndAnError) {
  const Device<int> items{1, 2, 3, 4, 5};
  Device<int> out{0, 0, 0};
  EXPECT_EQ(bc::copy_if(ctl, WHOLE(items), out.begin(), Exceeds{2}), out.end());
  EXPECT_REFUSAL(bc::copy_if(ctl, WHOLE(items), out.begin() + 1, Exceeds{0}),
                 "room for 2 of the 5");
  EXPECT_EQ(out, (Ints{3, 1, 2}));
  EXPECT_REFUSAL(bc::set_union(ctl, WHOLE(items), WHOLE(items), out.begin(), Coarsely()),
                 "room for 3 of the 5");
  EXPECT_REFUSAL(bc::copy_if(ctl, WHOLE(items), out.end(), Exceeds{0}), "room for 0 of the 5");
}

TEST_P(Contracts, AMiddleMustLieInItsRange) {
  Device<int> items{3, 2, 1};
  Device<int> other{3, 2, 1};
  EXPECT_REFUSAL(bc::rotate(ctl, items.begin() + 1, items.begin(), items.end()),
                 "outside the range");
  EXPECT_REFUSAL(bc::nth_element(ctl, items.begin(), other.begin(), items.end()),
                 "outside the range");
  EXPECT_EQ(items, other);
}

TEST_P(Contracts, WrongOffsetsAreNamedAndChangeNothing) {
  Device<int> items{3, 2, 1};
  for (const auto& [offsets, cause] : {std::pair{Ints{0, 2, 1}, "offset 2 is 1"},
                                       {Ints{-1, 2}, "offset 0 is -1"},
                                       {Ints{0, 2, 4}, "offset 2 is 4"}}) {
    EXPECT_REFUSAL(bc::segmented_sort(ctl, WHOLE(items), WHOLE(offsets)), cause);
    EXPECT_REFUSAL(bc::segmented_reduce(ctl, WHOLE(items), WHOLE(offsets), items.begin()), cause);
  }
  EXPECT_EQ(items, (Ints{3, 2, 1}));
}

TEST_P(Contracts, ResultsReachTheirElements) {
  const bc::no_wait later(ctl);
  Device<int> items{1, 1, 5, 9, 9};
  Device<int> out(5);
  Device<std::ptrdiff_t> counts(5);
  Device<bool> flags(2, true);
  Device<bc::pair<std::ptrdiff_t, std::ptrdiff_t>> ends(2);
  bc::find(later.into(counts[0]), WHOLE(items), 9);
  bc::copy_if(later.into(counts[1]), WHOLE(items), out.begin(), Exceeds{1});
  bc::set_union(later.into(counts[2]), WHOLE(items), WHOLE(items), out.begin(), Coarsely());
  bc::upper_bound(later.into(counts[3]), WHOLE(items), 1);
  bc::any_of(later.into(flags[0]), WHOLE(items), Exceeds{9});
  bc::includes(later.into(flags[1]), items.begin() + 2, items.end(), items.begin(),
               items.begin() + 1, Coarsely());
  bc::minmax_element(later.into(ends[0]), WHOLE(items), Coarsely());
  bc::equal_range(later.into(ends[1]), WHOLE(items), 5, Coarsely());
  bc::unique(later.into(counts[4]), WHOLE(items), Alike());
  EXPECT_EQ(counts, (Host<std::ptrdiff_t>{3, 3, 5, 2, 3}));
  EXPECT_EQ(flags, (Host<bool>{false, false}));
  EXPECT_EQ(ends, (Host<bc::pair<std::ptrdiff_t, std::ptrdiff_t>>{{0, 4}, {2, 3}}));
}

TEST_P(Contracts, AResultWithoutAPlaceChangesNothing) {
  Device<int> items{1, 1, 5};
  EXPECT_REFUSAL(bc::unique(bc::no_wait(ctl), WHOLE(items), Alike()), "needs a place");
  EXPECT_EQ(items, (Ints{1, 1, 5}));
}

TEST_P(Contracts, NumbersOfTwoTypesKeepTheirValues) {
  const Ints odd{16'777'217};
  const Host<float> halves{0.5F};
  Ints out(2);
  bc::merge(ctl, WHOLE(odd), WHOLE(halves), out.begin());
  EXPECT_EQ(out, (Ints{0, 16'777'217}));
  bc::set_difference(ctl, WHOLE(odd), WHOLE(halves), out.begin());
  EXPECT_EQ(out[0], 16'777'217);
  EXPECT_EQ(bc::inner_product(ctl, out.begin(), out.begin() + 1, halves.begin(), 0.0F),
            8'388'608.0F);
}

// A CPU driver keeps the items of a whole group on one stack.
TEST_P(Contracts, LargeItemsGetSmallGroups) {
  Host<Bytes4096> items(300);
  for (cl_ulong i = 0; Bytes4096& item : items) item.parts[7] = i++ / 5;
  Ints places(items.size());
  bc::lower_bound(ctl, WHOLE(items), WHOLE(items), places.begin());
  EXPECT_EQ(places, mapped(indices(300), [](int i) { return i / 5 * 5; }));
  const Ints offsets{0, 10, 15};
  Host<Bytes4096> sums(2);
  bc::segmented_reduce(ctl, WHOLE(items), WHOLE(offsets), sums.begin());
  EXPECT_EQ(sums[0].parts[7], 5U);
  EXPECT_EQ(sums[1].parts[7], 10U);
}

TEST_P(Contracts, NansLoseAndGoLast) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  Device<float> items{nan, 2.0F, 1.0F, 2.0F, nan};
  const auto [least, greatest] = bc::minmax_element(ctl, WHOLE(items));
  EXPECT_EQ(least - items.begin(), 2);
  EXPECT_EQ(greatest - items.begin(), 3);
  EXPECT_EQ(bc::is_sorted_until(ctl, WHOLE(items)) - items.begin(), 1);
}

/// Distinct items of both signs, between stretches that no call is given.
struct FencedItems {
  static constexpr int fence = 5000;
  static constexpr int count = 40'009;

  Ints original = mapped(shuffled_indices(count + 2 * fence), Linear{1, -count / 2});
  Device<int> items = original;
  Span<Device<int>::iterator> range{items.begin() + fence, items.end() - fence};

  /// Passes if items have moved only within the segments of `range`.
  testing::AssertionResult moved_only_within(const Ints& offsets) const {
    const auto settled = [&](Ints all) {
      const auto first = all.begin() + fence;
      for (std::size_t i = 1; i < offsets.size(); ++i) {
        std::sort(first + offsets[i - 1], first + offsets[i]);
      }
      return all;
    };
    return holds(settled(items), settled(original));
  }
};

/// The kinds of `BrokenOrder` that are broken without NaNs too.
constexpr std::array broken_orders{BrokenOrder{1}, BrokenOrder{2}, BrokenOrder{3}};

TEST_P(BrokenOrders, LeaveEachSegmentItsItems) {
  const Ints offsets{0, 5, 60, 130, FencedItems::count};
  for (const BrokenOrder order : broken_orders) {
    const FencedItems fenced;
    bc::segmented_sort(ctl, WHOLE(fenced.range), WHOLE(offsets), order);
    EXPECT_TRUE(fenced.moved_only_within(offsets)) << "kind " << order.kind;
  }
}

TEST_P(BrokenOrders, LoseNoItemToNthElement) {
  for (const BrokenOrder order : broken_orders) {
    const FencedItems fenced;
    const auto [first, last] = fenced.range;
    bc::nth_element(ctl, first, first + 999, last, order);
    EXPECT_TRUE(fenced.moved_only_within({0, FencedItems::count})) << "kind " << order.kind;
  }
}

TEST_P(BrokenOrders, AUnionOfUnsortedRangesHasOnlyTheirItems) {
  const FencedItems fenced;
  const auto [first, last] = fenced.range;
  const Ints blank = room<int>(fenced.original.size());
  Device<int> out = blank;
  const auto middle = first + 15'000;
  const auto written =
      bc::set_union(ctl, first, middle, middle, last, out.begin(), Coarsely()) - out.begin();
  ASSERT_TRUE(written > 0 && written <= FencedItems::count) << written;

  const Ints given = in_order(
      {fenced.original.begin() + FencedItems::fence, fenced.original.end() - FencedItems::fence});
  const Ints result(out);
  EXPECT_TRUE(std::all_of(result.begin(), result.begin() + written,
                          [&](int item) { return std::ranges::binary_search(given, item); }));
  EXPECT_TRUE(std::equal(result.begin() + written, result.end(), blank.begin()));
  EXPECT_TRUE(holds(fenced.items, fenced.original));
}

}  // namespace
}  // namespace support
