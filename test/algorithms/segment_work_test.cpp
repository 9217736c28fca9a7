// The segmented scans, segments of one length, the load-balanced algorithms, the exact sum and the
// top-k copies, each against a plain formulation with std::.
#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <cstdint>
#include <functional>
#include <limits>
#include <numeric>
#include <random>
#include <vector>

#include "bolt/cl/build_ahead.h"
#include "bolt/cl/no_wait.h"
#include "bolt/cl/ranges.h"
#include "bolt/cl/view.h"
#include "support/backends.h"
#include "support/data.h"

// clang-format off
BOLT_FUNCTOR(Earlier, struct Earlier {
  int operator()(int a, int /*b*/) const { return a; }
};);
BOLT_FUNCTOR(ByTens, struct ByTens {
  bool operator()(int a, int b) const { return a / 10 < b / 10; }
};);
BOLT_FUNCTOR(NoteRank, struct NoteRank {
  bolt::cl::view<const int> offsets;
  bolt::cl::view<int> out;
  void operator()(std::int64_t segment, std::int64_t rank) const {
    out[static_cast<std::uint64_t>(offsets[static_cast<std::uint64_t>(segment)] + rank)] += static_cast<int>(segment + 1);
  }
};);
// clang-format on

#define ALL(v) (v).begin(), (v).end()

namespace support {
namespace {

namespace bc = bolt::cl;
using DeviceInts = bc::device_vector<int>;

BACKEND_SUITE(SegmentWork, every_strategy());
// These add little to the kernels of other tests, so they run only with the device's own strategy.
BACKEND_SUITE(SegmentForms, joined(host_paths(), own_strategy()));

constexpr int untouched = -7777;

Ints read(const DeviceInts& items) {
  const auto data = items.data();
  return {data.get(), data.get() + items.size()};
}

Ints even_offsets(std::size_t count, std::size_t length) {
  Ints offsets;
  for (std::size_t first = 0; first < count; first += length)
    offsets.push_back(static_cast<int>(first));
  offsets.push_back(static_cast<int>(count));
  return offsets;
}

/// Calls `use(segment, first, last)`.
void each_segment(const Ints& offsets, const std::function<void(int, int, int)>& use) {
  for (std::size_t s = 0; s + 1 < offsets.size(); ++s)
    use(static_cast<int>(s), offsets[s], offsets[s + 1]);
}

Ints inclusive_sums(const Ints& items, const Ints& offsets) {
  Ints sums(items.size(), untouched);
  each_segment(offsets, [&](int /*s*/, int first, int last) {
    std::inclusive_scan(items.begin() + first, items.begin() + last, sums.begin() + first);
  });
  return sums;
}

/// Counts that are short, counts with a long one among them, and long stretches of zeros.
std::vector<Ints> count_patterns() {
  const Ints small = mapped(random_ints(5003), [](int x) { return x & 7; });
  Ints skewed = small;
  skewed[77] = 30'000;
  Ints sparse(70'000);
  sparse[5] = 3;
  sparse[40'000] = 2000;
  sparse[69'000] = 1;
  return {{}, {0, 0}, {0, 3, 0}, small, skewed, sparse};
}

TEST_P(SegmentWork, ScansEachSegment) {
  for (const std::size_t n : {0U, 1U, 37U, 2561U, 150'001U}) {
    const Ints items = random_ints(n);
    const Ints offsets = uneven_offsets(n);
    const DeviceInts in = items;
    const DeviceInts starts = offsets;
    DeviceInts out(n, untouched);
    EXPECT_EQ(bc::segmented_inclusive_scan(ctl, ALL(in), ALL(starts), out.begin()), out.end());
    EXPECT_EQ(read(out), inclusive_sums(items, offsets)) << n;

    Ints expected = items;
    each_segment(offsets, [&](int /*s*/, int first, int last) {
      std::exclusive_scan(items.begin() + first, items.begin() + last, expected.begin() + first, 5);
    });
    out = in;
    bc::segmented_exclusive_scan(ctl, ALL(out), ALL(starts), out.begin(), 5);
    EXPECT_EQ(read(out), expected) << n;
  }
}

TEST_P(SegmentWork, ScansSegmentsOfOneLengthInOrder) {
  const Ints items = random_ints(20'011);
  const DeviceInts in = items;
  DeviceInts out(items.size());
  for (const std::size_t length : {1U, 2U, 3U, 64U, 1000U, 20'011U, 1'000'000U}) {
    Ints heads(items.size());
    for (std::size_t i = 0; i < items.size(); ++i) heads[i] = items[i - i % length];
    bc::segmented_inclusive_scan(ctl, ALL(in), length, out.begin(), Earlier());
    EXPECT_EQ(read(out), heads) << length;
  }
}

TEST_P(SegmentForms, SortsSegmentsOfOneLength) {
  const Ints items = random_ints(140'009);
  for (const std::size_t length : {7U, 200U, 5000U, 66'000U, 140'000U}) {
    Ints expected = items;
    each_segment(even_offsets(items.size(), length), [&](int /*s*/, int first, int last) {
      std::sort(expected.begin() + first, expected.begin() + last);
    });
    DeviceInts sorted = items;
    bc::segmented_sort(bc::no_wait(ctl), ALL(sorted), length).wait();
    EXPECT_EQ(read(sorted), expected) << length;
  }
}

TEST_P(SegmentWork, Expands) {
  for (const Ints& counts : count_patterns()) {
    const Ints values = other_ints(counts.size());
    Ints expected;
    for (std::size_t s = 0; s < counts.size(); ++s)
      expected.insert(expected.end(), static_cast<std::size_t>(counts[s]), values[s]);
    expected.push_back(untouched);
    const DeviceInts on_device = counts;
    DeviceInts out(expected.size(), untouched);
    EXPECT_EQ(bc::expand(ctl, ALL(on_device), values.begin(), out.begin()), out.end() - 1);
    EXPECT_EQ(read(out), expected) << counts.size();
  }
}

TEST_P(SegmentForms, Joins) {
  const auto keys = [](Ints items, int divisor) {
    return in_order(mapped(items, [=](int x) { return x / divisor; }));
  };
  for (const auto& [a_count, b_count, divisor] :
       {std::array{0, 5, 1}, {5, 0, 1}, {3, 3, 1}, {5003, 700, 1}, {40, 3001, 300}}) {
    const Ints a = keys(random_ints(static_cast<std::size_t>(a_count)), divisor);
    const Ints b = keys(other_ints(static_cast<std::size_t>(b_count)), divisor);
    Ints from_a;
    Ints from_b;
    for (auto at = a.begin(); at != a.end(); ++at) {
      for (auto [match, end] = std::equal_range(ALL(b), *at); match != end; ++match) {
        from_a.push_back(static_cast<int>(at - a.begin()));
        from_b.push_back(static_cast<int>(match - b.begin()));
      }
    }
    ASSERT_EQ(bc::inner_join_size(ctl, ALL(a), ALL(b)), std::ssize(from_a));
    DeviceInts a_positions(from_a.size());
    Ints b_positions(from_a.size());
    const auto ends = bc::inner_join(ctl, ALL(a), ALL(b), a_positions.begin(), b_positions.begin());
    EXPECT_EQ(ends.second, b_positions.end());
    EXPECT_EQ(read(a_positions), from_a);
    EXPECT_EQ(b_positions, from_b);
  }
}

template <class T>
void check_exact_sums(const control& ctl) {
  using Limits = std::numeric_limits<T>;
  const auto sum = [&](const std::vector<T>& items) {
    return bc::reproducible_sum(ctl, ALL(items));
  };
  // Items of every magnitude that cancel, around a few whose sum an integer holds.
  std::mt19937_64 random(18);  // NOLINT(bugprone-random-generator-seed): a failure must repeat
  for (const std::size_t n : {0U, 3U, 1000U, 60'001U}) {
    std::vector<T> items = random_bits<T>(n);
    std::erase_if(items, [](T x) { return !std::isfinite(x); });
    for (const T item : std::vector(items)) items.push_back(-item);
    std::int64_t total = 0;
    for (int i = 0; i < 99; ++i) {
      const std::int64_t term = static_cast<std::int16_t>(random()) * (1LL << random() % 40);
      items.push_back(std::ldexp(static_cast<T>(term), -30));
      total += term;
    }
    std::ranges::shuffle(items, random);
    EXPECT_EQ(sum(items), std::ldexp(static_cast<T>(total), -30)) << n;
  }
  const T half_step = Limits::epsilon() / 2;
  EXPECT_EQ(sum({}), 0);
  EXPECT_EQ(sum({1, half_step}), 1);
  EXPECT_EQ(sum({1, 3 * half_step}), 1 + 4 * half_step);
  EXPECT_EQ(sum({-1, -half_step, -Limits::denorm_min()}), -1 - 2 * half_step);
  EXPECT_EQ(sum({Limits::min(), -Limits::denorm_min()}), std::nextafter(Limits::min(), T(0)));
  EXPECT_EQ(sum({Limits::max(), Limits::max(), Limits::lowest()}), Limits::max());
  EXPECT_EQ(sum({Limits::max(), Limits::max()}), Limits::infinity());
  EXPECT_EQ(sum({1, -Limits::infinity()}), -Limits::infinity());
  EXPECT_TRUE(std::isnan(sum({Limits::infinity(), -Limits::infinity()})));
  EXPECT_TRUE(std::isnan(sum({1, Limits::quiet_NaN()})));
  EXPECT_TRUE(std::isnan(sum({Limits::infinity(), -Limits::quiet_NaN()})));
  // These fill their digits fastest.
  for (const int exponent : {1, 2, 3}) {
    for (const T full : {std::ldexp(1 - half_step, exponent), std::ldexp(half_step - 1, exponent)})
      EXPECT_EQ(sum(std::vector<T>(1 << 21, full)), std::ldexp(full, 21));
  }
}

TEST_P(SegmentWork, SumsFloatsExactly) { check_exact_sums<float>(ctl); }
TEST_P(SegmentWork, SumsDoublesExactly) { check_exact_sums<double>(ctl); }

TEST_P(SegmentForms, CopiesTheLeastKeysStably) {
  const std::size_t n = 40'009;
  for (const Ints& keys : {random_ints(n), Ints(n, 4), mapped(indices(n), std::negate<>())}) {
    Ints order = indices(n);
    const auto key_at = [&](int i) { return keys[static_cast<std::size_t>(i)]; };
    std::ranges::stable_sort(order, ByTens(), key_at);
    const DeviceInts in = keys;
    const DeviceInts values = indices(n);
    for (const std::size_t k : {0U, 1U, 100U, 19'000U, 50'000U}) {
      const Ints first(order.begin(), order.begin() + static_cast<int>(std::min(k, n)));
      DeviceInts least(first.size());
      DeviceInts places(first.size());
      const auto ends = bc::top_k_by_key(ctl, ALL(in), values.begin(), k, least.begin(),
                                         places.begin(), ByTens());
      EXPECT_EQ(ends.first, least.end());
      EXPECT_EQ(read(places), first) << k;
      EXPECT_EQ(read(least), mapped(first, key_at)) << k;
    }
    EXPECT_EQ(read(in), keys);
  }
}

Ints least_of_each(Ints items, const Ints& offsets, int k) {
  Ints least((offsets.size() - 1) * static_cast<std::size_t>(k), untouched);
  each_segment(offsets, [&](int s, int first, int last) {
    std::stable_sort(items.begin() + first, items.begin() + last, ByTens());
    std::copy_n(items.begin() + first, std::min(k, last - first), least.begin() + long{s} * k);
  });
  return least;
}

TEST_P(SegmentWork, CopiesTheLeastOfEachSegment) {
  const std::size_t n = 200'003;
  // Falling items each beat all that were kept.
  for (const Ints& items : {random_ints(n), mapped(indices(n), std::negate<>())}) {
    const DeviceInts in = items;
    for (const Ints& offsets : {uneven_offsets(n), Ints{3, 9, 9, 150'000, 150'002}}) {
      for (const int k : {1, 5, 32, 40, 300}) {
        const Ints expected = least_of_each(items, offsets, k);
        DeviceInts out(expected.size(), untouched);
        EXPECT_EQ(bc::segmented_top_k(ctl, ALL(in), ALL(offsets), k, out.begin(), ByTens()),
                  out.end());
        EXPECT_EQ(read(out), expected) << k;
      }
    }
  }
}

TEST_P(SegmentWork, CopiesTheLeastOfEvenSegments) {
  const Ints items = random_ints(50'021);
  const DeviceInts in = items;
  for (const int length : {3, 33, 1000, 20'000, 60'000}) {
    Ints offsets;
    for (int first = 0; first < std::ssize(items); first += length) offsets.push_back(first);
    offsets.push_back(static_cast<int>(items.size()));
    const Ints expected = least_of_each(items, offsets, 7);
    DeviceInts out(expected.size(), untouched);
    bc::segmented_top_k(bc::no_wait(ctl), ALL(in), length, 7, out.begin(), ByTens());
    EXPECT_EQ(read(out), expected) << length;
  }
}

TEST_P(SegmentForms, VisitsEachRank) {
  for (const Ints& counts : count_patterns()) {
    Ints offsets{2};
    std::inclusive_scan(ALL(counts), std::back_inserter(offsets), std::plus<>(), 2);
    Ints numbers(static_cast<std::size_t>(offsets.back()), -1);
    each_segment(offsets, [&](int s, int first, int last) {
      std::fill(numbers.begin() + first, numbers.begin() + last, s);
    });
    const DeviceInts starts = offsets;
    DeviceInts out(numbers.size(), -1);
    bc::ranges::for_each_rank(ctl, starts, NoteRank{starts, out});
    EXPECT_EQ(read(out), numbers);

    Ints found(numbers.size(), -1);
    EXPECT_EQ(bc::load_balanced_search(ctl, ALL(starts), found.begin() + 2), found.end());
    EXPECT_EQ(found, numbers);
  }
}

TEST_P(SegmentForms, TakeOneLength) {
  const Ints items{3, 1, 4, 1, 5, 9, 2};
  Ints three(3);
  bc::ranges::segmented_reduce(ctl, items, 3, three);
  EXPECT_EQ(three, (Ints{8, 15, 2}));
  Ints out(7);
  bc::ranges::segmented_exclusive_scan(ctl, items, 3, out);
  EXPECT_EQ(out, (Ints{0, 3, 4, 0, 1, 6, 0}));
  bc::ranges::segmented_top_k(ctl, items, 4, 2, out);
  EXPECT_EQ(out, (Ints{1, 1, 2, 5, 1, 6, 0}));
  Ints keys = items;
  Ints values = indices(7);
  bc::ranges::segmented_sort_by_key(ctl, keys, values, 4);
  EXPECT_EQ(values, (Ints{1, 3, 0, 2, 6, 4, 5}));
}

TEST_P(SegmentForms, BuildAheadWithoutWriting) {
  const DeviceInts in{1, 1, 2};
  const DeviceInts offsets{0, 1, 3};
  DeviceInts out(4, untouched);
  const Ints values{7, 8, 9};
  Ints places(5, untouched);
  bc::build_ahead([&] {
    bc::segmented_inclusive_scan(ctl, ALL(in), ALL(offsets), out.begin());
    bc::expand(ctl, ALL(in), values.begin(), out.begin());
    bc::inner_join(ctl, ALL(values), ALL(values), out.begin(), places.begin());
  }).get();
  EXPECT_EQ(read(out), Ints(4, untouched));
  EXPECT_EQ(places, Ints(5, untouched));
}

TEST_P(SegmentForms, RefuseBadInput) {
  const Ints numbers{1, 2, -3, 4};
  DeviceInts in = numbers;
  DeviceInts out(2, untouched);
  const Ints falling{0, 3, 2};
  const Ints twice{2, 2};
  EXPECT_REFUSAL(bc::segmented_inclusive_scan(ctl, ALL(in), ALL(falling), in.begin()),
                 "offset 2 is 2");
  EXPECT_REFUSAL(bc::segmented_inclusive_scan(ctl, ALL(in), 0, in.begin()), "must be positive");
  EXPECT_REFUSAL(bc::segmented_inclusive_scan(ctl, ALL(in), 2, out.begin()), "too short");
  EXPECT_REFUSAL(bc::expand(ctl, ALL(in), numbers.begin(), out.begin()), "count 2 is negative");
  EXPECT_REFUSAL(bc::expand(ctl, in.begin(), in.begin() + 2, numbers.begin(), out.begin()),
                 "room for 2 of the 3");
  EXPECT_REFUSAL(bc::expand(ctl, in.begin(), in.begin() + 2, numbers.begin(), in.begin()),
                 "overlaps");
  Ints room(4);
  EXPECT_REFUSAL(bc::inner_join(ctl, ALL(twice), ALL(twice), out.begin(), room.begin()),
                 "room for 2 of the 4");
  EXPECT_REFUSAL(bc::segmented_top_k(ctl, ALL(in), 2, -1, out.begin()), "k is -1");
  EXPECT_REFUSAL(bc::segmented_top_k(ctl, ALL(in), 2, 2, out.begin()), "too short");
  EXPECT_EQ(read(in), numbers);
  EXPECT_EQ(read(out), Ints(2, untouched));
}

}  // namespace
}  // namespace support
