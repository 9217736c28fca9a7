// reduce and the algorithms built on it.
#include <cmath>
#include <cstdint>
#include <limits>

#include "support/compare.h"
#include "support/items.h"

// Commutative, and `Affine(0, 0)` is not its identity.
// clang-format off
BOLT_FUNCTOR(Pool, struct Pool {
  Affine operator()(const Affine& f, const Affine& g) const {
    f.check();
    g.check();
    return Affine(f.a * g.a, f.b + g.b);
  }
};);
// clang-format on

namespace support {
namespace {

BACKEND_SUITE(ReduceEngine, every_device());
BACKEND_SUITE(Reduce, every_strategy());
BACKEND_SUITE(ReduceInEveryMode, every_mode());

TEST_P(ReduceEngine, Sum) {
  const auto sum = [](auto lib, auto in) { return lib.reduce(in.begin(), in.end(), 100); };
  sweep<Device>(ctl, {Engine::reduce, 4, 2'000'003}, sum, random_ints);
  sweep<Host>(ctl, {Engine::reduce}, sum, random_ints);
}

TEST_P(Reduce, FoldsInitInOnce) {
  Device<int> ones(1'000'000, 1);
  EXPECT_EQ(bolt::cl::reduce(ctl, ones.begin(), ones.end(), 100), 1'000'100);
}

TEST_P(Reduce, AddsInTheTypeOfInit) {
  const auto sum = [](auto lib, auto in) {
    return lib.reduce(in.begin(), in.end(), std::uint64_t{1} << 40U);
  };
  sweep(ctl, {Engine::reduce, 8}, sum, random_bits<std::uint8_t>);
}

TEST_P(Reduce, NeedsNoIdentity) {
  const SealWatch watch;
  const auto pool = [](auto lib, auto in) {
    return lib.reduce(in.begin(), in.end(), Affine(3, 4), Pool());
  };
  sweep(ctl, {Engine::reduce, sizeof(Affine)}, pool, random_affines);
}

TEST_P(Reduce, LargeItems) {
  const auto sum = [](auto lib, auto in) { return lib.reduce(in.begin(), in.end()); };
  sweep(ctl, {Engine::reduce, 384, 3001}, sum, random_bits<Bytes384>);
}

TEST_P(Reduce, MinElementFindsTheFirstOfEquals) {
  const auto least = [](auto lib, auto in) {
    return lib.min_element(in.begin(), in.end()) - in.begin();
  };
  sweep(ctl, {Engine::reduce, 16}, least, random_ints);
}

TEST_P(Reduce, FloatSumIsCloseAndRepeatable) {
  const auto items =
      mapped(random_ints(100'003), [](int x) { return 1 / (0.5F + static_cast<float>(x * x)); });
  const Device<float> in(items.begin(), items.end());
  const double exact = std::accumulate(items.begin(), items.end(), 0.0);
  const float sum = bolt::cl::reduce(ctl, in.begin(), in.end());
  EXPECT_NEAR(sum, exact, exact * 1e-2);
  for (int i = 0; i < 5; ++i) EXPECT_EQ(bolt::cl::reduce(ctl, in.begin(), in.end()), sum);
}

TEST_P(ReduceInEveryMode, NumbersBeatNansInMinAndMaxElement) {
  const float nan = std::numeric_limits<float>::quiet_NaN();
  const Host<float> items{nan, 0.0F, -nan, 5.0F, -0.0F, 5.0F, nan};
  EXPECT_EQ(bolt::cl::min_element(ctl, items.begin(), items.end()) - items.begin(), 1);
  EXPECT_EQ(bolt::cl::max_element(ctl, items.begin(), items.end()) - items.begin(), 3);
}

TEST_P(ReduceInEveryMode, CountComparesInTheTypeOfItsValue) {
  const Ints items{2, 3, 2};
  EXPECT_EQ(bolt::cl::count(ctl, items.begin(), items.end(), 2.0), 2);
  EXPECT_EQ(bolt::cl::count(ctl, items.begin(), items.end(), 2.5), 0);
}

TEST_P(ReduceInEveryMode, InnerProductConvertsEachProductToTheTypeOfInit) {
  const Host<float> left{1.5F, 2.5F, -0.5F};
  const Host<float> right{1.0F, 3.0F, 1.0F};
  EXPECT_EQ(bolt::cl::inner_product(ctl, left.begin(), left.end(), right.begin(), 10), 10 + 1 + 7);
}

}  // namespace
}  // namespace support
