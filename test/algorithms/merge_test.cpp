// Sorts under any comparator, merge and binary_search.
#include <cmath>
#include <cstdint>
#include <limits>

#include "support/compare.h"
#include "support/items.h"

// clang-format off
BOLT_FUNCTOR(ByFactor, struct ByFactor {
  bool operator()(const Affine& f, const Affine& g) const {
    f.check();
    g.check();
    return f.a % 128 < g.a % 128;
  }
};);
// clang-format on

namespace support {
namespace {

BACKEND_SUITE(MergeEngine, every_device());
BACKEND_SUITE(MergeSort, every_strategy());
BACKEND_SUITE(MergeSortLargeKeys, every_local_memory());
BACKEND_SUITE(Merge, every_strategy());
BACKEND_SUITE(MergeInEveryMode, every_mode());

constexpr auto merge_both = [](auto lib, auto a, auto b, auto out) {
  return lib.merge(a.begin(), a.end(), b.begin(), b.end(), out.begin()) - out.begin();
};

TEST_P(MergeEngine, SortsPairsStably) {
  const auto sort = [](auto lib, auto keys, auto values) {
    lib.stable_sort_by_key(keys.begin(), keys.end(), values.begin(), ByHiddenBits());
  };
  sweep<Device>(ctl, {Engine::merge, 8}, sort, random_ints, indices);
  sweep<Host>(ctl, {Engine::merge, 8, 9001}, sort, random_ints, indices);
}

TEST_P(MergeSort, ComparesOnlyRealItems) {
  const SealWatch watch;
  const auto sort = [](auto lib, auto items) {
    lib.stable_sort(items.begin(), items.end(), ByFactor());
  };
  sweep(ctl, {Engine::merge, sizeof(Affine), 40'003}, sort, random_affines);
}

TEST_P(MergeSort, BrokenOrderLosesNoItem) {
  const auto key_of = [](int i) {
    return i % 5 == 0 ? std::numeric_limits<float>::quiet_NaN()
                      : static_cast<float>(i * 37 % 1001 - 500);
  };
  for (int kind = 0; kind < 4; ++kind) {
    for (const std::size_t count : {2U, 100U, 4097U, 30'011U}) {
      SCOPED_TRACE(testing::Message() << "kind " << kind << ", size " << count);
      Ints values = indices(count);
      Host<float> keys = mapped(values, key_of);
      bolt::cl::sort_by_key(ctl, keys.begin(), keys.end(), values.begin(), BrokenOrder{kind});
      EXPECT_TRUE(holds(keys, mapped(values, key_of)));
      Standard::sort(values.begin(), values.end());
      EXPECT_TRUE(holds(values, indices(count)));
    }
  }
}

TEST_P(MergeSortLargeKeys, KeysOf4096BytesWithValuesOf384) {
  const auto sort = [](auto lib, auto keys, auto values) {
    lib.sort_by_key(keys.begin(), keys.end(), values.begin());
  };
  sweep(ctl, {Engine::merge, 4480, 601}, sort, random_bits<Bytes4096>, random_bits<Bytes384>);
}

TEST_P(MergeEngine, Merges) {
  const auto a = [](std::size_t n) { return sorted_ints(n / 3); };
  const auto b = [](std::size_t n) { return other_sorted_ints(n - n / 3); };
  sweep<Device>(ctl, {Engine::merge, 4, 1'000'003}, merge_both, a, b, room<int>);
  sweep<Host>(ctl, {Engine::merge, 4, 40'003}, merge_both, b, a, room<int>);
}

TEST_P(Merge, RangesThatDoNotInterleave) {
  const Ints low = sorted_ints(9001);
  const Ints high = mapped(low, Linear{1, 5000});
  for (const auto& [a, b] : {std::pair{low, high}, {high, low}, {low, {}}, {{}, low}, {{0}, low}}) {
    compare(Bolt<WithControl>{{ctl}}, 5, merge_both, a, b, room<int>(a.size() + b.size()));
  }
}

TEST_P(Merge, TakesFromTheFirstOnTiesAndReadsOnlyItsRanges) {
  const SealWatch watch;
  const auto merge = [](auto lib, auto a, auto b, auto out) {
    lib.merge(a.begin(), a.end(), b.begin(), b.end(), out.begin(), ByFactor());
  };
  const auto sorted = [](std::size_t n) {
    Host<Affine> items = random_affines(n);
    Standard::stable_sort(items.begin(), items.end(), ByFactor());
    return items;
  };
  const auto a = [&](std::size_t n) { return sorted(n / 3); };
  const auto b = [&](std::size_t n) { return sorted(n - n / 3); };
  sweep(ctl, {Engine::merge, sizeof(Affine), 40'003}, merge, a, b, room<Affine>);
}

TEST_P(Merge, BinarySearchFindsEachItemAndNoGap) {
  for (const int count : {0, 1, 2, 3, 255, 256, 257, 65'537, 300'007}) {
    const Ints evens = mapped(indices(static_cast<std::size_t>(count)), Linear{2, 0});
    const Device<int> items(evens.begin(), evens.end());
    for (const int near : {0, count / 3, count, 2 * count - 2}) {
      for (int value = near - 2; value <= near + 2; ++value) {
        EXPECT_EQ(bolt::cl::binary_search(ctl, items.begin(), items.end(), value),
                  std::ranges::binary_search(evens, value))
            << value << " among " << count;
      }
    }
  }
}

TEST_P(MergeInEveryMode, MergesItemsOfDifferentTypes) {
  const Ints a{1, 2, 4};
  const Host<float> b{1.5F, 2.5F};
  Host<double> out(5);
  bolt::cl::merge(ctl, a.begin(), a.end(), b.begin(), b.end(), out.begin());
  EXPECT_EQ(out, (Host<double>{1, 1.5, 2, 2.5, 4}));
}

TEST_P(MergeInEveryMode, FloatsAreOrderedAsBySort) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const Host<float> a{0.0F, 3.0F, -nan};
  const Host<float> b{-0.0F, 4.0F, nan};
  Host<float> out(6);
  bolt::cl::merge(ctl, a.begin(), a.end(), b.begin(), b.end(), out.begin());
  EXPECT_TRUE(holds(out, Host<float>{0.0F, -0.0F, 3.0F, 4.0F, -nan, nan}));
  EXPECT_TRUE(bolt::cl::binary_search(ctl, out.begin(), out.end(), 4.0F));
  EXPECT_FALSE(bolt::cl::binary_search(ctl, out.begin(), out.end(), 5.0F));
}

}  // namespace
}  // namespace support
