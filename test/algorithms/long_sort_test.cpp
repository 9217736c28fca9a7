// Radix sorts long enough to need two levels on any GPU. The serial
// path, which the everyday tests hold to `std::stable_sort`, gives the expected bits.
#include <array>
#include <cstdint>
#include <limits>

#include "bolt/cl/algorithm.h"
#include "support/backends.h"
#include "support/data.h"
#include "support/guarded.h"

namespace support {
namespace {

using Wide = std::uint64_t;

constexpr std::size_t long_count = (std::size_t{1} << 23) + 12'345;

class LongSort : public BackendTest {
 protected:
  LongSort() { serial_.setForceRunMode(control::SerialCpu); }

  template <class Key, class Less = std::less<>>
  void sort_keys(Host<Key> keys, Less less = {}) {
    Device<Key> sorted(keys.begin(), keys.end());
    bolt::cl::stable_sort(ctl, sorted.begin(), sorted.end(), less);
    bolt::cl::stable_sort(serial_, keys.begin(), keys.end(), less);
    EXPECT_TRUE(holds(sorted, keys));
  }

  template <class Key, class Value>
  void sort_pairs(Host<Key> keys, Host<Value> values) {
    Device<Key> sorted_keys(keys.begin(), keys.end());
    Device<Value> sorted_values(values.begin(), values.end());
    bolt::cl::sort_by_key(ctl, sorted_keys.begin(), sorted_keys.end(), sorted_values.begin());
    bolt::cl::sort_by_key(serial_, keys.begin(), keys.end(), values.begin());
    EXPECT_TRUE(holds(sorted_keys, keys));
    EXPECT_TRUE(holds(sorted_values, values));
  }

  /// Numbers of both signs, and here and there zeros and NaNs, which are equal but not alike.
  template <class T>
  void sort_floating_point() {
    Host<T> keys =
        mapped(random_bits<std::int64_t>(long_count), [](auto n) { return static_cast<T>(n); });
    const T nan = std::numeric_limits<T>::quiet_NaN();
    for (std::size_t i = 0; i + 4 < keys.size(); i += 50'001) {
      std::ranges::copy(std::array{T(0), nan, -T(0), -nan, T(0)}, &keys[i]);
    }
    sort_keys(keys);
    sort_keys(keys, std::greater<>());
  }

 private:
  control serial_;
};

INSTANTIATE_TEST_SUITE_P(, LongSort, testing::ValuesIn(gpu_strategies()),
                         testing::PrintToStringParamName());

TEST_P(LongSort, BytesThatNeverVary) {
  for (const unsigned mask : {0U, 0xff00U, 0xffffU, 0x8000'0001U, 0xff0f'00ffU}) {
    const auto keys =
        mapped(random_bits<unsigned>(long_count), [=](unsigned key) { return key | ~mask; });
    sort_keys(keys, std::greater<>());
    sort_pairs(keys, indices(long_count));
  }
}

TEST_P(LongSort, NarrowKeysAndWideValues) {
  sort_keys(random_bits<std::int16_t>(long_count));
  sort_pairs(random_bits<std::int8_t>(long_count), random_bits<std::array<int, 3>>(long_count));
}

TEST_P(LongSort, Floats) { sort_floating_point<float>(); }
TEST_P(LongSort, Doubles) { sort_floating_point<double>(); }

// Crowds that transposition settles, and that take passes.
TEST_P(LongSort, WideKeysThatShareUpperBytes) {
  for (const std::size_t run : {1U, 7U, 300U, 1100U, 4000U}) {
    SCOPED_TRACE(run);
    Host<Wide> keys = random_bits<Wide>(long_count);
    for (std::size_t i = 0; i < 4000; ++i) {
      keys[1000 * i] = (keys[1 + i / run] & ~Wide{0xffff}) | (keys[1000 * i] & 0x0303);
    }
    sort_keys(keys);
    sort_pairs(keys, indices(long_count));
  }
}

TEST_P(LongSort, MoreBytesThan32BitsCount) {
  constexpr cl_long count = (cl_long{1} << 32) + 256;
  Device<cl_uchar> bytes(count, 0, CL_MEM_READ_WRITE, false);
  const bolt::cl::counting_iterator<cl_long> positions(0);
  bolt::cl::copy(ctl, positions, positions + count, bytes.begin());
  bolt::cl::sort(ctl, bytes.begin(), bytes.end());
  const auto is_misplaced =
      BOLT_LAMBDA((), (cl_uchar byte, cl_long i) { return byte != i / 16777217; });
  EXPECT_EQ(bolt::cl::inner_product(ctl, bytes.begin(), bytes.end(), positions, cl_long{0},
                                    std::plus<>(), is_misplaced),
            0);
}

}  // namespace
}  // namespace support
