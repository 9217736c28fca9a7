// Sorts whose comparator has a key, against std::stable_sort and against the merge sort.
#include <algorithm>
#include <bit>
#include <cmath>
#include <cstdint>
#include <cstring>
#include <tuple>

#include "bolt/cl/profile.h"
#include "bolt/cl/ranges.h"
#include "bolt/cl/sort_by_key.h"
#include "bolt/cl/vec.h"
#include "bolt/cl/view.h"
#include "launchers/launchers.h"
#include "support/compare.h"

namespace key_sorts {

// clang-format off
BOLT_DEVICE_CODE(
  enum class Grade : std::int16_t { worst = -300, best = 300 };

  struct Trade { std::int32_t id; std::int16_t desk; std::uint8_t open, venue; float price; std::uint32_t size; };

  struct Ranking {
    bool cheap_first;
    bool operator()(const Trade& a, const Trade& b) const {
      if (a.desk != b.desk) return a.desk > b.desk;
      return cheap_first ? a.price < b.price : std::tie(a.venue, b.size) < std::tie(b.venue, a.size);
    }
  };

  /// The same order, for which there is no proof.
  struct OpaqueRanking {
    Ranking ranking;
    bool operator()(const Trade& a, const Trade& b) const {
      volatile bool precedes = ranking(a, b);
      return precedes;
    }
  };

  struct ByScore {
    bolt::cl::view<const int> scores;
    bool operator()(int a, int b) const { return scores[size_t(a)] < scores[size_t(b)]; }
  };

  struct Event {
    std::int64_t time, place, number, spare = 0;
    auto operator<=>(const Event&) const = default;
  };
);
// clang-format on

}  // namespace key_sorts

namespace support {
namespace {

using namespace key_sorts;
using Bits = std::uint64_t;

/// Long enough under any strategy.
std::size_t key_sorted() {
  namespace detail = bolt::cl::detail;
  detail::Index longest = 0;
  for (const Backend& backend : device_strategies()) {
    control ctl;
    backend.apply_to(ctl);
    longest = std::max(longest, detail::shortest_key_sort(detail::target_of(ctl)));
  }
  return static_cast<std::size_t>(longest) + 4465;
}

template <class Make>
auto made_from_bits(Make make) {
  int number = 0;
  auto items = std::vector<decltype(make(Bits{}, 0))>();
  for (const Bits bits : random_bits<Bits>(key_sorted())) items.push_back(make(bits, number++));
  return items;
}

std::vector<Trade> trades() {
  return made_from_bits([](Bits bits, int id) {
    const float price = static_cast<float>(bits >> 8 & 15) / (bits >> 12 & 1 ? 4.0F : -4.0F);
    return Trade{id,    static_cast<std::int16_t>(static_cast<int>(bits % 201) - 100),
                 1,     static_cast<std::uint8_t>(bits >> 16),
                 price, static_cast<std::uint32_t>(bits >> 60 << 28)};
  });
}

/// The method that `sort` reports, and its reason.
std::string method_of(const std::function<void()>& sort) {
  const bolt::cl::profile profile;
  sort();
  std::string methods;
  for (const bolt::cl::activity& each : profile.activities()) {
    if (each.kind == bolt::cl::activity_kind::method) methods += each.name + ": " + each.reason;
  }
  return methods;
}

std::string by_key(const std::string& parts) {
  return "radix sort: the comparator's key is (" + parts + ")";
}

template <class T>
bool have_same_bytes(const bolt::cl::device_vector<T>& actual, const std::vector<T>& expected) {
  std::vector<T> copy(expected.size());
  bolt::cl::copy(actual.begin(), actual.end(), copy.begin());
  return std::memcmp(copy.data(), expected.data(), copy.size() * sizeof(T)) == 0;
}

class KeySorts : public BackendTest {
 protected:
  template <class T, class Less>
  std::string sort_like_std(std::vector<T> items, Less less) {
    bolt::cl::device_vector<T> sorted(items.begin(), items.end(), CL_MEM_READ_WRITE, ctl);
    std::string method = method_of([&] { bolt::cl::stable_sort(ctl, WHOLE(sorted), less); });
    std::stable_sort(WHOLE(items), less);
    EXPECT_TRUE(have_same_bytes(sorted, items));
    return method;
  }
};

class KeySortKernels : public KeySorts {};

INSTANTIATE_TEST_SUITE_P(, KeySorts, testing::ValuesIn(own_strategy()),
                         testing::PrintToStringParamName());
INSTANTIATE_TEST_SUITE_P(, KeySortKernels, testing::ValuesIn(device_strategies()),
                         testing::PrintToStringParamName());

TEST_P(KeySortKernels, ZipsWithValuesTakeOneCopyOfScratch) {
  const Ints firsts = random_stencil(key_sorted());
  const auto seconds = mapped(random_ints(key_sorted()), [](int x) { return x * 2'000'000; });
  const Order order = stable_order(std::ssize(firsts), [&](std::ptrdiff_t a, std::ptrdiff_t b) {
    const auto row = [&](std::size_t i) { return std::pair(firsts[i], seconds[i]); };
    return row(static_cast<std::size_t>(a)) < row(static_cast<std::size_t>(b));
  });
  const auto on_device = [&](const Ints& items) {
    return bolt::cl::device_vector<int>(WHOLE(items), CL_MEM_READ_WRITE, ctl);
  };
  const auto in_order = [&](const Ints& items) {
    return mapped(order, [&](std::ptrdiff_t i) { return items[static_cast<std::size_t>(i)]; });
  };
  auto x = on_device(firsts);
  auto y = on_device(seconds);
  auto values = on_device(indices(key_sorted()));
  const auto rows = bolt::cl::make_zip_iterator(x.begin(), y.begin());
  ctl.freeBuffers();
  EXPECT_EQ(method_of([&] {
              bolt::cl::stable_sort_by_key(ctl, rows, rows + std::ssize(firsts), values.begin());
            }),
            by_key("int32, int32"));
  // The plans of so short a sort are large beside it.
  EXPECT_LT(ctl.totalBufferSize(), key_sorted() * 12 * 3 / 2);
  EXPECT_TRUE(have_same_bytes(x, in_order(firsts)));
  EXPECT_TRUE(have_same_bytes(y, in_order(seconds)));
  EXPECT_TRUE(have_same_bytes(values, in_order(indices(key_sorted()))));
}

TEST_P(KeySorts, StructsKeepTheirBitsAndTheirTies) {
  for (const bool cheap_first : {true, false}) {
    const Ranking ranking{cheap_first};
    EXPECT_EQ(sort_like_std(trades(), ranking),
              by_key("int16 descending, float32, int16 descending, uint8, uint32 descending"));
    EXPECT_EQ(sort_like_std(trades(), OpaqueRanking{ranking}),
              "merge sort: the comparator has no key that Bolt can prove");
  }
}

TEST_P(KeySorts, ItemsThatTheirKeysTellComeBackWhole) {
  const auto pairs = made_from_bits([](Bits bits, int) {
    return std::pair(static_cast<int>(bits % 1000) - 700, static_cast<unsigned>(bits >> 32));
  });
  EXPECT_EQ(sort_like_std(pairs, std::greater<>()), by_key("int32 descending, uint32 descending"));
  const auto same_firsts =
      mapped(pairs, [](auto pair) { return std::pair(-5, pair.second % 9 + 3); });
  sort_like_std(same_firsts, std::greater<>());
}

TEST_P(KeySorts, NansThatTheComparatorTiesWithNumbersStayInPlace) {
  std::vector<Trade> items = trades();
  for (Trade& trade : items) trade.price = trade.id % 3 == 0 ? std::nanf("") : 1;
  EXPECT_EQ(sort_like_std(items, Ranking{true}), "merge sort: a key is a NaN");
}

TEST_P(KeySorts, WideKeysSortByEachNumberThatTheyNeed) {
  const auto events = [](int spread) {
    return made_from_bits([=](Bits bits, int number) {
      const auto near_zero = [=](Bits few) {
        return (static_cast<std::int64_t>(few % 8) - 4) << spread;
      };
      return Event{near_zero(bits), near_zero(bits >> 8), -number % 100};
    });
  };
  EXPECT_EQ(sort_like_std(events(0), std::less<>()), by_key("int64, int64, int64, int64"));
  EXPECT_EQ(sort_like_std(events(50), std::less<>()), by_key("int64, int64, int64, int64"));
  EXPECT_EQ(sort_like_std(events(61), std::less<>()), "merge sort: the key is too wide");
}

TEST_P(KeySorts, IndicesSortByWhatAViewShows) {
  const Ints scores = random_ints(key_sorted());
  const bolt::cl::device_vector<int> table(WHOLE(scores), CL_MEM_READ_WRITE, ctl);
  Ints places = indices(scores.size());
  bolt::cl::device_vector<int> sorted(WHOLE(places), CL_MEM_READ_WRITE, ctl);
  // The values are the keys' own array, which must move only once.
  const auto sort = [&] {
    bolt::cl::stable_sort_by_key(ctl, WHOLE(sorted), sorted.begin(), ByScore{table});
  };
  EXPECT_EQ(method_of(sort), by_key("int32"));
  std::ranges::stable_sort(places, {}, [&](int i) { return scores[static_cast<std::size_t>(i)]; });
  EXPECT_TRUE(have_same_bytes(sorted, places));
}

TEST_P(KeySorts, EnumerationsAndHalvesSortAsNumbers) {
  const auto grades = made_from_bits([](Bits bits, int) { return static_cast<Grade>(bits); });
  EXPECT_EQ(sort_like_std(grades, std::greater<>()), by_key("int16 descending"));

  using bolt::cl::half;
  auto halves = made_from_bits([](Bits bits, int) {
    return std::bit_cast<half>(
        static_cast<std::uint16_t>(bits % 16 == 0 ? bits & 0x8000 : bits >> 8));
  });
  bolt::cl::device_vector<half> sorted(WHOLE(halves), CL_MEM_READ_WRITE, ctl);
  EXPECT_EQ(method_of([&] { bolt::cl::stable_sort(ctl, WHOLE(sorted)); }), by_key("float16"));
  const auto nans = std::ranges::stable_partition(halves, [](float x) { return !std::isnan(x); });
  std::stable_sort(halves.begin(), nans.begin());
  EXPECT_TRUE(have_same_bytes(sorted, halves));
}

TEST_P(KeySorts, ProjectionsToMembersShareAProgram) {
  for (const auto member : {&Trade::venue, &Trade::open}) {
    std::vector<Trade> items = trades();
    bolt::cl::device_vector<Trade> sorted(WHOLE(items), CL_MEM_READ_WRITE, ctl);
    EXPECT_EQ(
        method_of([&] { bolt::cl::ranges::stable_sort(ctl, sorted, std::greater<>(), member); }),
        by_key("uint8 descending"));
    std::ranges::stable_sort(items, std::greater<>(), member);
    EXPECT_TRUE(have_same_bytes(sorted, items));
  }
}

}  // namespace
}  // namespace support
