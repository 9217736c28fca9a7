// Each kind of callable: the library's, the standard's, structs, lambdas and run-time text.
#include <array>
#include <functional>
#include <numeric>

#include "bolt/cl/function.h"
#include "bolt/cl/functional.h"
#include "bolt/cl/generate.h"
#include "bolt/cl/lambda.h"
#include "bolt/cl/pair.h"
#include "functors/support.h"

#define HOST_BIAS 5
#define HOST_SCALED(v) ((v) * HOST_BIAS)

// clang-format off
BOLT_FUNCTOR(Results,
  struct Results {
    int v[24];
    bool operator==(const Results&) const = default;
  };
)

BOLT_FUNCTOR(EveryBoltFunctor,
  struct EveryBoltFunctor {
    Results operator()(bolt::cl::pair<int, int> p) const {
      using namespace bolt::cl;
      const int a = p.first;
      const int b = p.second;
      return {{bolt::cl::square<int>()(a), cube<int>()(a), negate<int>()(a), identity<int>()(a),
               plus<int>()(a, b), minus<int>()(a, b), multiplies<int>()(a, b), divides<int>()(a, b),
               modulus<int>()(a, b), bit_and<int>()(a, b), bit_or<int>()(a, b), bit_xor<int>()(a, b),
               maximum<int>()(a, b), minimum<int>()(a, b), logical_not<int>()(a),
               equal_to<int>()(a, b), not_equal_to<int>()(a, b), less<int>()(a, b),
               greater<int>()(a, b), less_equal<int>()(a, b), greater_equal<int>()(a, b),
               logical_and<int>()(a, b), logical_or<int>()(a, b)}};
    }
  };
)

BOLT_FUNCTOR(EveryStandardFunctor,
  struct EveryStandardFunctor {
    template <class T>
    static Results of(int a, int b) {
      return {{std::negate<T>()(a), std::bit_not<T>()(a), std::logical_not<T>()(a),
               std::plus<T>()(a, b), std::minus<T>()(a, b), std::multiplies<T>()(a, b),
               std::divides<T>()(a, b), std::modulus<T>()(a, b), std::bit_and<T>()(a, b),
               std::bit_or<T>()(a, b), std::bit_xor<T>()(a, b), std::equal_to<T>()(a, b),
               std::not_equal_to<T>()(a, b), std::less<T>()(a, b), std::greater<T>()(a, b),
               std::less_equal<T>()(a, b), std::greater_equal<T>()(a, b),
               std::logical_and<T>()(a, b), std::logical_or<T>()(a, b), std::identity()(a)}};
    }
    Results operator()(int v) const { return v % 2 == 0 ? of<int>(v, 12) : of<void>(v, -7); }
  };
)

BOLT_FUNCTOR(UsesPairs,
  struct UsesPairs {
    Results operator()(bolt::cl::pair<int, int> a) const {
      using Pair = bolt::cl::pair<int, int>;
      const Pair b = bolt::cl::make_pair<short, char>(7, 2);
      Pair zero;
      bolt::cl::get<1>(zero) += bolt::cl::tuple_size<Pair>::value;
      return {{a == b, a != b, a < b, a > b, a <= b, a >= b, zero.first, zero.second,
               bolt::cl::get<0>(a)}};
    }
  };
)

BOLT_FUNCTOR(Affine, struct Affine { char tag; float scale; bool flips; short offset; };)

BOLT_FUNCTOR(Lookup,
  struct Lookup {
    int table[5000];
    int operator()(int v) const { return table[16 * v + 112]; }
  };
)

BOLT_FUNCTOR(Innermost, struct Innermost { static int of(int v) { return HOST_SCALED(v); } };)
BOLT_FUNCTOR(Middle, struct Middle { int step = 1; int of(int v) const { return Innermost::of(v) + step; } };)
BOLT_FUNCTOR(Outermost, struct Outermost { int operator()(int v) const { return Middle().of(v) - HOST_BIAS; } };)

BOLT_FUNCTOR(short2, struct short2 { int x, y; short2 operator*(short2 o) const { return {x * o.x - y * o.y, x * o.y + y * o.x}; } };)
BOLT_FUNCTOR(RealOfSquare, struct RealOfSquare { int operator()(int v) const { const short2 z{v, 1}; return (z * z).x; } };)

BOLT_TEMPLATE_FUNCTOR1(Offset, int,
  template <class T>
  struct Offset {
    T by;
    T operator()(T v) const { return v + by; }
  };
)

const std::string unregistered_code = BOLT_CODE_STRING(
  struct Unregistered { int operator()(int v) const { return v ^ 5; } };
)

// Bolt 1.x programs define this for the host, so that their generators compile.
int get_global_id(int /*dimension*/) { return -1; }
BOLT_FUNCTOR(Indices, struct Indices { int operator()() const { return get_global_id(0); } };)
// clang-format on

namespace functors_test {
  namespace {

  using bolt::cl::pair;

  const std::vector<pair<int, int>> int_pairs{{7, 2}, {7, 3}, {7, -1}, {-9, 4}, {0, 5}, {8, 8}};

  /// Has no operator but `>`.
  struct OnlyGreater {
    int key, tag;
    bool operator>(const OnlyGreater& other) const { return key > other.key; }
  };

  TEST(Functional, ComputesOnTheHost) {
    EXPECT_EQ(EveryBoltFunctor()({-9, 4}),
              (Results{{81, -729, 9, -9, -5, -13, -36, -2, -1, 4, -9, -13,
                        4,  -9,   0, 0,  1,  1,   0,   1,  0,  1, 1}}));
    static_assert(std::is_same_v<decltype(bolt::cl::plus<char>()(1, 2)), char>);
    static_assert(std::is_same_v<decltype(bolt::cl::logical_or<int>()(1, 2)), bool>);
  }

  TEST(Functional, UsesOnlyItsOwnOperatorAndGivesTheRightOperandOnTies) {
    EXPECT_TRUE(bolt::cl::greater<OnlyGreater>()({2, 0}, {1, 0}));
    EXPECT_EQ(bolt::cl::maximum<OnlyGreater>()({1, 10}, {1, 20}).tag, 20);
    EXPECT_TRUE(std::signbit(bolt::cl::minimum<float>()(0.0F, -0.0F)));
  }

  TEST(Functional, ComputesOnTheDevice) { expect_as_on_host(int_pairs, EveryBoltFunctor()); }

  TEST(StandardFunctors, ServeInDeviceCode) { expect_as_on_host(samples, EveryStandardFunctor()); }

  TEST(StandardFunctors, ServeAsArguments) { expect_as_on_host(samples, std::negate<>()); }

  TEST(Pair, ConvertsAndComparesOnTheHost) {
    const pair<long, double> converted = std::pair(1, 2.5F);
    EXPECT_EQ(converted.first, 1);
    EXPECT_EQ(converted.second, 2.5);
    static_assert(std::is_same_v<bolt::cl::tuple_element<1, pair<long, char>>::type, char>);
    static_assert(std::is_same_v<pair<long, char>::first_type, long>);
    EXPECT_EQ(UsesPairs()({7, 2}), (Results{{1, 0, 0, 0, 1, 1, 0, 2, 7}}));
    EXPECT_EQ(UsesPairs()({7, 3}), (Results{{0, 1, 0, 1, 0, 1, 0, 2, 7}}));
    EXPECT_EQ(UsesPairs()({6, 9}), (Results{{0, 1, 1, 0, 1, 0, 0, 2, 6}}));
  }

  TEST(Pair, WorksOnTheDevice) { expect_as_on_host(int_pairs, UsesPairs()); }

  TEST(Struct, FindsOtherDefinitionsByNameAndSeesHostMacros) {
    expect_as_on_host(samples, Outermost());
  }

  TEST(Struct, FindsADefinitionNamedLikeATypeOfOpenCl) {
    expect_as_on_host(samples, RealOfSquare());
    expect_as_on_host(samples, BOLT_LAMBDA((), (int v) { return RealOfSquare()(v); }));
  }

  TEST(Struct, NeedsNoRegisteringForOtherTemplateArguments) {
    expect_as_on_host(Floats{1.5F, -2}, Offset<float>{0.25F});
  }

  TEST(Struct, MayHoldMoreStateThanAKernelArgumentCan) {
    Lookup lookup{};
    std::iota(std::begin(lookup.table), std::end(lookup.table), 100);
    expect_as_on_host(samples, lookup);
    lookup.table[0] = -1;
    expect_as_on_host(samples, lookup);
  }

  TEST(Struct, MayComeAsTheTrailingString) {
    expect_as_on_host(samples, Unregistered(), unregistered_code);
    const char* literal = unregistered_code.c_str();
    expect_as_on_host(samples, Unregistered(), literal);
  }

  TEST(Struct, SeesTheItemsIndexInGenerate) {
    Ints indices(100'003);
    bolt::cl::generate(device(), indices.begin(), indices.end(), Indices());
    EXPECT_EQ(indices, runtime_test::iota(indices.size()));
  }

  TEST(Lambda, NeedsNoCaptures) {
    expect_as_on_host(samples, BOLT_LAMBDA((), (auto v) { return HOST_SCALED(v) + 1; }));
  }

  TEST(Lambda, CopiesScalarsArraysAndStructs) {
    char small = 3;
    const double wide = 0.125;
    const bool flag = true;
    short row[3] = {10, -20, 30};
    Affine affine{'a', 2.5F, true, -4};
    const auto op = BOLT_LAMBDA((small, wide, flag, row, affine), (int v)->double {
      const double scaled = affine.scale * static_cast<float>(affine.flips ? -v : v);
      return scaled + affine.offset + affine.tag + small * wide + (flag ? row[(v + 9) % 3] : 0);
    });
    small = 0;
    row[1] = 0;
    affine.scale = 0;
    EXPECT_EQ(op(1), -2.5 - 4 + 'a' + 0.375 - 20);
    expect_as_on_host(samples, op);
  }

  TEST(Lambda, MayCaptureAnother) {
    const int k = 3;
    const auto inner = BOLT_LAMBDA((k), (int v) { return v * k; });
    expect_as_on_host(samples, BOLT_LAMBDA((inner, k), (int v) { return inner(inner(v)) + k; }));
  }

  TEST(Lambda, RunsInTheHostModes) {
    const int k = 2;
    for (const auto mode : {control::SerialCpu, control::MultiCoreCpu})
      EXPECT_EQ(mapped(in_mode(mode), Ints{1, 2}, BOLT_LAMBDA((k), (int v) { return v * k; })),
                (Ints{2, 4}));
  }

  TEST(PlainLambda, RunsOnTheHostUnlessTheDeviceIsForced) {
    const auto op = [](int v) { return v + 1; };
    EXPECT_EQ(mapped(in_mode(control::Automatic), Ints{1, 2}, op), (Ints{2, 3}));
    EXPECT_REFUSED(mapped(device(), samples, op), "BOLT_LAMBDA");
  }

  TEST(Function, RunsOnlyOnTheDevice) {
    const bolt::cl::function<int(int)> twice("twice", "int twice(int v) { return 2 * v; }");
    for (const auto mode : {control::OpenCL, control::Automatic})
      EXPECT_EQ(mapped(in_mode(mode), Ints{1, -4}, twice), (Ints{2, -8}));
    for (const auto mode : {control::SerialCpu, control::MultiCoreCpu})
      EXPECT_REFUSED(mapped(in_mode(mode), samples, twice), "cannot run on the host");
    EXPECT_REFUSED(twice(1), "cannot run on the host");
  }

  TEST(Function, IsKnownByItsTextAndTakesUsersTypes) {
    const bolt::cl::function<int(const Affine&)> twice(
        "twice", "int twice(const Affine& a) { return Innermost::of(a.offset); } // no newline");
    EXPECT_EQ(mapped(device(), std::vector<Affine>{{'a', 1, false, 4}}, twice), Ints{20});
  }

  }  // namespace
}  // namespace functors_test
