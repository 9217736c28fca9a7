// What the host paths promise beyond right answers, and the corners of their sorts.
#include <oneapi/tbb/global_control.h>

#include <array>
#include <cstdint>

#include "support/compare.h"
#include "support/items.h"

namespace support {
namespace {

BACKEND_SUITE(HostPaths, host_modes());

TEST_P(HostPaths, FloatTotalsRepeatWhoeverRunsTheChunks) {
  ctl.setDeterministic(true);
  EXPECT_TRUE(control(ctl).getDeterministic());
  for (const std::size_t size : {5003U, 70'001U, 600'011U}) {
    const auto items =
        mapped(random_ints(size), [](int x) { return 1 / (0.5F + static_cast<float>(x)); });
    const auto totals = [&] {
      Host<float> sums(size);
      bolt::cl::inclusive_scan(ctl, items.begin(), items.end(), sums.begin());
      sums.push_back(bolt::cl::reduce(ctl, items.begin(), items.end()));
      return sums;
    };
    const Host<float> first = totals();
    EXPECT_TRUE(holds(totals(), first));
    const tbb::global_control alone(tbb::global_control::max_allowed_parallelism, 1);
    EXPECT_TRUE(holds(totals(), first));
  }
}

/// Each sends the radix sort another way: long ties, lopsided parts, few bits, nothing to do.
std::vector<std::uint64_t> shaped_keys(std::size_t count, int shape) {
  std::vector<std::uint64_t> keys = random_bits<std::uint64_t>(count);
  for (std::uint64_t i = 0; std::uint64_t& key : keys) {
    const std::array<std::uint64_t, 7> shapes{
        key, key & 0xF000'000F'0000'0FFF, key >> (key % 64), key % 1000 - 500,
        i,   (i + count / 2) % count,     count - i};
    key = shapes.at(static_cast<std::size_t>(shape));
    ++i;
  }
  return keys;
}

TEST_P(HostPaths, SortsKeysOfEveryShape) {
  for (const std::size_t size : {21U, 63U, 64U, 2048U, 16'384U, 70'001U}) {
    for (int shape = 0; shape < 7; ++shape) {
      std::vector<std::uint64_t> keys = shaped_keys(size, shape);
      std::vector<std::uint64_t> compared = keys;
      std::vector<std::uint64_t> expected = keys;
      std::ranges::sort(expected);
      bolt::cl::sort(ctl, keys.begin(), keys.end());
      bolt::cl::sort(ctl, compared.begin(), compared.end(), [](auto a, auto b) { return a < b; });
      EXPECT_TRUE(holds(keys, expected) && holds(compared, expected))
          << size << " keys of shape " << shape;
    }
  }
}

}  // namespace
}  // namespace support
