// The standard's algorithms and idioms mean for a device_vector what they mean for a std::vector.
#include <algorithm>
#include <functional>
#include <numeric>
#include <random>
#include <utility>

#include "runtime/driver_spy.h"
#include "runtime/support.h"

// NOLINTBEGIN(modernize-use-ranges,bugprone-macro-parentheses,performance-move-const-arg): both
// forms of each algorithm are under test

namespace runtime_test {
namespace {

namespace ranges = std::ranges;

/// Element access takes another way in each.
enum class Start : std::uint8_t { on_device, cached, mapped, shared };

class AsStdVector : public testing::TestWithParam<Start> {
 protected:
  /// `work(v, out)` may change `v`, and write results to `out`.
  static void expect_alike(const char* text, void (*on_host)(Ints&, Ints&),
                           void (*on_vector)(device_vector<int>&, Ints&)) {
    Ints expected{5, 3, 9, 1, 9, 9, 2, 7, 3, 3, 8, 0, 6, 4, 11, 10, 2, 12, 5, 1};
    device_vector<int> v = expected;
    device_vector<int>::pointer map;
    if (GetParam() == Start::cached) static_cast<void>(std::as_const(v)[0]);
    if (GetParam() == Start::mapped) map = v.data();
    if (GetParam() == Start::shared) v.getBuffer();
    Ints expected_out(expected.size());
    Ints out(expected.size());
    on_host(expected, expected_out);
    on_vector(v, out);
    EXPECT_EQ(contents(v), expected) << text;
    EXPECT_EQ(out, expected_out) << text;
  }
};

INSTANTIATE_TEST_SUITE_P(, AsStdVector,
                         testing::Values(Start::on_device, Start::cached, Start::mapped,
                                         Start::shared));

#define ALIKE(...)                                              \
  {                                                             \
    const auto work = [](auto& v, [[maybe_unused]] Ints& out) { \
      [[maybe_unused]] const auto first = v.begin();            \
      [[maybe_unused]] const auto last = v.end();               \
      __VA_ARGS__;                                              \
    };                                                          \
    expect_alike(#__VA_ARGS__, work, work);                     \
  }

bool is_odd(int x) { return x % 2 != 0; }

TEST_P(AsStdVector, InNumericAlgorithms) {
  ALIKE(out[0] = std::accumulate(first + 1, last, v[0]));
  ALIKE(out[0] = std::inner_product(first, last, first, v[1]));
  ALIKE(std::inclusive_scan(first, last, out.begin()));
  ALIKE(std::inclusive_scan(first, last, first));
  ALIKE(std::exclusive_scan(first, last, first, int{v[0]}));
  ALIKE(std::transform_inclusive_scan(first, last, out.begin(), std::plus(), std::identity()));
  ALIKE(std::partial_sum(first, last, first));
  ALIKE(std::adjacent_difference(first, last, first));
}

TEST_P(AsStdVector, InAlgorithmsThatRead) {
  ALIKE(out[0] = ranges::max(v); out[1] = ranges::min(v))
  ALIKE(const auto both = ranges::minmax(v); out[0] = both.min; out[1] = both.max)
  ALIKE(out[0] = std::max({v[0], v[2], v[1]}))
  ALIKE(ranges::unique_copy(v, out.begin()))
  ALIKE(ranges::partial_sort_copy(first, last, out.begin(), out.begin() + 7))
  ALIKE(out[0] = ranges::is_permutation(v, v))
}

TEST_P(AsStdVector, InAlgorithmsThatRearrange) {
  ALIKE(for (const int middle : {1, 19, 7, 10}) ranges::rotate(v, first + middle))
  ALIKE(for (const int middle : {1, 19, 7, 10}) std::rotate(first, first + middle, last))
  ALIKE(ranges::sort(v))
  ALIKE(std::stable_sort(first, last, std::greater()))
  ALIKE(std::nth_element(first, first + 5, last))
  ALIKE(ranges::partial_sort(v, first + 5))
  ALIKE(ranges::stable_partition(v, is_odd))
  ALIKE(ranges::next_permutation(v); ranges::reverse(v))
  ALIKE(ranges::shuffle(v, std::minstd_rand(static_cast<unsigned>(v.size()))))
  ALIKE(v.erase(ranges::unique(v).begin(), last))
  ALIKE(v.erase(std::remove(first, last, int{v[2]}), last))
  ALIKE(std::shift_right(first, last, 3))
}

TEST_P(AsStdVector, AutoMakesACopy) {
  ALIKE(auto kept = v[0]; v[0] = v[1]; v[1] = kept)
  ALIKE(auto kept = v[0]; kept = 77; out[0] = std::as_const(kept))
  ALIKE(auto kept = v[0]; v.assign(40, 1); out[0] = kept)
  ALIKE(auto kept = v[0]; v.erase(first); out[0] = kept)
  ALIKE(auto kept = v[0]; v.data()[0] = 1; out[0] = kept)
  ALIKE(auto kept = v[0]; std::exchange(v, {}); out[0] = kept)
  ALIKE(for (auto x : v) {
    x = x + 1;
    out[0] += x;
  })
  ALIKE(using std::swap; auto kept = v[0]; swap(kept, v[1]); out[0] = kept)
}

TEST_P(AsStdVector, AReferenceIsTheElement) {
  ALIKE(for (auto&& x : v) x = x + 1)
  ALIKE(auto&& x = v[0]; x = 43; v[0] = 44; out[0] = x; x = 45)
  ALIKE(typename std::remove_cvref_t<decltype(v)>::reference x = v[0]; v[0] = 44; x = x + 1)
  ALIKE(std::for_each(first, last, [](auto&& x) { x = -x; }))
  ALIKE(std::swap(v[0], v[1]))
  ALIKE(out[0] = std::exchange(v[0], 70))
  ALIKE(std::tie(v[0], v[1]) = std::pair(20, 21))
  ALIKE(v[0] = v[1] = v[2])
}

TEST_P(AsStdVector, AConstCopyOutlivesItsElement) {
  ALIKE(const auto kept = v[0]; v[1] = 44; out[0] = kept);
  ALIKE(const auto kept = v.back(); v.pop_back(); out[0] = kept);
  ALIKE(const auto kept = v[0]; v.clear(); out[0] = kept);
  ALIKE(const auto kept = [copy = v]() mutable { return copy[2]; }(); out[0] = kept);
}

TEST(Reference, ThatMayBeAConstCopyRefusesOnceItsElementHasChanged) {
  device_vector<int> v{1, 2};
  const auto kept = v[0];
  auto seen_as_const = v[0];
  v[0] = v[1];
  EXPECT_THROW(v[1] = kept, cl::Error);
  EXPECT_THROW(std::ignore = std::count(v.begin(), v.end(), seen_as_const), cl::Error);
  EXPECT_THROW(std::ignore = std::accumulate(v.begin(), v.end(), kept), cl::Error);
  EXPECT_EQ(contents(v), (Ints{2, 2}));
}

TEST(Reference, AssignsByTheItemsOwnOperators) {
  struct Named {
    Named(int number, int own_name = 0) : value(number), name(own_name) {}
    Named(const Named&) = default;
    Named& operator=(const Named& other) { return *this = other.value; }
    Named& operator=(int number) {
      value = number;
      return *this;
    }
    bool operator==(const Named&) const = default;

    int value;
    int name;
  };
  const auto work = [](auto v) {
    v[0] = Named(7, 70);
    v[1] = 8;
    std::reverse(v.begin(), v.end());
    return std::vector<Named>(v);
  };
  const std::vector<Named> start{{1, 10}, {2, 20}, {3, 30}};
  EXPECT_EQ(work(device_vector<Named>(start)), work(start));
}

TEST(Reference, CostsNoTransferOfItsOwn) {
  device_vector<int> v(2);
  v.getBuffer();
  const DriverSpy spy;
  v[0] = v[1];
  EXPECT_EQ(spy.reads, 1);
  EXPECT_EQ(spy.writes, 1);
  for (const auto& x : v) EXPECT_EQ(int{x}, 0);
  EXPECT_EQ(spy.reads, 3);
}

#undef ALIKE

}  // namespace
}  // namespace runtime_test

// NOLINTEND(modernize-use-ranges,bugprone-macro-parentheses,performance-move-const-arg)
