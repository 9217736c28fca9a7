// The radix sort of GPUs, on keys that take each of its routes, at a size that needs two levels.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <string>
#include <vector>

#include "bolt/cl/profile.h"
#include "kernels/grid/radix_plans.h"
#include "kernels/thread/scramble.h"
#include "launchers/tuning.h"
#include "support/compare.h"

namespace support {
namespace {

using Wide = std::uint64_t;

class HybridSort : public BackendTest {
 protected:
  /// `key_of(random bits, position)` for each position.
  template <class KeyOf>
  auto keys(KeyOf key_of) const {
    const Host<Wide> bits = random_bits<Wide>(count_);
    Host<decltype(key_of(Wide{}, Wide{}))> all(count_);
    for (std::size_t i = 0; i < count_; ++i) all[i] = key_of(bits[i], i);
    return all;
  }

  template <class Key>
  void sort_keys(const Host<Key>& unsorted) {
    const auto sort = [](auto lib, auto all) { lib.stable_sort(all.begin(), all.end()); };
    compare(Bolt<WithControl>{{ctl}}, 1, sort, unsorted);
  }

  void sort_pairs(const Ints& unsorted) {
    const auto sort = [](auto lib, auto all, auto values) {
      lib.stable_sort_by_key(all.begin(), all.end(), values.begin());
    };
    compare(Bolt<WithControl>{{ctl}}, 1, sort, unsorted, indices(count_));
  }

 private:
  std::size_t batch() const {
    namespace detail = bolt::cl::detail;
    const auto policy =
        detail::policy_for(detail::target_of(ctl), detail::Tiling::radix_finish_keys, {4, 4});
    return static_cast<std::size_t>(policy.value_or(detail::TilePolicy{}).tile());
  }

  std::size_t count_ = affordable(270 * batch() + 3);
};

// A large GPU would leave so few keys to the sample sort.
INSTANTIATE_TEST_SUITE_P(, HybridSort, testing::ValuesIn(gpus_with(2)),
                         testing::PrintToStringParamName());

int scrambled(Wide bits) { return static_cast<int>(bits * 0x9E3779B97F4A7C15U >> 32); }

TEST_P(HybridSort, KeysThatTheCountsAloneSort) {
  sort_keys(keys([](Wide, Wide) { return -7; }));
  sort_keys(keys([](Wide bits, Wide) { return scrambled(bits % 11); }));
  // The sample misses the outliers.
  sort_keys(keys([](Wide bits, Wide i) {
    return i % 100'003 == 5 ? scrambled(bits) : static_cast<int>(bits % 200);
  }));
}

TEST_P(HybridSort, OrderedKeys) {
  sort_keys(keys([](Wide, Wide i) { return -3 * static_cast<int>(i); }));
  sort_pairs(keys([](Wide, Wide i) { return static_cast<int>(i / 3); }));
}

TEST_P(HybridSort, SkewedKeys) {
  sort_keys(keys([](Wide bits, Wide) { return static_cast<int>((bits >> 33) >> bits % 31); }));
  sort_keys(keys([](Wide bits, Wide) { return scrambled(bits) / 2 + scrambled(bits >> 9) / 2; }));
}

TEST_P(HybridSort, WideKeysInClustersOfManySizes) {
  sort_keys(keys([](Wide bits, Wide) {
    const Wide cluster = (bits >> 52) >> bits % 13;
    return cluster * 0x9E3779B97F4A7C15U << 24 | (bits >> 8 & 0xFFFFF);
  }));
}

TEST_P(HybridSort, PairsWithHeapsOfEqualKeysKeepTheirOrder) {
  for (const Wide different : {3U, 2000U, 20'000U}) {
    SCOPED_TRACE(different);
    sort_pairs(keys([=](Wide bits, Wide) { return scrambled(bits % different); }));
  }
}

TEST_P(HybridSort, PairsWhoseBinsEndWithOneKeyEach) {
  sort_pairs(keys([](Wide bits, Wide) { return static_cast<int>(bits % 400); }));
  // Here such bins have neighbours that still need sorting.
  sort_pairs(keys([](Wide bits, Wide i) {
    return static_cast<int>(bits % 400 * 1024 + (i % 9 == 0 ? 512 + i % 512 : 0));
  }));
}

TEST_P(HybridSort, FloatsAboutZero) {
  const auto number = [](Wide bits) { return static_cast<float>(scrambled(bits)) * 0x1p-31F; };
  sort_keys(keys([=](Wide bits, Wide) { return number(bits); }));
  // Zeros and NaNs are equal but not alike.
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const std::array twins{0.0F, nan, -0.0F, -nan, 0.0F};
  sort_keys(keys([=](Wide bits, Wide i) { return i % 97 < 5 ? twins.at(i % 97) : number(bits); }));
}

/// The first level guesses its bins, as it does for a far longer range.
class GuessedBins : public HybridSort {
 protected:
  GuessedBins() {
    Backend guessing = GetParam();
    guessing.overrides.shortest_guessed_sort = 1 << 17;
    guessing.apply_to(ctl);
  }

  /// Sorts the keys, and lists the steps: `s` for a level's sample, `g` for a split by a guess, and
  /// `o` for a split in order.
  template <class KeyOf>
  std::string route_of(KeyOf key_of) {
    const bolt::cl::profile profile;
    sort_keys(keys(key_of));
    std::string route;
    for (const bolt::cl::activity& each : profile.activities()) {
      if (each.kind != bolt::cl::activity_kind::kernel) continue;
      if (each.name.find("radix_sample") != std::string::npos) route += 's';
      if (each.name.find("by_guess") != std::string::npos) route += 'g';
      if (each.name.find("stably") != std::string::npos) route += 'o';
    }
    return route;
  }
};

INSTANTIATE_TEST_SUITE_P(, GuessedBins, testing::ValuesIn(gpus_with(2)),
                         testing::PrintToStringParamName());

TEST_P(GuessedBins, HoldEvenOrderedAndSkewedKeys) {
  EXPECT_EQ(route_of([](Wide bits, Wide) { return scrambled(bits); }), "sgs");
  EXPECT_EQ(route_of([](Wide, Wide i) { return -3 * static_cast<int>(i); }), "sgs");
  EXPECT_TRUE(route_of([](Wide bits, Wide) {
                return scrambled(bits) / 2 + scrambled(bits >> 9) / 2;
              }).starts_with("sgs"));
}

TEST_P(GuessedBins, AreNotTrustedForKeysInRunsOrOfFewValues) {
  EXPECT_EQ(route_of([](Wide, Wide i) { return scrambled(i / 24); }).find('g'), std::string::npos);
  EXPECT_EQ(route_of([](Wide bits, Wide) { return static_cast<int>(bits % 100); }), "s");
}

TEST_P(GuessedBins, StartAgainIfOneOverflows) {
  // Keys that the estimate does not meet crowd into the last bin.
  using bolt::cl::detail::accessors::RadixGuess;
  const Wide count = keys([](Wide, Wide) { return 0; }).size();
  const Wide runs = std::bit_floor(count / 4) / RadixGuess::run;
  const Wide stratum = (count << 8) / runs;
  std::vector<bool> is_sampled(count);
  for (std::uint32_t run = 0; run < runs; ++run) {
    const Wide leeway = (stratum >> 8) - RadixGuess::run;
    const Wide first =
        (run * stratum >> 8) + (bolt::cl::detail::accessors::scrambled(run) * leeway >> 32);
    std::fill_n(is_sampled.begin() + static_cast<std::ptrdiff_t>(first), RadixGuess::run, true);
  }
  EXPECT_TRUE(route_of([&](Wide bits, Wide i) {
                return is_sampled[i] || i % 200 != 0 ? scrambled(bits)
                                                     : 0x7FFF0000 + static_cast<int>(bits % 60'000);
              }).starts_with("sgss"));
}

TEST_P(GuessedBins, GiveWayToTwinsThatTheSampleMisses) {
  const auto number = [](Wide bits) { return static_cast<float>(scrambled(bits)) * 0x1p-31F; };
  EXPECT_TRUE(route_of([=](Wide bits, Wide) { return number(bits); }).starts_with("sgs"));
  const auto with_zeros = [&](Wide every) {
    return route_of([=](Wide bits, Wide i) {
      const float zero = i % 2 == 0 ? 0.0F : -0.0F;
      return i % every > 2 ? number(bits) : zero;
    });
  };
  EXPECT_TRUE(with_zeros(1'000'000'000).starts_with("sgso"));
  EXPECT_TRUE(with_zeros(97).starts_with("sso"));
}

TEST_P(HybridSort, WithoutWaitingItGoesDigitByDigit) {
  Ints expected = keys([](Wide bits, Wide) { return scrambled(bits % 5000); });
  Device<int> sorted(expected.begin(), expected.end());
  Device<int> sources = indices(expected.size());
  bolt::cl::stable_sort_by_key(bolt::cl::no_wait(ctl), sorted.begin(), sorted.end(),
                               sources.begin());
  Ints expected_sources = indices(expected.size());
  Standard::stable_sort_by_key(expected.begin(), expected.end(), expected_sources.begin());
  EXPECT_TRUE(holds(sorted, expected));
  EXPECT_TRUE(holds(sources, expected_sources));
}

}  // namespace
}  // namespace support
