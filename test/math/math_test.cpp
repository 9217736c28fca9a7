// The vector math. Every operation runs on doubles in device vectors, and on floats on the host.
#include <cmath>
#include <deque>
#include <span>

#include "math/vectors.h"

namespace support {
namespace {

BACKEND_SUITE(Math, every_mode());
BACKEND_SUITE(MathOnHost, host_modes());
BACKEND_SUITE(MathBatches, every_strategy());

using std::size_t;

/// Seven vectors, as `Vector`s for the library and as the items that formulas are checked on.
template <class Vector>
class Operands {
  using T = typename Vector::value_type;

 public:
  Operands(const control& ctl, size_t count) : ctl_(ctl) {
    for (size_t k = 0; k < 7; ++k) {
      items_.push_back(small_numbers<T>(count, 10 * k));
      vectors_.emplace_back(items_[k].begin(), items_[k].end());
    }
  }

  /// `formula` takes the items of the first `Count` vectors.
  template <size_t Count, class Formula, class... Scalars>
  void expect_update(const auto& operation, Formula formula, Scalars... scalars) {
    [&]<size_t... K>(std::index_sequence<K...>) {
      std::vector<T> expected = items_[0];
      for (size_t i = 0; i < expected.size(); ++i) expected[i] = T(formula(items_[K][i]...));
      Vector a = vectors_[0];
      const auto inputs = [&](auto&, const auto&... rest) {
        operation(ctl_, a, rest..., scalars...);
      };
      inputs(vectors_[K]...);
      EXPECT_EQ(to_host(a), expected) << operation.name;
    }(std::make_index_sequence<Count>());
  }

  template <size_t Count>
  void expect_sum(const auto& operation) {
    [&]<size_t... K>(std::index_sequence<K...>) {
      T expected = 0;
      for (size_t i = 0; i < items_[0].size(); ++i) expected += (items_[K][i] * ...);
      EXPECT_EQ(operation(ctl_, vectors_[K]...), expected) << operation.name;
    }(std::make_index_sequence<Count>());
  }

 private:
  const control& ctl_;
  std::vector<std::vector<T>> items_;
  std::vector<Vector> vectors_;
};

template <class Vector>
void check_formulas(const control& ctl, size_t count) {
  using T = typename Vector::value_type;
  Operands<Vector> on(ctl, count);
  on.template expect_update<2>(math::copy, [](T, T b) { return b; });
  on.template expect_update<1>(math::rzero, [](T) { return 0; });
  on.template expect_update<1>(math::rone, [](T) { return 1; });
  on.template expect_update<1>(math::cfill, [](T) { return 3; }, 3);
  on.template expect_update<1>(math::cmult, [](T a) { return 3 * a; }, 3);
  on.template expect_update<2>(math::cmult2, [](T, T b) { return 3 * b; }, 3);
  on.template expect_update<1>(math::cadd, [](T a) { return a + 3; }, 3);
  on.template expect_update<2>(math::cadd2, [](T, T b) { return b + 3; }, 3);
  on.template expect_update<2>(math::add2, [](T a, T b) { return a + b; });
  on.template expect_update<3>(math::add3, [](T, T b, T c) { return b + c; });
  on.template expect_update<2>(math::sub2, [](T a, T b) { return a - b; });
  on.template expect_update<3>(math::sub3, [](T, T b, T c) { return b - c; });
  on.template expect_update<2>(math::add2s1, [](T a, T b) { return 3 * a + b; }, 3);
  on.template expect_update<2>(math::add2s2, [](T a, T b) { return a + 3 * b; }, 3);
  on.template expect_update<2>(math::addsqr2s2, [](T a, T b) { return a + 3 * b * b; }, 3);
  on.template expect_update<3>(math::add3s2, [](T, T b, T c) { return 3 * b + c / 2; }, 3, 0.5);
  on.template expect_update<1>(math::invcol1, [](T a) { return 1 / a; });
  on.template expect_update<2>(math::invcol2, [](T a, T b) { return a / b; });
  on.template expect_update<2>(math::col2, [](T a, T b) { return a * b; });
  on.template expect_update<3>(math::col3, [](T, T b, T c) { return b * c; });
  on.template expect_update<3>(math::addcol3, [](T a, T b, T c) { return a + b * c; });
  on.template expect_update<3>(math::subcol3, [](T a, T b, T c) { return a - b * c; });
  on.template expect_update<4>(math::addcol4, [](T a, T b, T c, T d) { return a + b * c * d; });
  on.template expect_update<7>(math::vdot3, [](T, T u1, T u2, T u3, T v1, T v2, T v3) {
    return u1 * v1 + u2 * v2 + u3 * v3;
  });
  on.template expect_sum<1>(math::glsum);
  on.template expect_sum<2>(math::glsc2);
  on.template expect_sum<3>(math::glsc3);
}

template <class Vector>
void check_masks(const control& ctl) {
  using Items = std::vector<typename Vector::value_type>;
  const Items source{1, 2, 3, 4};
  const Vector b(source.begin(), source.end());
  Vector a(4, 9);
  math::masked_copy(ctl, a, b, to_device(Ints{2, 4, 1}));
  EXPECT_EQ(to_host(a), (Items{1, 9, 9, 4}));
  math::cfill_mask(ctl, a, 5, to_device(Ints{2, 4, 2}));
  EXPECT_EQ(to_host(a), (Items{1, 5, 9, 5}));
}

/// With the vectors as one block and as a list.
template <class Vector>
void check_many(const control& ctl, size_t count, size_t j) {
  using T = typename Vector::value_type;
  const auto make = [](const std::vector<T>& items) { return Vector(items.begin(), items.end()); };
  const auto block = small_numbers<T>(count * j, 1);
  const auto alpha = small_numbers<T>(j, 2);
  const auto w = small_numbers<T>(count, 3);
  const auto mult = small_numbers<T>(count, 4);
  std::vector<T> x = w;
  std::vector<T> h(j);
  std::vector<Vector> list;
  for (size_t k = 0; k < j; ++k) {
    list.emplace_back(block.data() + k * count, block.data() + (k + 1) * count);
    for (size_t i = 0; i < count; ++i) {
      x[i] += alpha[k] * block[k * count + i];
      h[k] += w[i] * block[k * count + i] * mult[i];
    }
  }
  const auto check = [&](const auto& vectors) {
    Vector updated = make(w);
    math::add2s2_many(ctl, updated, vectors, make(alpha));
    EXPECT_EQ(to_host(updated), x) << count << " items, j = " << j;
    std::vector<T> sums(j, 99);
    math::glsc3_many(ctl, sums, make(w), vectors, make(mult));
    EXPECT_EQ(sums, h) << count << " items, j = " << j;
  };
  check(make(block));
  check(list);
}

TEST_P(Math, FormulasOfDoubles) {
  for (const size_t count : {0U, 1U, 9'001U}) check_formulas<DeviceDoubles>(ctl, count);
  check_masks<DeviceDoubles>(ctl);
}

TEST_P(MathOnHost, FormulasOfFloats) {
  for (const size_t count : {0U, 1U, 9'001U}) check_formulas<std::vector<float>>(ctl, count);
  if (ctl.getForceRunMode() != control::Automatic) check_masks<std::vector<float>>(ctl);
  check_many<std::vector<float>>(ctl, 3'000, 11);
}

TEST_P(MathBatches, TakeAnyNumberOfVectors) {
  for (const size_t j : {0U, 1U, 8U, 19U}) {
    for (const size_t count : {0U, 5'000U, 5'001U}) check_many<DeviceDoubles>(ctl, count, j);
  }
  check_many<DeviceDoubles>(ctl, 3, 300);
}

TEST_P(Math, ManyTakeTheFirstJ) {
  DeviceDoubles x(2, -0.0);
  const auto block = to_device(Doubles{-0.0, 2, 3, 4});
  const auto alpha = to_device(Doubles{10, 100});
  math::add2s2_many(ctl, x, block, alpha, 1);
  EXPECT_EQ(to_host(x), (Doubles{0, 20}));
  EXPECT_TRUE(std::signbit(to_host(x)[0])) << "the empty slots must add nothing";
  Doubles h{0, 7};
  math::glsc3_many(ctl, h, x, block, alpha, 1);
  EXPECT_EQ(h, (Doubles{4000, 7}));
}

TEST_P(Math, TakesSubRangesAndAliases) {
  auto whole = to_device(Doubles{1, 2, 3, 4, 5});
  const bc::view<double> all(whole);
  const Doubles host{10, 20};
  math::add2s2(ctl, all.subview(1, 2), std::span(host), 2);
  EXPECT_EQ(to_host(whole), (Doubles{1, 22, 43, 4, 5}));
  math::add2s2(ctl, whole, whole, whole[0]);
  EXPECT_EQ(to_host(whole), (Doubles{2, 44, 86, 8, 10}));
  EXPECT_EQ(math::glsum(ctl, std::ranges::subrange(whole.begin() + 3, whole.end())), 18);
}

TEST_P(Math, SumsRepeatBitForBit) {
  auto a = to_device(small_numbers(300'000, 0));
  math::invcol1(ctl, a);
  const double first = math::glsc2(ctl, a, a);
  for (int i = 0; i < 5; ++i) EXPECT_EQ(math::glsc2(ctl, a, a), first);
}

TEST_P(Math, SumsGoThroughAnAllReduceHook) {
  const auto three_ranks = [](std::span<double> sums) {
    for (double& sum : sums) sum *= 3;
  };
  const auto a = to_device(Doubles{1, 2});
  EXPECT_EQ(math::glsc2(ctl, a, a, three_ranks), 15);
  Doubles h(2);
  math::glsc3_many(ctl, h, a, to_device(Doubles{1, 1, 0, 1}), a, three_ranks);
  EXPECT_EQ(h, (Doubles{15, 12}));
}

TEST_P(Math, MasksStateTheirLayout) {
  using enum math::mask_layout;
  DeviceDoubles a(3, 0.0);
  math::cfill_mask(ctl, a, 1, math::mask(to_device(Ints{0}), zero_based, ctl));
  math::cfill_mask(ctl, a, 2, math::mask(to_device(Ints{2}), one_based, ctl));
  math::cfill_mask(ctl, a, 3, math::mask(to_device(Ints{1, 3}), counted, ctl));
  math::cfill_mask(ctl, a, 4, math::mask(to_device(Ints{0}), counted, ctl));
  EXPECT_EQ(to_host(a), (Doubles{1, 2, 3}));
}

TEST_P(Math, BadInputIsRefusedWithNothingWritten) {
  DeviceDoubles a(4, 1.0);
  const DeviceDoubles b(4, 2.0);
  const DeviceDoubles three(3, 2.0);
  const bc::view<double> all(a);
  EXPECT_REFUSAL(math::add2(ctl, a, three), "math::add2: lengths differ: a vector has 3 items");
  EXPECT_REFUSAL(math::glsc2(ctl, three, b), "lengths differ");
  EXPECT_REFUSAL(math::add2s2(ctl, all.subview(1, 3), all.subview(0, 3), 1), "overlaps");
  EXPECT_REFUSAL(math::cfill_mask(ctl, a, 0, std::vector<std::int64_t>{1, INT64_MAX}), "mask");
  EXPECT_REFUSAL(math::cfill_mask(ctl, a, 0, to_device(Ints{1, 5})),
                 "mask entry 5 is out of range");
  EXPECT_REFUSAL(math::cfill_mask(ctl, a, 0, to_device(Ints{1, 0})),
                 "mask entry 0 is out of range");
  EXPECT_REFUSAL(math::masked_copy(ctl, a, b, to_device(Ints{3, 1})), "the mask after its count");
  EXPECT_REFUSAL(math::masked_copy(ctl, a, b, to_device(Ints{})), "must start with its count");

  std::vector<DeviceDoubles> list(9, b);
  list.back() = three;
  const DeviceDoubles nine(9, 1.0);
  EXPECT_REFUSAL(math::add2s2_many(ctl, a, list, nine), "a vector of the list has 3 items");
  EXPECT_REFUSAL(math::add2s2_many(ctl, a, b, three), "the block of vectors has 4 items");
  EXPECT_REFUSAL(math::add2s2_many(ctl, a, b, three, 4), "the array of scalars has 3 items");
  EXPECT_REFUSAL(math::add2s2_many(ctl, a, b, three, -1), "negative");
  EXPECT_REFUSAL(math::add2s2_many(ctl, a, a, three, 1), "overlaps");
  Doubles host{1, 2, 3};
  EXPECT_REFUSAL(math::copy(ctl, host, host | std::views::reverse), "overlaps");
  EXPECT_EQ(to_host(a), Doubles(4, 1.0));
  math::cmult(ctl, std::ranges::subrange(a.rbegin(), a.rend() - 1), 2);
  EXPECT_EQ(to_host(a), (Doubles{1, 2, 2, 2}));

  static_assert(!std::is_invocable_v<decltype(math::add2), const DeviceDoubles&, DeviceDoubles&>);
  static_assert(!std::is_invocable_v<decltype(math::add2), Doubles&, std::vector<float>&>);
  static_assert(!std::is_invocable_v<decltype(math::add2s2), Doubles&, double, Doubles&>);
}

TEST(MathOverlaps, AreSeenBetweenHostRangesThatAreNotContiguous) {
  std::deque<double> items(3000, 1.0);
  const auto part = [&](int first) {
    return std::ranges::subrange(items.begin() + first, items.begin() + first + 1000);
  };
  EXPECT_REFUSAL(math::add2(part(1), part(0)), "overlaps");
  EXPECT_REFUSAL(math::add2(part(0), part(999)), "overlaps");
  math::add2(part(0), part(1000));
  math::add2(part(0), part(0));
  EXPECT_EQ(math::glsum(items), 6000);

  Doubles flat(9, 1.0);
  const auto every = [&](int first, int step) {
    const auto start = bc::make_strided_iterator(flat.begin() + first, step);
    return std::ranges::subrange(start, start + 3);
  };
  EXPECT_REFUSAL(math::add2(every(0, 4), every(0, 2)), "overlaps");
  math::add2(every(0, 2), every(1, 2));
  EXPECT_EQ(flat, (Doubles{2, 1, 2, 1, 2, 1, 1, 1, 1}));
}

}  // namespace
}  // namespace support
