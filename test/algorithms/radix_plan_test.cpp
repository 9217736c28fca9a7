// Which bytes a long radix sort goes by.
#include "algorithms/radix_plan.h"

#include <gtest/gtest.h>

#include <cstdint>
#include <vector>

#include "support/data.h"

namespace support {
namespace {

using bolt::cl::detail::DigitCounts;
using bolt::cl::detail::RadixPlan;
using ByteIndices = std::vector<unsigned>;
using WideKeys = std::vector<std::uint64_t>;

WideKeys random_keys(std::uint64_t mask = ~std::uint64_t{0}) {
  return mapped(random_bits<std::uint64_t>(100'000), [=](std::uint64_t key) { return key & mask; });
}

RadixPlan plan_for(const WideKeys& keys) {
  std::vector<DigitCounts> counts(8);
  for (const std::uint64_t key : keys) {
    for (unsigned byte = 0; byte < 8; ++byte) ++counts[byte][key >> 8 * byte & 0xff];
  }
  return bolt::cl::detail::hopeful_radix_plan(counts);
}

TEST(RadixPlan, SkipsBytesThatNeverVary) {
  EXPECT_EQ(plan_for(WideKeys(1000, 0x1234)).bytes, ByteIndices());
  const RadixPlan plan = plan_for(random_keys(0xff00'0000'00ff'0001));
  EXPECT_EQ(plan.bytes, (ByteIndices{0, 2, 7}));
  EXPECT_FALSE(plan.leaves_short_runs);
}

TEST(RadixPlan, KeepsAByteInWhichOneKeyDiffers) {
  WideKeys keys(1000, 0);
  keys[500] = 0x10000;
  EXPECT_EQ(plan_for(keys).bytes, ByteIndices{2});
}

TEST(RadixPlan, StopsOnceUpperBytesTellKeysApart) {
  const RadixPlan plan = plan_for(random_keys());
  EXPECT_EQ(plan.bytes, (ByteIndices{5, 6, 7}));
  EXPECT_TRUE(plan.leaves_short_runs);
  EXPECT_EQ(plan_for(random_keys(0x0101'ffff'ffff'ffff)).bytes, (ByteIndices{4, 5, 6, 7}));
}

TEST(RadixPlan, DoesNotSettleToSaveOnePass) {
  EXPECT_FALSE(plan_for(random_keys(0xffff'ffff)).leaves_short_runs);
}

TEST(RadixPlan, SeesThatCrowdsShareTheirUpperHalf) {
  WideKeys keys = random_keys();
  const WideKeys crowds = random_keys(0xffff'ffff'0000'0000);
  for (std::size_t i = 0; i < keys.size(); ++i) keys[i] = crowds[i / 50] | keys[i] >> 32;
  EXPECT_EQ(plan_for(keys).bytes, (ByteIndices{3, 4, 5, 6, 7}));
}

}  // namespace
}  // namespace support
