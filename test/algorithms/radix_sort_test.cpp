// Sorts of numbers under `less` and `greater`.
#include <cmath>
#include <cstdint>
#include <limits>

#include "support/compare.h"
#include "support/items.h"

namespace support {
namespace {

BACKEND_SUITE(RadixEngine, every_device());
BACKEND_SUITE(RadixSort, every_strategy());
BACKEND_SUITE(RadixSortLargeValues, every_local_memory());

constexpr auto sort_pairs = [](auto lib, auto keys, auto values) {
  lib.sort_by_key(keys.begin(), keys.end(), values.begin());
};

/// Random bits, among which the type's special values come often.
template <class T>
std::vector<T> hard_keys(std::size_t count) {
  using Limits = std::numeric_limits<T>;
  std::vector<T> special{T(0), T(1), T(-1), Limits::lowest(), Limits::max()};
  if constexpr (std::is_floating_point_v<T>) {
    for (const T x : {T(0), Limits::infinity(), Limits::quiet_NaN(), Limits::denorm_min()}) {
      special.insert(special.end(), {x, -x});
    }
  }
  std::vector<T> keys = random_bits<T>(count);
  for (std::size_t i = 0; i < count; i += 3) keys[i] = special[(i / 3 + count) % special.size()];
  return keys;
}

template <class T>
void sort_both_ways(control& ctl) {
  const auto sort = [](auto lib, auto up, auto down) {
    lib.stable_sort(up.begin(), up.end());
    lib.stable_sort(down.begin(), down.end(), bolt::cl::greater<T>());
  };
  sweep(ctl, {Engine::radix_sort, sizeof(T), 40'003}, sort, hard_keys<T>, hard_keys<T>);
}

TEST_P(RadixEngine, Keys) {
  const auto sort = [](auto lib, auto keys) { lib.sort(keys.begin(), keys.end()); };
  sweep<Device>(ctl, {Engine::radix_sort, 4, 1'000'003}, sort, random_bits<int>);
  sweep<Host>(ctl, {Engine::radix_sort, 4, 40'003}, sort, random_bits<int>);
}

TEST_P(RadixSort, Int8) { sort_both_ways<std::int8_t>(ctl); }
TEST_P(RadixSort, Uint8) { sort_both_ways<std::uint8_t>(ctl); }
TEST_P(RadixSort, Int16) { sort_both_ways<std::int16_t>(ctl); }
TEST_P(RadixSort, Uint16) { sort_both_ways<std::uint16_t>(ctl); }
TEST_P(RadixSort, Int32) { sort_both_ways<std::int32_t>(ctl); }
TEST_P(RadixSort, Uint32) { sort_both_ways<std::uint32_t>(ctl); }
TEST_P(RadixSort, Int64) { sort_both_ways<std::int64_t>(ctl); }
TEST_P(RadixSort, Uint64) { sort_both_ways<std::uint64_t>(ctl); }
TEST_P(RadixSort, Float) { sort_both_ways<float>(ctl); }
TEST_P(RadixSort, Double) { sort_both_ways<double>(ctl); }

TEST_P(RadixSort, PairsAreStable) {
  sweep(ctl, {Engine::radix_sort, 8}, sort_pairs, random_ints, indices);
}

TEST_P(RadixSort, PairsWithFewDistinctDigits) {
  const std::size_t count = 50'001;
  for (const Ints& keys : {Ints(count, -7), indices(count), mapped(indices(count), Linear{-1, 9}),
                           mapped(random_stencil(count), Linear{1 << 24, 0})}) {
    compare<Host>(Bolt<WithControl>{{ctl}}, 1, sort_pairs, keys, indices(count));
  }
}

TEST_P(RadixSort, DescendingIsStable) {
  Ints keys{1, 2, 1, 2};
  Ints values{0, 1, 2, 3};
  bolt::cl::stable_sort_by_key(ctl, keys.begin(), keys.end(), values.begin(),
                               bolt::cl::greater<int>());
  EXPECT_EQ(keys, (Ints{2, 2, 1, 1}));
  EXPECT_EQ(values, (Ints{1, 3, 0, 2}));
}

TEST_P(RadixSort, ZerosOfBothSignsAreEqual) {
  const Host<float> zeros{0.0F, -0.0F, 0.0F, -0.0F};
  Host<float> keys = zeros;
  Ints values = indices(4);
  bolt::cl::stable_sort_by_key(ctl, keys.begin(), keys.end(), values.begin());
  EXPECT_TRUE(holds(keys, zeros));
  EXPECT_EQ(values, indices(4));
}

TEST_P(RadixSort, NansOfBothSignsGoLast) {
  const auto is_number = [](float x) { return !std::isnan(x); };
  for (const std::size_t count : {4U, 129U, 1'000'000U}) {
    Host<float> keys = hard_keys<float>(count);
    keys[0] = -std::numeric_limits<float>::quiet_NaN();
    keys[2] = std::numeric_limits<float>::quiet_NaN();
    const auto nans = keys.begin() + std::count_if(keys.begin(), keys.end(), is_number);
    bolt::cl::sort(ctl, keys.begin(), keys.end(), std::greater<>());
    EXPECT_TRUE(std::is_sorted(keys.begin(), nans, std::greater<>()));
    EXPECT_EQ(std::ranges::find_if_not(keys, is_number), nans);
    EXPECT_TRUE(std::none_of(nans, keys.end(), is_number));
  }
}

TEST_P(RadixSort, ValuesOf384Bytes) {
  sweep(ctl, {Engine::radix_sort, 8, 9001}, sort_pairs, random_ints, random_bits<Bytes384>);
}

TEST_P(RadixSortLargeValues, ValuesOf4096Bytes) {
  sweep(ctl, {Engine::radix_sort, 8, 1001}, sort_pairs, random_ints, random_bits<Bytes4096>);
}

}  // namespace
}  // namespace support
