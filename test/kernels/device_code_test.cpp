// BOLT_DEVICE_CODE and BOLT_OPENCL_C: how code is found, and how it fails.
#include "bolt/cl/function.h"
#include "bolt/cl/lambda.h"
#include "kernels/shared.h"
#include "kernels/support.h"
#include "programs/declarations.h"
#include "programs/scopes.h"

// clang-format off
// NOLINTBEGIN(modernize-avoid-c-arrays,modernize-macro-to-enum,performance-enum-size,readability-named-parameter): device code
#define HOST_FACTOR 3

BOLT_FUNCTOR(Legacy, struct Legacy { int weight; };)

BOLT_DEVICE_CODE(inline int overloaded_elsewhere(double) { return 2; })

namespace geometry {
BOLT_DEVICE_CODE(
  struct Point { int x, y; int sum() const; };
  enum class Axis { x, y };
  enum { corners = 4 };
  template <class T> struct Rank { static constexpr int value = 0; };
  inline int kind(int) { return 1; }
)
BOLT_DEVICE_CODE(inline Point operator+(Point a, Point b) { return {a.x + b.x, a.y + b.y}; })
BOLT_DEVICE_CODE(inline int Point::sum() const { return x + y; })
BOLT_DEVICE_CODE(template <> struct Rank<Point> { static constexpr int value = 2; };)
BOLT_DEVICE_CODE(inline int kind(float) { return 2; })
BOLT_DEVICE_CODE(inline int weigh(Legacy legacy) { return legacy.weight * HOST_FACTOR; })
// OpenCL has one too.
BOLT_DEVICE_CODE(inline int step(int a, int b) { return a - b; })
BOLT_DEVICE_CODE(inline void split(int v, int (&parts)[2], int& total) { parts[0] = v / 10; parts[1] = v % 10; total += v; })
BOLT_DEVICE_CODE(struct Along { Axis axis; int operator()(Point p) const { return axis == Axis::x ? p.x : p.y; } };)

auto unqualified(Axis axis) { return BOLT_LAMBDA((axis), (Point p) { return Along{axis}(p) + corners; }); }
}  // namespace geometry

BOLT_DEVICE_CODE(namespace short_name = shared::math; namespace inner { inline int five() { return 5; } })
BOLT_DEVICE_CODE(inline int uses_later_unit(int v) { return shared::math::promised_to_the_host(v); })

namespace library {
inline namespace v1 { BOLT_DEVICE_CODE(inline int version() { return 1; }) }
BOLT_DEVICE_CODE(using namespace v1;)
}  // namespace library

BOLT_OPENCL_C(R"(
#define RAW_WIDTH 4
int raw_bits(uint v) { return popcount(v); }
)")
constexpr int RAW_WIDTH = 4;
inline int raw_bits(unsigned v) { return __builtin_popcount(v); }

BOLT_KERNEL(finds_everything, (bolt::cl::view<int> out) {
  using geometry::Point;
  int parts[RAW_WIDTH / 2];
  int total = 1;
  geometry::split(58, parts, total);
  const int found[] = {
      (Point{1, 2} + Point{3, 4}).sum(), geometry::Rank<Point>::value, geometry::kind(1), geometry::kind(1.0F),
      geometry::kind(short{1}), geometry::weigh({5}), geometry::step(9, 2), short_name::promised(3),
      uses_later_unit(1), inner::five(), overloaded_elsewhere(0), raw_bits(7U), parts[0], parts[1], total,
      library::version()};
  for (size_t i = 0; i < out.size(); ++i) out[i] = found[i];
})

// Too late for the kernel above.
namespace geometry { BOLT_DEVICE_CODE(inline int kind(short) { return 3; }) }

namespace {
BOLT_DEVICE_CODE(int rival(int v) { return v + 2; })
BOLT_KERNEL(rival_kernel, (bolt::cl::view<int> out) { out[0] = rival(0); })
}  // namespace

int on_host_only(int v) { return v; }
constexpr int broken_line = __LINE__ + 4;
BOLT_DEVICE_CODE(
  inline int broken(int v) {
    v += 1;  // a comment
    return on_host_only(v);
  }
)
constexpr int allocating_line = __LINE__ + 3;
BOLT_KERNEL(allocating, (bolt::cl::view<int> out) {
  out[0] = 1;
  delete new int;
})
// NOLINTEND(modernize-avoid-c-arrays,modernize-macro-to-enum,performance-enum-size,readability-named-parameter)
// clang-format on

namespace kernels_test {
namespace {

using functors_test::expect_as_on_host, functors_test::mapped;

MODE_SUITE(DeviceCode);

TEST_P(DeviceCode, IsFoundAsTheHostFindsIt) {
  const Ints expected{10, 2, 1, 2, 1, 15, 7, 37, 8, 5, 2, 3, 5, 8, 59, 1};
  device_vector<int> out(expected.size());
  launch(ctl, finds_everything, 1, out);
  EXPECT_EQ(contents(out), expected);
}

TEST(Blocks, ServeAlgorithms) {
  const std::vector<geometry::Point> points{{1, 2}, {3, 4}};
  expect_as_on_host(points, geometry::Along{geometry::Axis::y});
  expect_as_on_host(points, geometry::unqualified(geometry::Axis::x));
}

TEST(Blocks, ServeRunTimeTextWhichMayReuseTheirNames) {
  const bolt::cl::function<int(int)> f("f", R"(
      int broken(int v) { return v; }
      int f(int v) { return shared::math::digits(broken(v), RAW_WIDTH); })");
  EXPECT_EQ(mapped(device(), Ints{3}, f), Ints{34});
}

TEST(Blocks, ThatAreNotReachedLeaveTheProgramAsItWas) {
  const std::string before = shared::math::in_header.source();
  EXPECT_TRUE(contains(before, "digits"));
  EXPECT_FALSE(contains(before, "promised"));
  const std::size_t programs = bolt::cl::programMap.size();
  const bolt::cl::detail::BlockRegistration unrelated(
      {"int unrelated() { return 0; }", "", "new.cpp", 1, "", bolt::cl::detail::this_unit.id()});
  EXPECT_EQ(shared::math::in_header.source(), before);
  EXPECT_EQ(bolt::cl::programMap.size(), programs);
}

std::string place(int line) { return "device_code_test.cpp:" + std::to_string(line); }

TEST(Blocks, MayHaveAPrivateNamesakeInAnotherFile) {
  device_vector<int> out(1);
  launch(device(), rival_kernel, 1, out);
  EXPECT_EQ(contents(out), Ints{rival(0)});
  EXPECT_REFUSED(bolt::cl::find_kernel<bolt::cl::view<int>>("rival_kernel"), "defined differently");
}

TEST(Blocks, FailAtTheirOwnLine) {
  const auto calls_broken = BOLT_LAMBDA((), (int v) { return broken(v); });
  EXPECT_REFUSED(mapped(device(), Ints{1}, calls_broken), place(broken_line) + ": 'on_host_only'");
  EXPECT_REFUSED(allocating.source(), place(allocating_line) + ":");
}

std::string declared_in(const std::string& text) {
  std::string names;
  for (const auto& each : bolt::cl::detail::declarations_in(text, "")) {
    names += bolt::cl::detail::qualified(each.scope, each.name) + (each.is_forward ? "? " : " ");
  }
  return names;
}

TEST(Declarations, AreReadWithoutParsing) {
  EXPECT_EQ(declared_in("int a = f(1, 2), b[2] = {1, 2}, c{3};"), "a b c ");
  EXPECT_EQ(
      declared_in("template <class T, int N = (1 > 2)> std::pair<T, A<T>> f(T t) {} int g();"),
      "f g? ");
  EXPECT_EQ(declared_in("struct alignas(8) S final : B<int> { int m; } s; struct T;"), "S s T? ");
  EXPECT_EQ(declared_in("typedef struct { int m; } N; using U = V<1, 2>; using a::b;"), "N U b ");
  EXPECT_EQ(declared_in("enum E : int { p = 1, q }; enum class F { r };"), "E p q F ");
  EXPECT_EQ(declared_in("namespace a::b { inline namespace c { int d; } } int e;"),
            "a::b::c::d e ");
  EXPECT_EQ(declared_in("S::S(int v) : m{v}, n(v) {} bool operator<(S, S) {} int z;"),
            "S operator z ");
  EXPECT_EQ(declared_in("static_assert(x == y); [[nodiscard]] auto f() -> int {}"), "f ");
  EXPECT_EQ(declared_in("#define M(x) int no;\nint yes;"), "M yes ");
}

TEST(Declarations, SurviveTextThatStopsAnywhere) {
  const std::string text =
      "namespace n { template <class T> struct S : B<T> {}; enum E { a = 1 }; "
      "S::S() : m{1} {} int operator()(int) = delete; using namespace std; } extern \"C\" { int x; "
      "}";
  EXPECT_EQ(declared_in(text), "n::S n::E n::a n::S n::operator? n x ");
  for (std::size_t length = 0; length < text.size(); ++length) {
    EXPECT_NO_THROW(declared_in(text.substr(0, length)));
  }
}

}  // namespace
}  // namespace kernels_test
