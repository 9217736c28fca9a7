// The standard's containers and derived classes, as items and as functors' members.
#include <gtest/gtest.h>

#include <algorithm>
#include <array>
#include <complex>
#include <numeric>
#include <tuple>
#include <vector>

#include "bolt/cl/assertion.h"
#include "bolt/cl/clcode.h"
#include "bolt/cl/copy.h"
#include "bolt/cl/device_vector.h"
#include "bolt/cl/fill.h"
#include "bolt/cl/function.h"
#include "bolt/cl/reduce.h"
#include "bolt/cl/sort.h"
#include "bolt/cl/transform.h"

// clang-format off
BOLT_FUNCTOR(Gain, struct Gain { double scale = 2; char sign = -1; };)
BOLT_FUNCTOR(Tap, struct Tap { short weight; };)
BOLT_FUNCTOR(Filter, struct Filter : Gain {
  char shift = 3;
  std::array<Tap, 3> taps{{{1}, {2}, {4}}};
  std::tuple<char, float, short> extra{5, 0.5F, 7};

  std::tuple<char, double, int> operator()(const std::pair<int, std::array<Tap, 3>>& item) const {
    const auto& [key, row] = item;
    const auto [letter, half, offset] = extra;
    int sum = offset;
    for (std::size_t i = 0; i < taps.size(); ++i) sum += taps[i].weight * row[i].weight;
    return {static_cast<char>(letter + shift), scale * key + half, sign * sum};
  }
};)
BOLT_FUNCTOR(Tagged, struct Tagged {
  int value, tag;
  Tagged(int start, int own_tag) : value(start), tag(own_tag) {}
  Tagged(const Tagged&) = default;
  Tagged& operator=(const Tagged& other) { value = other.value; return *this; }
  bool operator<(const Tagged& other) const { return value < other.value; }
};)
BOLT_FUNCTOR(LookUp, struct LookUp {
  std::array<int, 3> table{4, 5, 6};
  int operator()(int i) const { return table.at(static_cast<std::size_t>(i)); }
};)
// clang-format on

namespace {

class StandardItems : public testing::Test {
 protected:
  StandardItems() { ctl.setForceRunMode(bolt::cl::control::OpenCL); }

  template <class Make>
  static auto items(Make make) {
    std::vector<decltype(make(0))> all(3001);
    for (int i = 0; auto& item : all) item = make(i++ * 7919 % 1009);
    return all;
  }

  template <class T>
  void expect_sorts(std::vector<T> expected) {
    bolt::cl::device_vector<T> on_device(expected.begin(), expected.end());
    bolt::cl::sort(ctl, on_device.begin(), on_device.end(), std::less<T>());
    std::ranges::sort(expected);
    const auto sorted = on_device.data();
    EXPECT_TRUE(std::equal(expected.begin(), expected.end(), sorted.get()));
  }

  bolt::cl::control ctl;
};

TEST_F(StandardItems, PairsSort) {
  expect_sorts(items([](int n) { return std::pair(n % 31, static_cast<float>(-n)); }));
}

TEST_F(StandardItems, TuplesSort) {
  expect_sorts(items([](int n) { return std::tuple(static_cast<char>(n % 5), n % 7, -0.5 * n); }));
}

TEST_F(StandardItems, ComplexNumbersReduce) {
  using Complex = std::complex<float>;
  const auto units = items([](int n) { return n % 3 == 0 ? Complex(0, 1) : Complex(-1); });
  EXPECT_EQ(bolt::cl::reduce(ctl, units.begin(), units.end(), Complex(2, 3), std::multiplies<>()),
            std::accumulate(units.begin(), units.end(), Complex(2, 3), std::multiplies<>()));
}

TEST_F(StandardItems, HaveTheHostsLayoutInAFunctorAndItsItems) {
  const auto in = items(
      [](int n) { return std::pair(n, std::array<Tap, 3>{{{3}, {static_cast<short>(n)}, {-1}}}); });
  std::vector<std::tuple<char, double, int>> expected(in.size());
  auto out = expected;
  std::ranges::transform(in, expected.begin(), Filter());
  bolt::cl::transform(ctl, in.begin(), in.end(), out.begin(), Filter());
  EXPECT_EQ(out, expected);
}

TEST_F(StandardItems, WhoseAssignmentSkipsAMemberAreRefused) {
  std::vector<Tagged> all{{2, 0}, {1, 1}};
  EXPECT_THROW(bolt::cl::sort(ctl, all.begin(), all.end()), cl::Error);
  EXPECT_THROW(bolt::cl::fill(ctl, all.begin(), all.end(), Tagged{7, 7}), cl::Error);
  EXPECT_THROW(bolt::cl::copy_n(ctl, all.begin(), 1, all.begin() + 1), cl::Error);
  EXPECT_EQ(all[0].value, 2);
  EXPECT_EQ(all[1].tag, 1);
}

TEST_F(StandardItems, AtAndAssertThrowInEveryDebugMode) {
  std::vector<int> in{2, 0};
  std::vector<int> out(2);
  const auto run = [&](const auto& f) {
    bolt::cl::transform(ctl, in.begin(), in.end(), out.begin(), f);
  };
  const bolt::cl::function<int(int)> checked("checked",
                                             "int checked(int i) { assert(i < 3); return i; }");
  run(checked);
  run(LookUp());
  EXPECT_EQ(out, (std::vector{6, 4}));
  in[1] = 3;
  EXPECT_THROW(run(checked), bolt::cl::assertion_error);
  EXPECT_THROW(run(LookUp()), bolt::cl::assertion_error);
}

}  // namespace
