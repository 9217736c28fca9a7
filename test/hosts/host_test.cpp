// What differs between hosts and their libraries, as the device and the host's own paths see it.
#undef NDEBUG
#include <gtest/gtest.h>

#include <algorithm>
#include <bit>
#include <cassert>
#include <climits>
#include <cmath>
#include <compare>
#include <filesystem>
#include <numeric>
#include <optional>
#include <random>
#include <tuple>
#include <vector>

#include "bolt/cl/device_vector.h"
#include "bolt/cl/iterator/zip_iterator.h"
#include "bolt/cl/kernel.h"
#include "bolt/cl/lambda.h"
#include "bolt/cl/reduce.h"
#include "bolt/cl/sort.h"
#include "functors/support.h"
#include "programs/disk_cache.h"

// clang-format off
BOLT_FUNCTOR(Scramble, struct Scramble {
  char letter;
  long offset;
  static int which(long) { return 1; }
  static int which(long long) { return 2; }
  static int which(int) { return 3; }
  long long operator()(const unsigned long& x) const {
    assert(x != 7);
    const unsigned long wrapped = x * 2654435761UL + ULONG_MAX;
    const int types = which(offset) + 4 * which(std::int64_t()) + 16 * which(std::ptrdiff_t());
    const auto sizes = sizeof(long) + 9 * sizeof(std::int_fast16_t) + 81 * sizeof(std::int_fast32_t);
    return static_cast<long long>((wrapped >> 9U) + 1000 * sizes) + offset + types + letter;
  }
};);

struct Halve;
const std::string halve_code = BOLT_CODE_STRING(struct Halve {
  unsigned long operator()(unsigned long x) const { return (x - 2UL) / 2; }
};)
BOLT_CREATE_TYPENAME(Halve);
BOLT_CREATE_CLCODE(Halve, halve_code);

BOLT_DEVICE_CODE(template <class T, int N> struct Repeated {
  T item;
  int operator()(int x) const { return x * N + item.second; }
};)

BOLT_KERNEL(total_of_group, (bolt::cl::view<const long> in, bolt::cl::view<long> out, long scale) {
  BOLT_LOCAL long items[8];  // NOLINT(modernize-avoid-c-arrays): device code
  items[get_local_id(0)] = in[get_global_id(0)] * scale;
  bolt::cl::group_barrier();
  if (get_local_id(0) != 0) return;
  for (const long item : items) out[get_group_id(0)] += item;
})
// clang-format on

namespace {

using namespace functors_test;

TEST(Host, SharesItsLongAndItsChar) {
  const std::vector<unsigned long> items{0, 1, 12345, ULONG_MAX};
  expect_as_on_host(items, Scramble{'\xf0', -5});
  expect_as_on_host(items, Halve());
}

TEST(Host, SharesItsWideCharacters) {
  const std::vector<wchar_t> items{L'a', static_cast<wchar_t>(-1), L'\x20ac'};
  EXPECT_EQ(bolt::cl::reduce(device(), items.begin(), items.end(), 0LL),
            std::accumulate(items.begin(), items.end(), 0LL));
}

TEST(Host, SharesTheValuesOfItsLibrary) {
  const Floats items{0, 1.5F, -3e9F, INFINITY, NAN};
  expect_as_on_host(items, BOLT_LAMBDA((), (float x) {
                      const auto rounded = std::isfinite(x) ? std::llround(x) : 0;
                      return std::tuple(std::fpclassify(x), std::bit_cast<signed char>(x <=> 1.F),
                                        (x <=> 1.F) <= 0, rounded);
                    }));
}

TEST(Host, SharesTheLayoutsOfItsLibrary) {
  using Row = std::tuple<char, char, int, std::optional<short>, std::pair<long, char>>;
  const std::vector<Row> rows{{'a', 'b', 3, 4, {5, 'c'}}, {'d', 'e', 6, {}, {-7, 'f'}}};
  expect_as_on_host(rows, [](const Row& row) {
    const auto& [a, b, number, maybe, pair] = row;
    return std::tuple(a - b, pair.first * number, maybe.value_or(0), pair.second);
  });
  expect_as_on_host(samples, Repeated<std::pair<long, int>, 3>{{1, 2}});
}

TEST(Host, SortsZipsOnTheDevice) {
  Ints keys{3, 1, 3, 2};
  std::vector<long> values{9, 8, -7, 6};
  const auto zip = bolt::cl::make_zip_iterator(keys.begin(), values.begin());
  bolt::cl::sort(device(), zip, zip + 4);
  EXPECT_EQ(keys, (Ints{1, 2, 3, 3}));
  EXPECT_EQ(values, (std::vector<long>{8, 6, -7, 9}));
}

TEST(Host, SortsOnItsCores) {
  std::vector<long> keys(300'000);
  std::ranges::generate(
      // NOLINTNEXTLINE(bugprone-random-generator-seed): the same data in each run
      keys, [random = std::mt19937_64(1)]() mutable { return static_cast<long>(random()); });
  std::vector<long> expected = keys;
  std::ranges::sort(expected);
  bolt::cl::sort(in_mode(control::MultiCoreCpu), keys.begin(), keys.end());
  EXPECT_TRUE(keys == expected);
}

TEST(Host, RunsKernelsWithBarriers) {
  for (const auto mode : {control::MultiCoreCpu, control::OpenCL}) {
    const control ctl = in_mode(mode);
    const bolt::cl::device_vector<long> in(64, -3);
    bolt::cl::device_vector<long> out(8, 0);
    bolt::cl::launch(ctl, total_of_group, bolt::cl::nd_range(64).in_groups_of(8), in, out, 2L);
    EXPECT_EQ(std::vector<long>(out), std::vector<long>(8, -48));
  }
}

TEST(Host, ReadsTheNamesOfOtherCompilers) {
  namespace detail = bolt::cl::detail;
  EXPECT_EQ(
      detail::template_argument_in("const char *__cdecl a::with_type<struct b::C<int> >(void)"),
      "b::C<int>");
  EXPECT_EQ(detail::demangled("class n::Subclass<struct `anonymous namespace'::Hidden,"
                              "class n::Subclass<unsigned __int64,union U,-2> const ,3> * __ptr64"),
            "n::Subclass<{anonymous}::Hidden,n::Subclass<unsigned long long,U,-2> const ,3>");
  EXPECT_EQ(detail::demangled("1TINSt3__14pairIiiEELi3EE"), "T<std::pair<int, int>, 3>");
}

TEST(Host, KeepsACacheInAFolderOfAnyName) {
  const auto folder = (std::filesystem::temp_directory_path() / u8"bolt-\u017c\u65e5")
                          .concat(std::to_string(std::random_device()()));
  const bolt::cl::detail::DiskCache cache(folder);
  cache.store("key", "old");
  cache.store("key", "new\r\n\x1a");
  EXPECT_EQ(cache.load("key"), "new\r\n\x1a");
  std::filesystem::remove_all(folder);
}

}  // namespace
