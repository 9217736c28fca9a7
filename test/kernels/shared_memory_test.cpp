// Calls that reach one piece of memory in two ways. A copy that staging makes must lose no write.
#include <algorithm>
#include <deque>
#include <numeric>
#include <vector>

#include "bolt/cl/algorithm.h"
#include "bolt/cl/iterator/permutation_iterator.h"
#include "bolt/cl/iterator/zip_iterator.h"
#include "kernels/support.h"

// clang-format off
namespace skew {
BOLT_DEVICE_CODE(struct triple { int x, y, z; bool operator==(const triple&) const = default; };)
// The items start four bytes in, which is no multiple of their size.
BOLT_SCHEMA(table, length(int, rows), array(triple, row, rows))
}  // namespace skew
// clang-format on

namespace kernels_test {
namespace {

namespace bc = bolt::cl;
using skew::triple;

MODE_SUITE(SharedMemory);

constexpr int row_count = 1000;

std::vector<triple> numbered_rows() {
  std::vector<triple> rows;
  for (const int i : iota(row_count)) rows.push_back({i, 0, 0});
  return rows;
}

struct SkewedRows {
  SkewedRows() { std::ranges::copy(expected, rows.begin()); }
  bool are_as_expected() const { return std::ranges::equal(rows, expected); }

  std::vector<triple> expected = numbered_rows();
  bc::schema_buffer<skew::table> buffer{row_count};
  bc::view<triple> rows = buffer->row();
};

device_vector<int> every_other(int first, int end) {
  Ints places;
  for (int i = first; i < end; i += 2) places.push_back(i);
  return {places.begin(), places.end()};
}

TEST_P(SharedMemory, AViewShowsTheItemsOfASkewedArray) {
  SkewedRows skewed;
  const auto rows = skewed.rows;
  bc::for_each(ctl, rows.begin(), rows.end(), BOLT_LAMBDA((rows), (skew::triple & row) {
                 rows[static_cast<std::size_t>(row.x)].y = 5;
                 row.z = row.y + 1;
               }));
  std::ranges::for_each(skewed.expected, [](triple& row) { row = {row.x, 5, 6}; });
  EXPECT_TRUE(skewed.are_as_expected());
}

TEST_P(SharedMemory, AScatterKeepsWhatAViewWroteBetweenItsItems) {
  SkewedRows skewed;
  const auto rows = skewed.rows;
  const device_vector<int> evens = every_other(0, row_count);
  bc::transform(ctl, evens.begin(), evens.end(),
                bc::make_permutation_iterator(rows.begin(), evens.begin()),
                BOLT_LAMBDA((rows), (int i) {
                  rows[static_cast<std::size_t>(i) + 1].y = 7;
                  return skew::triple{i, 7, 0};
                }));
  std::ranges::for_each(skewed.expected, [](triple& row) { row.y = 7; });
  EXPECT_TRUE(skewed.are_as_expected());
}

/// Swaps neighbours through two outputs that interleave, and holds the result against `std::`.
template <class Range>
void expect_neighbours_swap(control& ctl, Range& items) {
  using Item = typename decltype(items.begin())::value_type;
  std::vector<Item> expected(items.begin(), items.end());
  for (auto item = expected.begin(); item != expected.end(); item += 2)
    std::iter_swap(item, item + 1);
  const auto evens = every_other(0, static_cast<int>(expected.size()));
  const auto odds = every_other(1, static_cast<int>(expected.size()));
  const auto first = bc::make_permutation_iterator(items.begin(), evens.begin());
  bc::swap_ranges(ctl, first, first + std::ssize(evens),
                  bc::make_permutation_iterator(items.begin(), odds.begin()));
  EXPECT_TRUE(std::vector<Item>(items.begin(), items.end()) == expected);
}

TEST_P(SharedMemory, OutputsInterleaveInASkewedArray) {
  SkewedRows skewed;
  expect_neighbours_swap(ctl, skewed.rows);
}

TEST_P(SharedMemory, OutputsInterleaveWhateverTheFlags) {
  const Ints numbers = iota(1000);
  for (const int flags : {CL_MEM_READ_WRITE, CL_MEM_READ_ONLY, CL_MEM_WRITE_ONLY}) {
    device_vector<int> items(numbers.begin(), numbers.end(), static_cast<cl_mem_flags>(flags), ctl);
    expect_neighbours_swap(ctl, items);
  }
}

template <class Range>
void expect_scatter_to_interleave(control& ctl, int count) {
  const Ints numbers = iota(static_cast<std::size_t>(count));
  Range items(numbers.size(), -1);
  const auto evens = every_other(0, count);
  const auto odds = every_other(1, count);
  const auto pairs = bc::make_zip_iterator(evens.begin(), odds.begin());
  bc::scatter(ctl, pairs, pairs + count / 2, evens.begin(),
              bc::make_zip_iterator(items.begin(), items.begin() + 1));
  EXPECT_TRUE(std::ranges::equal(items, numbers));
}

TEST_P(SharedMemory, OutputsInterleaveOnTheHost) {
  expect_scatter_to_interleave<Ints>(ctl, 1000);
  // A device that shares the host's memory uses so long a range where it lies.
  expect_scatter_to_interleave<Ints>(ctl, 1 << 19);
  expect_scatter_to_interleave<std::deque<int>>(ctl, 1000);
}

TEST_P(SharedMemory, AlgorithmsTakeASkewedArray) {
  SkewedRows skewed;
  const auto rows = skewed.rows;
  std::vector<triple>& expected = skewed.expected;
  const auto add =
      BOLT_LAMBDA((), (skew::triple a, skew::triple b) { return skew::triple{a.x + b.x, 0, 0}; });
  const auto less = BOLT_LAMBDA((), (skew::triple a, skew::triple b) { return a.x % 7 < b.x % 7; });
  const auto is_odd = BOLT_LAMBDA((), (skew::triple a) { return a.x % 2 == 1; });

  bc::inclusive_scan(ctl, rows.begin(), rows.end(), rows.begin(), add);
  std::inclusive_scan(expected.begin(), expected.end(), expected.begin(), add);
  bc::copy(ctl, rows.begin() + 1, rows.end(), rows.begin());
  std::copy(expected.begin() + 1, expected.end(), expected.begin());
  bc::stable_sort(ctl, rows.begin(), rows.end(), less);
  std::ranges::stable_sort(expected, less);
  bc::reverse(ctl, rows.begin(), rows.end());
  std::ranges::reverse(expected);
  bc::stable_partition(ctl, rows.begin(), rows.end(), is_odd);
  std::ranges::stable_partition(expected, is_odd);
  EXPECT_TRUE(skewed.are_as_expected());
  EXPECT_EQ(bc::reduce(ctl, rows.begin(), rows.end(), triple{}, add),
            std::reduce(expected.begin(), expected.end(), triple{}, add));
  EXPECT_EQ(skewed.buffer->rows(), row_count);
}

TEST_P(SharedMemory, KeysMayBeTheirOwnValues) {
  constexpr int count = 300'000;
  std::vector<triple> expected;
  for (const int i : iota(count)) expected.push_back({i % 1009 * 7 % 1009, i, 0});
  bc::schema_buffer<skew::table> buffer(count);
  const bc::view<triple> rows = buffer->row();
  std::ranges::copy(expected, rows.begin());
  device_vector<triple> reversed(expected.rbegin(), expected.rend());
  const auto less = BOLT_LAMBDA((), (skew::triple a, skew::triple b) { return a.x < b.x; });

  bc::stable_sort_by_key(ctl, rows.begin(), rows.end(), rows.begin(), less);
  bc::stable_sort_by_key(ctl, reversed.rbegin(), reversed.rend(), reversed.rbegin(), less);
  std::ranges::stable_sort(expected, less);
  EXPECT_TRUE(std::ranges::equal(rows, expected));
  EXPECT_TRUE(std::vector<triple>(reversed.rbegin(), reversed.rend()) == expected);
}

TEST_P(SharedMemory, AViewShowsAShortOutputThatIndicesMightRead) {
  Ints expected = iota(1000);
  device_vector<int> items(expected.begin(), expected.end());
  const bc::view<int> all = items;
  const device_vector<int> places{900, 901, 902};
  const auto rows = bc::make_zip_iterator(
      items.begin(), bc::make_permutation_iterator(items.cbegin(), places.begin()));
  bc::for_each_n(ctl, rows, 3, BOLT_LAMBDA((all), (std::tuple<int&, int&> row) {
                   all[static_cast<std::size_t>(std::get<0>(row))] = std::get<1>(row);
                 }));
  std::ranges::copy(contents(places), expected.begin());
  EXPECT_EQ(contents(items), expected);
}

TEST(SharedMemoryOnDevice, AViewCannotShowItemsThatKernelsMayNotWrite) {
  const Ints numbers = iota(10);
  device_vector<int> items(numbers.begin(), numbers.end(), CL_MEM_READ_ONLY);
  const bc::view<const int> all = items;
  const auto twice = BOLT_LAMBDA((all), (int& item) {
    const auto place = static_cast<std::size_t>(item++);
    item += all[place];
  });
  EXPECT_REFUSED(bc::for_each(device(), items.begin(), items.end(), twice), "CL_MEM_READ_ONLY");
  EXPECT_EQ(contents(items), numbers);
}

TEST(SharedMemoryOnDevice, AViewCannotShowTheHostRangeThatItsVectorWraps) {
  Ints array = iota(1000);
  device_vector<int> wrapper(array.begin(), array.end(), CL_MEM_USE_HOST_PTR);
  const bc::view<int> all = wrapper;
  const auto mark = BOLT_LAMBDA((all), (int& item) { all[static_cast<std::size_t>(item)] = -1; });
  EXPECT_REFUSED(bc::for_each(device(), array.begin(), array.end(), mark), "wraps this host range");
  bc::for_each(device(), wrapper.begin(), wrapper.end(), mark);
  EXPECT_EQ(array, Ints(1000, -1));
}

}  // namespace
}  // namespace kernels_test
