// The sorts of ranges that fit a GPU's cache, cut up as they would be for a large GPU.
#include <algorithm>
#include <array>
#include <cstdint>
#include <limits>

#include "bolt/cl/kernel.h"
#include "bolt/cl/lambda.h"
#include "bolt/cl/profile.h"
#include "kernels/grid/sample_plan.h"
#include "support/compare.h"
#include "support/items.h"

namespace support {
namespace {

BACKEND_SUITE(ShortSort, gpus_with(128));

/// For the enumeration sort, and for the sample sort with few buckets and with more than 256.
const std::array short_sort_counts{affordable(10'007), affordable(50'021), affordable(600'011)};
constexpr std::array<std::size_t, 2> enumerated_and_sampled{10'007, 50'021};

void sort_with_sources(control& ctl, const auto& keys, auto... order) {
  const auto sort = [=](auto lib, auto all, auto sources) {
    lib.stable_sort_by_key(WHOLE(all), sources.begin(), order...);
  };
  compare(Bolt<WithControl>{{ctl}}, 1, sort, keys, indices(keys.size()));
}

TEST_P(ShortSort, KeepsEqualKeysInOrder) {
  for (const std::size_t count : short_sort_counts) {
    SCOPED_TRACE(count);
    const Ints keys = random_bits<int>(count);
    sort_with_sources(ctl, keys);
    sort_with_sources(ctl, mapped(keys, [](int key) { return key % 3; }));
    sort_with_sources(ctl, mapped(indices(count), [](int i) { return -i / 5; }));
  }
}

TEST_P(ShortSort, EnumeratesRangesThatEndAroundARun) {
  for (const std::size_t count : {8191U, 8192U, 8193U, 8225U, 12'289U, 24'065U}) {
    SCOPED_TRACE(count);
    const Ints keys = mapped(random_bits<int>(count), [](int key) { return key % 1000; });
    const auto expect_enumeration = [&](auto... order) {
      const bolt::cl::profile profile;
      sort_with_sources(ctl, keys, order...);
      EXPECT_NE(profile.summary().find("enumerat"), std::string::npos);
    };
    expect_enumeration();
    expect_enumeration(ByHiddenBits());
  }
}

TEST_P(ShortSort, SortsWideKeysThatCrowd) {
  const auto sort = [](auto lib, auto all) { lib.sort(WHOLE(all)); };
  const auto in_clusters = [](std::uint64_t bits) { return bits % 500 << 55 | bits >> 45; };
  for (const std::size_t count : short_sort_counts) {
    compare(Bolt<WithControl>{{ctl}}, 1, sort,
            mapped(random_bits<std::uint64_t>(count), in_clusters));
  }
}

TEST_P(ShortSort, TakesAComparator) {
  for (const std::size_t count : short_sort_counts)
    sort_with_sources(ctl, random_ints(count), ByHiddenBits());
}

TEST_P(ShortSort, SortsABucketThatOutgrowsItsTile) {
  constexpr int count = 50'021;
  Ints keys = mapped(random_ints(count), [](int key) { return key % 500 + 1000; });
  for (int size = 32; size <= 1024; size *= 2) {
    bolt::cl::detail::accessors::SamplePlan plan{};
    plan.count = count;
    plan.sample_size = size;
    for (int i = 0; i < size; ++i) keys.at(static_cast<std::size_t>(plan.sampled(i))) = -i;
  }
  sort_with_sources(ctl, keys);
  sort_with_sources(ctl, keys, Coarsely());
}

TEST_P(ShortSort, ABrokenOrderLosesNoItem) {
  const auto key_of = [](int i) {
    return i % 5 == 0 ? std::numeric_limits<float>::quiet_NaN() : static_cast<float>(i * 37 % 1001);
  };
  for (const std::size_t count : enumerated_and_sampled) {
    for (int kind = 0; kind < 4; ++kind) {
      Ints sources = indices(count);
      Host<float> keys = mapped(sources, key_of);
      bolt::cl::sort_by_key(ctl, WHOLE(keys), sources.begin(), BrokenOrder{kind});
      EXPECT_TRUE(holds(keys, mapped(sources, key_of))) << "kind " << kind;
      EXPECT_EQ(in_order(sources), indices(sources.size())) << "kind " << kind;
    }
  }
}

TEST_P(ShortSort, ABrokenOrderTakesOneRoundOfMerges) {
  // NaNs among the splitters crowd the keys into a few buckets.
  constexpr int count = 50'021;
  const auto key_of = [](int i) {
    return i % 2 == 0 ? std::numeric_limits<float>::quiet_NaN() : static_cast<float>(i * 37 % 1001);
  };
  Device<float> keys = mapped(indices(count), key_of);
  Device<int> calls(1, 0);
  const bolt::cl::view<int> counter = calls;
  bolt::cl::sort(ctl, WHOLE(keys), BOLT_LAMBDA((counter), (float a, float b) {
                   bolt::cl::atomic_fetch_add(counter[0], 1);
                   return a < b;
                 }));
  // Ranking the sample alone takes 140 calls for each key.
  EXPECT_LT(calls[0], 260 * count);
}

TEST_P(ShortSort, LeavesAFewLargeItemsAlone) {
  const auto sort = [](auto lib, auto all, auto values) {
    lib.stable_sort_by_key(WHOLE(all), values.begin(), ByHiddenBits());
  };
  for (const std::size_t count : {2U, 31U, 33U}) {
    const bolt::cl::profile profile;
    compare(Bolt<WithControl>{{ctl}}, 1, sort, random_ints(count), Host<std::array<int, 4>>(count));
    EXPECT_EQ(std::ranges::count(profile.activities(), bolt::cl::activity_kind::kernel,
                                 &bolt::cl::activity::kind),
              1);
  }
}

TEST_P(ShortSort, SelectsFromOnlyTheBucketsThatMatter) {
  for (const std::size_t count : enumerated_and_sampled) {
    const Ints keys = random_ints(count);
    const Ints sorted = in_order(keys);
    for (const std::ptrdiff_t k :
         {std::ptrdiff_t{1}, std::ptrdiff_t{700}, std::ssize(keys) / 2, std::ssize(keys) - 1}) {
      SCOPED_TRACE(k);
      const auto copy_least = [k](auto lib, auto in, auto out) {
        lib.partial_sort_copy(WHOLE(in), out.begin(), out.begin() + k);
      };
      compare(Bolt<WithControl>{{ctl}}, 1, copy_least, keys, room<int>(keys.size()));

      Device<int> items = keys;
      bolt::cl::nth_element(ctl, items.begin(), items.begin() + k, items.end());
      Ints result(items);
      std::sort(result.begin(), result.begin() + k);
      std::sort(result.begin() + k + 1, result.end());
      EXPECT_EQ(result, sorted);
    }
  }
}

TEST_P(ShortSort, EnumeratesTheCandidatesOfKeysThatAreNoArray) {
  const auto copy_least = [](auto lib, auto in, auto out) {
    lib.partial_sort_copy(std::reverse_iterator(in.end()), std::reverse_iterator(in.begin()),
                          out.begin(), out.begin() + 900);
  };
  const bolt::cl::profile profile;
  compare(Bolt<WithControl>{{ctl}}, 1, copy_least, random_bits<int>(100'003), room<int>(1000));
  EXPECT_NE(profile.summary().find("enumerate_among_runs"), std::string::npos);
}

TEST_P(ShortSort, LeavesBytesToACount) {
  const auto sort = [](auto lib, auto all) { lib.sort(WHOLE(all), std::greater<>()); };
  const Host<std::int8_t> bytes = random_bits<std::int8_t>(70'001);
  compare(Bolt<WithControl>{{ctl}}, 3, sort, bytes);
  const auto few = [](std::int8_t byte) { return static_cast<std::int8_t>(byte / 100); };
  compare(Bolt<WithControl>{{ctl}}, 3, sort, mapped(bytes, few));
}

}  // namespace
}  // namespace support
