// What programs do with a device_vector and its elements as they would with a std::vector.
#include <algorithm>
#include <complex>
#include <sstream>

#include "bolt/cl/iterator/zip_iterator.h"
#include "bolt/cl/vec.h"
#include "support/compare.h"

namespace support {
namespace {

namespace bc = bolt::cl;

BACKEND_SUITE(VectorConversion, joined(host_paths(), own_strategy()));

/// `use` must leave the same items and the same text with both kinds of vector.
template <class T>
void expect_as_std(Host<T> expected, const auto& use) {
  Device<T> actual = expected;
  std::ostringstream actual_text;
  std::ostringstream expected_text;
  use(actual, actual_text);
  use(expected, expected_text);
  EXPECT_TRUE(actual == expected);
  EXPECT_EQ(actual_text.str(), expected_text.str());
}

TEST(Elements, TakeCompoundAssignmentsAndSteps) {
  expect_as_std(Ints{7, 20, 3, 4}, [](auto& v, std::ostream& text) {
    (v[0] += v[1]) -= 2;
    v[1] *= v[1];
    v[1] /= 3;
    v[1] %= 50;
    v[2] <<= 4;
    v[2] |= 5;
    v[2] &= 0x35;
    v[2] ^= 1;
    v[2] >>= 1;
    text << v[3]++ << ' ' << --v[0] << ' ' << (*v.begin())-- << ' ' << ++v.back();
    auto copy = v[0];
    copy += 100;
    text << ' ' << copy++;
    text << ' ' << copy;
    for (auto&& item : v) item += 1;
  });
  Device<int> v{7};
  v[0] *= 0.5;
  EXPECT_EQ(v[0], 3);
}

TEST(Elements, ReachTheOperatorsOfTheirClassAndStreams) {
  expect_as_std(Host<std::complex<float>>{{1, 2}, {3, 4}}, [](auto& v, std::ostream& text) {
    v[0] *= v[1];
    std::istringstream("(5,6)") >> v[1];
    text << v[0] << v[0] + v[1] << -v[1] << 2.0F * v[1];
  });
  expect_as_std(Host<char>{'a'}, [](auto& v, std::ostream& text) { text << v[0]; });
  expect_as_std(Host<bc::half>{1.5F, 2}, [](auto& v, std::ostream& text) {
    const float first = v[0];
    v[1] += 0.25F;
    ++v[0];
    text << first << ' ' << v[0] * v[1] << ' ' << v[1] / 2 << ' ' << v[1];
  });
}

TEST(Elements, SwapWithVariablesAndInRows) {
  using std::swap;
  expect_as_std(Ints{1, 2, 3}, [](auto& v, std::ostream& text) {
    int x = 9;
    swap(x, v[0]);
    swap(v[1], x);
    swap(v[1], v[2]);
    text << x;
  });

  Device<int> a{3, 1, 2};
  Host<float> b{6, 4, 5};
  const auto rows = bc::make_zip_iterator(a.begin(), b.begin());
  std::tuple row(7, 8.0F);
  swap(rows[0], rows[2]);
  swap(row, rows[1]);
  EXPECT_TRUE(a == (Ints{2, 7, 3}) && b == (Host<float>{5, 8, 6}) && row == std::tuple(1, 4.0F));
  std::reverse(rows, rows + 3);
  EXPECT_TRUE(a == (Ints{3, 7, 2}) && b == (Host<float>{6, 8, 5}));
}

TEST(VectorConstructors, TakeAControlOrLeaveTheItemsUnset) {
  const control ctl(control::getDefaultCommandQueue());
  const Ints items{1, 2, 3};
  for (const Device<int>& v : {Device<int>(3, ctl), Device<int>(3, 4, ctl),
                               Device<int>(WHOLE(items), ctl), Device<int>(3, bc::no_init, ctl)}) {
    EXPECT_EQ(v.capacity(), 3U);
    EXPECT_EQ(v.getBuffer().getInfo<CL_MEM_CONTEXT>()(), ctl.getContext()());
  }
  EXPECT_TRUE(Device<int>(2, ctl) == Ints(2) && Device<int>(2, 4, ctl) == Ints(2, 4));

  Device<int> v = items;
  v.resize(100, bc::no_init);
  EXPECT_TRUE(v.size() == 100 && v[2] == 3);
  struct Preset {
    int value = 5;
  };
  EXPECT_EQ(Device<Preset>(2, bc::default_init).begin()[1].operator Preset().value, 5);
}

TEST_P(VectorConversion, ConvertsEachItem) {
  const Host<float> items =
      mapped(random_ints(5001), [](int x) { return static_cast<float>(x) / 4; });
  const Device<float> narrow(items, ctl);
  EXPECT_TRUE(Device<int>(narrow, ctl) == Ints(WHOLE(items)));
  EXPECT_TRUE(Device<bc::half>(narrow, ctl) == Host<bc::half>(WHOLE(items)));
  EXPECT_TRUE(Device<std::complex<float>>(narrow, ctl) == Host<std::complex<float>>(WHOLE(items)));
  EXPECT_TRUE(Device<double>(Device<float>(ctl), ctl).empty());

  Device<double> wide(items, ctl);
  EXPECT_TRUE(wide == Host<double>(WHOLE(items)));
  wide = Device<int>{1, 2};
  EXPECT_TRUE(wide == (Host<double>{1, 2}));
  EXPECT_THROW(Device<double>(narrow.begin() + 1, items.size()), ::cl::Error);
}

}  // namespace
}  // namespace support
