// Calls whose items, `init`, values and outputs have different types, against `std::`.
#include <cstdint>
#include <numeric>
#include <string>

#include "support/compare.h"
#include "support/items.h"

// clang-format off
BOLT_DEVICE_CODE(
  struct Tally {
    int count;
    float sum;
    bool operator==(const Tally&) const = default;
  };

  struct Tallying {
    Tally operator()(Tally a, Tally b) const { return {a.count + b.count, a.sum + b.sum}; }
    Tally operator()(Tally a, float b) const { return {a.count + 1, a.sum + b}; }
    Tally operator()(float a, Tally b) const { return (*this)(b, a); }
    Tally operator()(float a, float b) const { return {2, a + b}; }
  };

  struct Labelled {
    int label;
    int amount;
    Labelled(int both) : label(both), amount(both) {}
    Labelled& operator=(int only) { amount = only; return *this; }
    bool operator==(const Labelled&) const = default;
  };

  struct ByValue {
    bool operator()(std::int64_t a, std::int64_t b) const { return a < b; }
  };

  struct Follows {
    bool operator()(int previous, int item) const { return item == previous + 1; }
  };
);
// clang-format on

namespace support {
namespace {

namespace bc = bolt::cl;

BACKEND_SUITE(MixedTypes, joined(host_paths(), own_strategy()));
// The views that convert are the same on every path, so most pairs of types need no device.
BACKEND_SUITE(MixedTypesOnHost, host_paths());

/// Enough for several chunks. Their sums are exact in a `float`.
template <class T>
Host<T> numbers(int divisor = 1) {
  return mapped(random_ints(5003), [divisor](int x) {
    const int eighth = x / 8;
    return static_cast<T>(static_cast<T>(eighth) / static_cast<T>(divisor));
  });
}

template <class Item, class Init>
void expect_products_as_the_standards(control& ctl, Init init) {
  const Host<Item> items = numbers<Item>();
  EXPECT_EQ(bc::inner_product(ctl, WHOLE(items), items.begin(), init),
            std::inner_product(WHOLE(items), items.begin(), init));
}

TEST_P(MixedTypes, ProductsOfNarrowIntegersArePromoted) {
  expect_products_as_the_standards<std::int8_t>(ctl, 0);
}

TEST_P(MixedTypesOnHost, Products) {
  expect_products_as_the_standards<std::uint8_t>(ctl, 0L);
  expect_products_as_the_standards<short>(ctl, 0.5);
}

template <class Out, class Item>
void expect_scans_as_the_standards(control& ctl, const Host<Item>& items, auto... init) {
  Host<Out> ours(items.size());
  Host<Out> theirs(items.size());
  bc::inclusive_scan(ctl, WHOLE(items), ours.begin(), std::plus(), init...);
  std::inclusive_scan(WHOLE(items), theirs.begin(), std::plus(), init...);
  EXPECT_TRUE(holds(ours, theirs));
  if constexpr (sizeof...(init) > 0) {
    bc::exclusive_scan(ctl, WHOLE(items), ours.begin(), init...);
    std::exclusive_scan(WHOLE(items), theirs.begin(), init...);
    EXPECT_TRUE(holds(ours, theirs));
  }
}

TEST_P(MixedTypes, AScanOfFloatsIsCutOnlyAsItIsStored) {
  expect_scans_as_the_standards<int>(ctl, numbers<float>(4));
}

TEST_P(MixedTypesOnHost, Scans) {
  expect_scans_as_the_standards<int>(ctl, numbers<int>(), 0.75);
  expect_scans_as_the_standards<float>(ctl, Ints{1 << 24, 1, 1, 1});
  expect_scans_as_the_standards<short>(ctl, Ints{70000, -1, 2, -70000});
  expect_scans_as_the_standards<double>(ctl, numbers<std::int8_t>(), std::int64_t{1} << 40);

  const Host<float> quarters = numbers<float>(4);
  Ints ours(quarters.size());
  Ints theirs = ours;
  bc::transform_exclusive_scan(ctl, WHOLE(quarters), ours.begin(), std::negate(), 0.5, std::plus());
  std::transform_exclusive_scan(WHOLE(quarters), theirs.begin(), 0.5, std::plus(), std::negate());
  EXPECT_TRUE(holds(ours, theirs));

  // A narrow `init` cuts nothing either.
  bc::exclusive_scan(ctl, WHOLE(quarters), ours.begin(), 0);
  std::exclusive_scan(WHOLE(quarters), theirs.begin(), 0.0F);
  EXPECT_TRUE(holds(ours, theirs));
}

TEST_P(MixedTypes, ItemsThatAreNoTotalsReachTheOperatorAsTheyAre) {
  for (const Host<float>& items : {Host<float>{2.5F}, numbers<float>(2)}) {
    const Tally init{1, 0.5F};
    EXPECT_EQ(bc::reduce(ctl, WHOLE(items), init, Tallying()),
              std::reduce(WHOLE(items), init, Tallying()));
    Host<Tally> ours(items.size());
    Host<Tally> theirs(items.size());
    bc::exclusive_scan(ctl, WHOLE(items), ours.begin(), init, Tallying());
    std::exclusive_scan(WHOLE(items), theirs.begin(), init, Tallying());
    EXPECT_TRUE(holds(ours, theirs));
  }
}

TEST_P(MixedTypesOnHost, SegmentsTakeItemsAsTheyAre) {
  const Host<float> items{0.5F, 0.75F, 1.75F};
  const Ints offsets{0, 1, 3};
  Host<Tally> tallies(2);
  bc::segmented_reduce(ctl, WHOLE(items), WHOLE(offsets), tallies.begin(), Tally(), Tallying());
  EXPECT_EQ(tallies, (Host<Tally>{{1, 0.5F}, {2, 2.5F}}));
  Ints sums(2);
  bc::segmented_reduce(ctl, WHOLE(items), WHOLE(offsets), sums.begin());
  EXPECT_EQ(sums, (Ints{0, 2}));
}

TEST_P(MixedTypes, RunLengthsFollowUnique) {
  const Ints items = random_stencil(9001);
  Ints heads;
  Ints lengths;
  for (std::size_t i = 0; i < items.size(); ++i) {
    if (i > 0 && Follows()(items[i - 1], items[i])) {
      ++lengths.back();
    } else {
      heads.push_back(items[i]);
      lengths.push_back(1);
    }
  }
  Ints our_heads(heads.size());
  Ints our_lengths(heads.size());
  bc::run_length_encode(ctl, WHOLE(items), our_heads.begin(), our_lengths.begin(), Follows());
  EXPECT_TRUE(holds(our_heads, heads));
  EXPECT_TRUE(holds(our_lengths, lengths));
}

TEST_P(MixedTypesOnHost, ARunLongerThanItsLengthCanSayKeepsItsFirstKey) {
  const Ints items = indices(300);
  int head = -1;
  std::uint8_t length = 0;
  bc::run_length_encode(ctl, WHOLE(items), &head, &length, Follows());
  EXPECT_EQ(head, 0);
}

TEST_P(MixedTypes, MergesCompareAndStoreEachItemInItsOwnType) {
  const Ints a = sorted_ints(3001);
  const Host<unsigned> b{0, 7, 4'000'000'000U};
  Host<std::int64_t> ours(a.size() + b.size());
  Host<std::int64_t> theirs = ours;
  bc::merge(ctl, WHOLE(a), WHOLE(b), ours.begin(), ByValue());
  std::merge(WHOLE(a), WHOLE(b), theirs.begin(), ByValue());
  EXPECT_TRUE(holds(ours, theirs));
}

TEST_P(MixedTypesOnHost, KeysAndSetsKeepTheirOwnTypes) {
  const Host<std::int64_t> a{1, (std::int64_t{1} << 40) + 1};
  const Host<float> b{0.5F, 1.0F};
  Host<double> keys(4);
  Host<double> ours(4);
  Host<double> theirs(4);
  std::merge(WHOLE(a), WHOLE(b), theirs.begin());
  bc::merge_by_key(ctl, WHOLE(a), WHOLE(b), a.begin(), b.begin(), keys.begin(), ours.begin());
  EXPECT_EQ(keys, theirs);
  EXPECT_EQ(ours, theirs);

  bc::set_union(ctl, WHOLE(a), WHOLE(b),
                bc::make_transform_output_iterator(ours.begin(),
                                                   [](auto x) { return static_cast<double>(x); }));
  std::set_union(WHOLE(a), WHOLE(b), theirs.begin());
  EXPECT_EQ(ours, theirs);

  const Ints negative_first{-1, 7};
  const Host<unsigned> seven{7};
  EXPECT_TRUE(bc::includes(ctl, WHOLE(negative_first), WHOLE(seven), ByValue()));
}

TEST_P(MixedTypes, AValueIsAssignedAndNotConverted) {
  Host<Labelled> ours{1, 2, 3};
  Host<Labelled> theirs = ours;
  bc::fill(ctl, WHOLE(ours), 9);
  std::fill(WHOLE(theirs), 9);
  EXPECT_EQ(ours, theirs);
}

TEST_P(MixedTypesOnHost, ResultsAreAssignedAndNotConverted) {
  const Ints items{5, 2, 7};
  Host<Labelled> ours{1, 2, 3};
  Host<Labelled> theirs = ours;
  bc::replace_copy(ctl, WHOLE(items), ours.begin(), 2, 8);
  std::replace_copy(WHOLE(items), theirs.begin(), 2, 8);
  EXPECT_EQ(ours, theirs);
  bc::adjacent_difference(ctl, WHOLE(items), ours.begin());
  std::adjacent_difference(WHOLE(items), theirs.begin());
  EXPECT_EQ(ours, theirs);
}

TEST_P(MixedTypesOnHost, AWriteOnlyOutputGetsUncutValues) {
  const Ints items{300, 2, 2};
  Host<double> ours(3);
  const auto out = bc::make_transform_output_iterator(ours.begin(), bc::identity<double>());
  bc::replace_copy(ctl, WHOLE(items), out, 2, 0.5);
  EXPECT_EQ(ours, (Host<double>{300, 0.5, 0.5}));
  bc::adjacent_difference(ctl, WHOLE(items), out, std::not_equal_to());
  EXPECT_EQ(ours, (Host<double>{300, 1, 0}));
  bc::exclusive_scan_by_key(ctl, WHOLE(items), items.begin(), out, 0.5);
  EXPECT_EQ(ours, (Host<double>{0.5, 0.5, 2.5}));
}

TEST_P(MixedTypesOnHost, ItemsThatOwnMemory) {
  const Host<std::string> words{"a", "bc", "d"};
  const Host<const char*> others{"b", "e"};
  Host<std::string> ours(5);
  Host<std::string> theirs(5);
  bc::merge(ctl, WHOLE(words), WHOLE(others), ours.begin());
  std::merge(WHOLE(words), WHOLE(others), theirs.begin());
  EXPECT_EQ(ours, theirs);
}

}  // namespace
}  // namespace support
