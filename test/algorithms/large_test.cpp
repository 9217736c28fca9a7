// Counts beyond 32 bits. The device makes and checks the data, which takes up to 5 GiB of it.
#include <cstdint>

#include "bolt/cl/algorithm.h"
#include "support/backends.h"
#include "support/guarded.h"

BOLT_FUNCTOR(
    Shifted, struct Shifted {
      int bits;
      cl_long operator()(cl_long i) const { return i >> bits; }
    };);

// clang-format off
BOLT_FUNCTOR(HashedByte, struct HashedByte {
  cl_uchar operator()(cl_long i) const {
    return (cl_uchar)((cl_ulong)i * 0x9E3779B97F4A7C15UL >> 56);
  }
};);
// clang-format on

namespace support {
namespace {

using bolt::cl::make_constant_iterator;
using bolt::cl::make_transform_iterator;

constexpr cl_long two_to_31 = cl_long{1} << 31;
constexpr cl_long byte_count = two_to_31 + 5;

class Large : public BackendTest {
 protected:
  bolt::cl::counting_iterator<cl_long> positions{0};
};

/// The `cpu` strategy would take minutes on a GPU.
Backends suitable_strategies() {
  Backends backends = device_strategies();
  if (own_strategy()[0].name != "opencl_cpu") backends.erase(backends.begin());
  return backends;
}

INSTANTIATE_TEST_SUITE_P(, Large, testing::ValuesIn(suitable_strategies()),
                         testing::PrintToStringParamName());

TEST_P(Large, MaximumOfACountingRange) {
  for (const cl_long n : {two_to_31 - 1, two_to_31, 2 * two_to_31 + 1}) {
    EXPECT_EQ(
        bolt::cl::reduce(ctl, positions, positions + n, cl_long{-1}, bolt::cl::maximum<cl_long>()),
        n - 1);
    EXPECT_EQ(bolt::cl::max_element(ctl, positions, positions + n) - positions, n - 1);
  }
}

TEST_P(Large, BinarySearchOfACountingRange) {
  const cl_long n = 2 * two_to_31 + 1;
  EXPECT_TRUE(bolt::cl::binary_search(ctl, positions, positions + n, n - 1));
  EXPECT_FALSE(bolt::cl::binary_search(ctl, positions, positions + n, n));
}

TEST_P(Large, FindInACountingRange) {
  const auto last = positions + 3 * two_to_31;
  for (const cl_long place : {two_to_31 - 1, 2 * two_to_31 + 3, 3 * two_to_31 - 1, 3 * two_to_31}) {
    EXPECT_EQ(bolt::cl::find(ctl, positions, last, place) - positions, place);
  }
}

TEST_P(Large, SelectFromACountingRange) {
  const auto eighths = make_transform_iterator(positions, Shifted{30});
  Device<cl_long> heads(5);
  EXPECT_EQ(bolt::cl::unique_copy(ctl, eighths, eighths + 2 * two_to_31 + 1, heads.begin()),
            heads.end());
  EXPECT_EQ(heads, (Host<cl_long>{0, 1, 2, 3, 4}));
}

TEST_P(Large, ABinOfMoreThan32Bits) {
  const auto ones = make_constant_iterator(1);
  Host<cl_long> counts(2);
  bolt::cl::histogram(ctl, ones, ones + 2 * two_to_31 + 5, counts.begin(), counts.end());
  EXPECT_EQ(counts, (Host<cl_long>{0, 2 * two_to_31 + 5}));
}

TEST_P(Large, AVectorOfOneByte) {
  const Device<cl_uchar> bytes(byte_count, 7);
  EXPECT_EQ(bolt::cl::count(ctl, bytes.begin(), bytes.end(), cl_uchar{7}), byte_count);
}

TEST_P(Large, RankBytes) {
  const auto hashed = make_transform_iterator(positions, HashedByte());
  Device<cl_uchar> bytes(byte_count);
  bolt::cl::copy_n(ctl, hashed, byte_count, bytes.begin());
  const auto nth = bytes.begin() + byte_count / 512 * 401;
  bolt::cl::nth_element(ctl, bytes.begin(), nth, bytes.end());
  EXPECT_EQ(*nth, 200);
  EXPECT_EQ(*bolt::cl::max_element(ctl, bytes.begin(), nth), 200);
  EXPECT_EQ(*bolt::cl::min_element(ctl, nth, bytes.end()), 200);
  EXPECT_EQ(bolt::cl::reduce(ctl, bytes.begin(), bytes.end(), cl_long{0}),
            bolt::cl::reduce(ctl, hashed, hashed + byte_count, cl_long{0}));
}

TEST_P(Large, ReduceByKeyInEightRuns) {
  const auto keys = make_transform_iterator(positions, Shifted{28});
  Device<cl_long> keys_out(8);
  Device<cl_long> sums(8);
  const auto ends =
      bolt::cl::reduce_by_key(ctl, keys, keys + two_to_31, make_constant_iterator(cl_long{1}),
                              keys_out.begin(), sums.begin());
  EXPECT_EQ(ends.second - sums.begin(), 8);
  EXPECT_TRUE(holds(keys_out, Host<cl_long>{0, 1, 2, 3, 4, 5, 6, 7}));
  EXPECT_TRUE(holds(sums, Host<cl_long>(8, 1 << 28)));
}

TEST_P(Large, FillAndScanBytes) {
  Device<cl_uchar> bytes(byte_count + 1, 0, CL_MEM_READ_WRITE, false);
  bytes.back() = 77;
  const auto last = bolt::cl::fill_n(ctl, bytes.begin(), byte_count, 3);
  EXPECT_EQ(bolt::cl::count(ctl, bytes.begin(), bytes.end(), cl_uchar{3}), byte_count);

  bolt::cl::inclusive_scan(ctl, bytes.begin(), last, bytes.begin());
  const auto is_step = BOLT_LAMBDA((), (cl_uchar a, cl_uchar b) { return (cl_uchar)(b - a) == 3; });
  EXPECT_EQ(bolt::cl::inner_product(ctl, bytes.begin(), last - 1, bytes.begin() + 1, cl_long{0},
                                    std::plus<>(), is_step),
            byte_count - 1);
  EXPECT_EQ(cl_uchar(bytes.front()), 3);
  EXPECT_EQ(cl_uchar(bytes.back()), 77);
}

TEST_P(Large, SortBytes) {
  Device<cl_uchar> bytes(byte_count, 0, CL_MEM_READ_WRITE, false);
  bolt::cl::transform(ctl, positions, positions + byte_count, bytes.begin(), HashedByte());
  Host<cl_uchar> every_byte;
  Host<cl_long> histogram;
  for (int value = 0; value < 256; ++value) {
    every_byte.push_back(static_cast<cl_uchar>(value));
    histogram.push_back(bolt::cl::count(ctl, bytes.begin(), bytes.end(), every_byte.back()));
  }

  bolt::cl::sort(ctl, bytes.begin(), bytes.end());

  Device<cl_uchar> runs(256);
  Device<cl_long> lengths(256);
  bolt::cl::reduce_by_key(ctl, bytes.begin(), bytes.end(), make_constant_iterator(cl_long{1}),
                          runs.begin(), lengths.begin());
  EXPECT_TRUE(holds(runs, every_byte));
  EXPECT_TRUE(holds(lengths, histogram));
}

}  // namespace
}  // namespace support
