// copy, fill, generate, transform, gather and scatter.
#include <cstdint>

#include "support/compare.h"
#include "support/items.h"

// As Bolt programs do: the library must leave this global name to them.
inline std::size_t get_global_id(unsigned /*dimension*/) { return 0; }

// clang-format off
BOLT_FUNCTOR(OwnIndex, struct OwnIndex {
  int operator()() const { return (int)get_global_id(0); }
};);
// clang-format on

namespace support {
namespace {

BACKEND_SUITE(MapEngine, every_device());
BACKEND_SUITE(Map, every_strategy());
BACKEND_SUITE(MapInEveryMode, every_mode());
BACKEND_SUITE(MapOnDevice, device_strategies());

constexpr auto copy_all = [](auto lib, auto in, auto out) {
  return lib.copy(in.begin(), in.end(), out.begin()) - out.begin();
};

TEST_P(MapEngine, Copy) {
  sweep<Device>(ctl, {Engine::map, 4, 2'000'003}, copy_all, random_ints, room<int>);
  sweep<Host>(ctl, {Engine::map}, copy_all, random_ints, room<int>);
}

TEST_P(Map, CopyBytes) {
  sweep(ctl, {Engine::map, 1}, copy_all, random_bits<std::uint8_t>, room<std::uint8_t>);
}

TEST_P(Map, CopyItemsOfOddSize) {
  sweep(ctl, {Engine::map, sizeof(Rgb)}, copy_all, random_bits<Rgb>, room<Rgb>);
}

TEST_P(Map, CopyToTheLeftOverItsInput) {
  for (const std::ptrdiff_t distance : {1, 5000}) {
    const auto shift = [=](auto lib, auto items) {
      lib.copy(items.begin() + std::min(distance, items.size()), items.end(), items.begin());
    };
    sweep<Device>(ctl, {Engine::map}, shift, random_ints);
    sweep<Host>(ctl, {Engine::map}, shift, random_ints);
  }
}

TEST_P(Map, Fill) {
  const auto fill = [](auto lib, auto out) { lib.fill(out.begin(), out.end(), 42); };
  sweep(ctl, {Engine::map}, fill, room<int>);
}

TEST_P(Map, TransformInPlace) {
  const auto transform = [](auto lib, auto items) {
    lib.transform(items.begin(), items.end(), items.begin(), Linear{3, 1});
  };
  sweep(ctl, {Engine::map}, transform, random_ints);
}

TEST_P(Map, TransformTwoInputs) {
  const auto transform = [](auto lib, auto left, auto right, auto out) {
    lib.transform(left.begin(), left.end(), right.begin(), out.begin(), Weighted{3});
    lib.transform(left.begin(), left.end(), right.begin(), right.begin(), Weighted{5});
  };
  sweep(ctl, {Engine::map}, transform, random_ints, other_ints, room<int>);
}

TEST_P(Map, Gather) {
  const auto gather = [](auto lib, auto map, auto in, auto out) {
    lib.gather(map.begin(), map.end(), in.begin(), out.begin());
  };
  // The input is longer than the map, whose indices repeat.
  const auto map = [](std::size_t n) { return mapped(random_ints(n), Linear{1, 1000}); };
  const auto in = [](std::size_t /*n*/) { return other_ints(2001); };
  sweep<Device>(ctl, {Engine::map}, gather, map, in, room<int>);
  sweep<Host>(ctl, {Engine::map}, gather, map, in, room<int>);
}

TEST_P(MapOnDevice, SwapsRangesThatNoArrayIndexes) {
  Ints expected = indices(2000);
  Device<int> items = expected;
  const auto from = [&](int first) {
    return bolt::cl::make_permutation_iterator(items.begin(),
                                               bolt::cl::counting_iterator<int>(first));
  };
  bolt::cl::swap_ranges(ctl, from(0), from(0) + 1000, from(1000));
  std::swap_ranges(expected.begin(), expected.begin() + 1000, expected.begin() + 1000);
  EXPECT_TRUE(holds(items, expected));
}

TEST_P(Map, ScatterIfLeavesOtherOutputs) {
  const auto scatter = [](auto lib, auto in, auto map, auto stencil, auto out) {
    lib.scatter_if(in.begin(), in.end(), map.begin(), stencil.begin(), out.begin());
  };
  const auto map = [](std::size_t n) { return mapped(shuffled_indices(n), Linear{2, 1}); };
  const auto out = [](std::size_t n) { return other_ints(2 * n); };
  sweep<Host>(ctl, {Engine::map}, scatter, random_ints, map, random_stencil, out);
}

TEST_P(MapOnDevice, GeneratorsGlobalIdIsTheItemsIndex) {
  for (const Round& round : rounds_for(ctl, {Engine::map, 4, 1'000'003})) {
    Twins<Device, int> out(room<int>(round.size), round.offset_step);
    std::iota(out.expected().begin(), out.expected().end(), 0);
    bolt::cl::generate(ctl, out.actual().begin(), out.actual().end(), OwnIndex());
    out.expect_alike();
  }
}

TEST_P(MapInEveryMode, CopyConverts) {
  const Host<float> in{1.75F, -2.5F, 300.0F};
  Device<std::int16_t> out(3);
  bolt::cl::copy(ctl, in.begin(), in.end(), out.begin());
  EXPECT_TRUE(holds(out, Host<std::int16_t>{1, -2, 300}));
}

TEST_P(MapInEveryMode, FillConvertsItsValue) {
  Device<int> out(2);
  bolt::cl::fill(ctl, out.begin(), out.end(), 2.75);
  EXPECT_TRUE(holds(out, Ints{2, 2}));
  Host<float> floats(2);
  bolt::cl::fill_n(ctl, floats.data(), 2, 3);
  EXPECT_EQ(floats, (Host<float>{3.0F, 3.0F}));
}

TEST_P(MapInEveryMode, CountsBelowOneWriteNothing) {
  const Ints in{1, 2};
  Ints out{7, 7};
  for (const int count : {0, -1, -100}) {
    EXPECT_EQ(bolt::cl::copy_n(ctl, in.begin(), count, out.begin()), out.begin());
    EXPECT_EQ(bolt::cl::fill_n(ctl, out.begin(), count, 1), out.begin());
    EXPECT_EQ(bolt::cl::generate_n(ctl, out.begin(), count, OwnIndex()), out.begin());
  }
  EXPECT_EQ(out, (Ints{7, 7}));
}

TEST_P(MapInEveryMode, RejectedIndicesAreNotUsed) {
  const Ints in{10, 11, 12, 13};
  const Ints map{2, 2'000'000'000, 0, -2'000'000'000};
  const Ints stencil{1, 0, -1, 0};
  Ints out(4, 7);
  bolt::cl::gather_if(ctl, map.begin(), map.end(), stencil.begin(), in.begin(), out.begin());
  EXPECT_EQ(out, (Ints{12, 7, 10, 7}));
  out.assign(4, 8);
  bolt::cl::scatter_if(ctl, in.begin(), in.end(), map.begin(), stencil.begin(), out.begin());
  EXPECT_EQ(out, (Ints{12, 8, 10, 8}));
}

template <class Container>
void expect_indexed_copies_in_place(const control& ctl) {
  namespace bc = bolt::cl;
  const Ints start{2, 0, 3, 1};
  const Container map = Ints{1, 2, 3, 0};
  Container items = start;
  bc::gather(ctl, map.begin(), map.end(), items.begin(), items.begin());
  EXPECT_EQ(items, (Ints{0, 3, 1, 2}));
  bc::scatter(ctl, items.begin(), items.end(), map.begin(), items.begin());
  EXPECT_EQ(items, start);
  // The output is the indices and the stencil too.
  bc::scatter_if(ctl, map.begin(), map.end(), items.begin(), items.begin(), items.begin());
  EXPECT_EQ(items, (Ints{2, 0, 1, 3}));
}

TEST_P(MapInEveryMode, GatherAndScatterInPlaceReadTheOldItems) {
  expect_indexed_copies_in_place<Ints>(ctl);
  expect_indexed_copies_in_place<Device<int>>(ctl);
}

}  // namespace
}  // namespace support
