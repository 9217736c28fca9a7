// zip_iterator, and transform over many inputs.
#include <algorithm>
#include <tuple>

#include "math/vectors.h"

namespace support {
namespace {

BACKEND_SUITE(Zip, every_strategy());
BACKEND_SUITE(ZipInEveryMode, every_mode());

/// Several tiles and a part of one.
constexpr std::size_t zipped_items = 20'003;

TEST(ZipIterator, ReadsAndWritesOnTheHost) {
  Ints left{1, 2, 3};
  DeviceDoubles right(3, 0.5);
  const auto zip = bc::make_zip_iterator(left.begin(), right.begin());
  zip[1] = std::tuple(7, 1.5);
  EXPECT_EQ(left, (Ints{1, 7, 3}));
  EXPECT_EQ((std::tuple<int, double>(*(zip + 2 - 1))), std::tuple(7, 1.5));
  EXPECT_EQ(bc::make_zip_iterator(std::tuple(left.end(), right.end())) - zip, 3);

  using WithCounter = bc::zip_iterator<int*, bc::counting_iterator<int>>;
  static_assert(bc::detail::OutputIterator<bc::zip_iterator<int*, double*>>);
  static_assert(!bc::detail::OutputIterator<WithCounter>);
}

TEST_P(Zip, IsInputAndOutputInPlace) {
  const auto rotate = BOLT_LAMBDA((), (std::tuple<int, double, int> in) {
    return std::make_tuple(std::get<1>(in) + std::get<2>(in), std::get<0>(in));
  });
  const Ints ints = random_ints(zipped_items);
  const Doubles doubles = small_numbers(zipped_items, 1);
  for (const int offset : {0, 1}) {
    auto a = to_device(ints);
    auto b = to_device(doubles);
    const auto in = bc::make_zip_iterator(a.begin(), b.begin(), bc::counting_iterator<int>(0));
    const auto out = bc::make_zip_iterator(b.begin(), a.begin());
    EXPECT_EQ(bc::transform(ctl, in + offset, in + zipped_items, out + offset, rotate),
              out + zipped_items);
    Doubles expected = doubles;
    for (auto i = static_cast<std::size_t>(offset); i < zipped_items; ++i)
      expected[i] += static_cast<double>(i);
    EXPECT_EQ(to_host(a), ints);
    EXPECT_EQ(to_host(b), expected);
  }
}

TEST_P(Zip, TransformTakesAnyNumberOfInputs) {
  const double scale = 3;
  const auto blend =
      BOLT_LAMBDA((scale), (int a, double b, int c, double d) { return scale * a - b * c + d; });
  const Ints a = random_ints(zipped_items);
  const Doubles b = small_numbers(zipped_items, 1);
  const Doubles d = small_numbers(zipped_items, 2);
  const auto device_b = to_device(b);
  Doubles out(zipped_items);
  EXPECT_EQ(bc::transform(ctl, a.begin(), a.end(), device_b.begin(), bc::counting_iterator<int>(0),
                          d.begin(), out.begin(), blend, "// with code"),
            out.end());
  for (std::size_t i = 0; i < zipped_items; ++i) {
    ASSERT_EQ(out[i], blend(a[i], b[i], static_cast<int>(i), d[i])) << i;
  }
}

TEST_P(ZipInEveryMode, SortsRowsOfSeveralColumns) {
  Ints major = random_stencil(zipped_items);
  Ints minor = random_ints(zipped_items);
  std::vector<std::tuple<int, int>> expected(zipped_items);
  for (std::size_t i = 0; i < zipped_items; ++i) expected[i] = {major[i], minor[i]};
  std::ranges::sort(expected);

  const auto rows = bc::make_zip_iterator(major.begin(), minor.begin());
  bc::sort(ctl, rows, rows + zipped_items);
  EXPECT_EQ(decltype(expected)(rows, rows + zipped_items), expected);
}

TEST_P(ZipInEveryMode, RefusesAShortColumn) {
  bc::device_vector<int> whole(4, 1);
  bc::device_vector<int> cut(3, 1);
  const auto out = bc::make_zip_iterator(whole.begin(), cut.begin());
  EXPECT_REFUSAL(bc::fill(ctl, out, out + 4, std::tuple(2, 2)), "too short");
  EXPECT_EQ(to_host(whole), Ints(4, 1));
}

}  // namespace
}  // namespace support
