// The host's two sorts, with more threads than most machines that run the tests have.
#include <oneapi/tbb/global_control.h>
#include <oneapi/tbb/task_arena.h>

#include <array>
#include <atomic>
#include <bit>
#include <cmath>
#include <cstdint>
#include <limits>
#include <stdexcept>
#include <string>

#include "support/compare.h"
#include "support/items.h"

namespace support {
namespace {

class HostSort : public testing::TestWithParam<int> {
 protected:
  HostSort() { ctl.setForceRunMode(GetParam() == 1 ? control::SerialCpu : control::MultiCoreCpu); }

  void sort(auto& items, auto less) {
    tbb::task_arena(GetParam()).execute([&] { bolt::cl::stable_sort(ctl, WHOLE(items), less); });
  }

  template <class T>
  void expect_as_std(std::vector<T> items, auto less) {
    std::vector<T> expected = items;
    std::stable_sort(WHOLE(expected), less);
    sort(items, less);
    EXPECT_TRUE(holds(items, expected)) << items.size() << " items of " << sizeof(T) << " bytes";
  }

  tbb::global_control threads{tbb::global_control::max_allowed_parallelism, 7};
  control ctl;
};

INSTANTIATE_TEST_SUITE_P(Threads, HostSort, testing::Values(1, 2, 7));

constexpr std::size_t shapes = 10;

/// Random; skewed; few values; one or two frequent ones; and ordered in several ways.
std::vector<std::uint64_t> shaped_keys(std::size_t count, std::size_t shape) {
  std::vector<std::uint64_t> keys = random_bits<std::uint64_t>(count);
  for (std::uint64_t i = 0; std::uint64_t& key : keys) {
    key = std::array<std::uint64_t, shapes>{key,
                                            key >> (key % 64),
                                            key % 200 - 100,
                                            key % 100 == 0 ? key : 0,
                                            key % 2 - 1,
                                            i,
                                            (i + count / 2) % count,
                                            count - i,
                                            (count - i) / 3,
                                            key % 100 == 0 ? key % count : i}
              .at(shape);
    ++i;
  }
  return keys;
}

template <class T>
std::vector<T> cast_to(const std::vector<std::uint64_t>& keys) {
  return mapped(keys, [](std::uint64_t key) { return static_cast<T>(key); });
}

struct Placed {
  std::uint32_t key;
  std::uint32_t place;
};

std::vector<Placed> placed(const std::vector<std::uint64_t>& keys) {
  return mapped(keys, [place = 0U](std::uint64_t key) mutable {
    return Placed{static_cast<std::uint32_t>(key), place++};
  });
}

constexpr auto by_key = [](const auto& a, const auto& b) { return a.key < b.key; };

TEST_P(HostSort, KeysOfEveryShape) {
  for (const std::size_t size : {13U, 65U, 129U, 2049U, 40'001U}) {
    for (std::size_t shape = 0; shape < shapes; ++shape) {
      SCOPED_TRACE("shape " + std::to_string(shape));
      const std::vector<std::uint64_t> keys = shaped_keys(size, shape);
      expect_as_std(keys, std::less<>());
      expect_as_std(cast_to<int>(keys), std::greater<>());
      expect_as_std(placed(keys), by_key);
    }
  }
}

TEST_P(HostSort, NarrowKeysThatAreCounted) {
  const std::vector<std::uint64_t> keys = shaped_keys(530'001, 1);
  for (const bool descending : {false, true}) {
    auto items = cast_to<short>(keys);
    std::vector<int> counts(1 << 16);
    for (const short item : items) ++counts[static_cast<std::uint16_t>(item)];
    descending ? sort(items, std::greater<>()) : sort(items, std::less<>());
    for (const short item : items) --counts[static_cast<std::uint16_t>(item)];
    EXPECT_TRUE(descending ? std::is_sorted(items.rbegin(), items.rend())
                           : std::is_sorted(WHOLE(items)));
    EXPECT_EQ(counts, Ints(counts.size()));
  }
  expect_as_std(cast_to<signed char>(shaped_keys(70'001, 0)), std::greater<>());
}

TEST_P(HostSort, ZerosAndNansKeepTheirOrderAndTheirBits) {
  const std::array<std::uint32_t, 7> special{0,           0x8000'0000, 0x7FC0'0001, 0xFFC0'0002,
                                             0x7F80'0000, 0xFF80'0000, 0x8000'0001};
  const auto up = [](float a, float b) { return a < b || (!std::isnan(a) && std::isnan(b)); };
  const auto down = [&](float a, float b) { return up(-a, -b); };
  const auto check = [&](std::vector<float> items, auto less, auto as_std) {
    std::vector<float> expected = items;
    std::stable_sort(WHOLE(expected), as_std);
    sort(items, less);
    const auto bits = [](float x) { return std::bit_cast<std::uint32_t>(x); };
    EXPECT_TRUE(holds(mapped(items, bits), mapped(expected, bits))) << items.size();
    return expected;
  };
  for (const std::size_t size : {60U, 500U, 70'001U}) {
    const auto items = mapped(random_bits<std::uint32_t>(size), [&](std::uint32_t bits) {
      return std::bit_cast<float>(bits % 3 == 0 ? special.at(bits % special.size()) : bits);
    });
    std::vector<float> sorted = check(items, std::less<>(), up);
    check(items, std::greater<>(), down);
    std::ranges::reverse(sorted);
    check(sorted, std::less<>(), up);
  }
}

TEST_P(HostSort, ItemsTooManyForASpareCopy) {
  struct alignas(32) Wide {
    std::uint64_t key;
    std::array<std::uint64_t, 7> places;
  };
  for (const std::size_t shape : {0U, 3U, 6U}) {
    const auto widen = [](Placed item) { return Wide{item.key, {item.place, 1, 2, 3, 4, 5, 6}}; };
    expect_as_std(mapped(placed(shaped_keys(40'001, shape)), widen), by_key);
  }
}

TEST_P(HostSort, AComparatorThatIsNoOrderLosesNothing) {
  const std::vector<Placed> items = placed(shaped_keys(20'011, 2));
  using Less = bool (*)(Placed, Placed);
  for (const Less less :
       std::array<Less, 3>{[](Placed a, Placed b) { return a.key <= b.key; },
                           [](Placed a, Placed b) { return (a.place * 7 + b.place) % 3 == 0; },
                           [](Placed a, Placed /*b*/) { return a.place != 5; }}) {
    std::vector<Placed> moved = items;
    sort(moved, less);
    std::ranges::sort(moved, {}, &Placed::place);
    EXPECT_TRUE(holds(moved, items));
  }
}

TEST_P(HostSort, StringsSurviveAComparatorThatThrows) {
  const auto words =
      mapped(random_ints(9001), [](int x) { return std::to_string(x) + " and a long tail"; });
  std::atomic<int> calls_left = 15'000;
  const auto by_length = [&](const std::string& a, const std::string& b) {
    if (--calls_left == 0) throw std::domain_error("mine");
    return a.size() < b.size();
  };
  auto items = words;
  EXPECT_THROW(sort(items, by_length), std::domain_error);
  EXPECT_EQ(items, words);
  auto expected = words;
  std::ranges::stable_sort(expected, by_length);
  sort(items, by_length);
  EXPECT_EQ(items, expected);
}

}  // namespace
}  // namespace support
