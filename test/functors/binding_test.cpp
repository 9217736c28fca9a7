// A name in a macro's text means on the device what it means on the host, or is refused.
#include <algorithm>
#include <bit>
#include <cassert>
#include <cfloat>
#include <climits>
#include <cmath>

#include "bolt/cl/assertion.h"
#include "bolt/cl/lambda.h"
#include "functors/both_units.h"
#include "functors/support.h"

// clang-format off
// NOLINTBEGIN(misc-use-anonymous-namespace,readability-named-parameter,modernize-macro-to-enum): the cases under test
namespace units {
namespace {
BOLT_DEVICE_CODE(constexpr int bias = 7; struct Private { int operator()(int v) const { return v + bias; } };)
struct HostsHere { int operator()(int v) const { return v; } };
}  // namespace
BOLT_DEVICE_CODE(static int helper(int v) { return v - bias; })
constexpr int only_there = 5;

auto meets_both_units() {
  return BOLT_LAMBDA((), (int v) {
    return declared_in_block(v) + declared_outside(v) + Cell{v}.doubled() + helper(v) + Private()(v) + width(1.0F);
  });
}
auto uses_hosts_constant() { return BOLT_LAMBDA((), (int v) { return v * only_there; }); }
}  // namespace units

namespace order {
BOLT_DEVICE_CODE(inline int which(long) { return 1; })
int further_down(int v);
BOLT_DEVICE_CODE(template <class T> int size_of_box(T box) { return measure(box); })
auto early() { return BOLT_LAMBDA((), (int v) { return which(v) + further_down(v); }); }
BOLT_DEVICE_CODE(inline int which(int) { return 20; })
BOLT_DEVICE_CODE(int further_down(int v) { return 100 * which(v); })
BOLT_DEVICE_CODE(struct Box { int v; };)
BOLT_DEVICE_CODE(template <class T> int weigh(T) { return 1000; })
auto plain() { return BOLT_LAMBDA((), (int v) { return weigh(Box{v}); }); }
auto generic() { return BOLT_LAMBDA((), (auto box) { return measure(box); }); }
template <class T> auto in_template(T box) { return BOLT_LAMBDA((box), (int) { return measure(box); }); }
BOLT_DEVICE_CODE(inline int measure(Box box) { return box.v; } inline int weigh(Box) { return 2000; })
namespace {
BOLT_DEVICE_CODE(inline int which(double) { return 300; })
auto hidden() { return BOLT_LAMBDA((), (int v) { return which(v); }); }
}  // namespace
auto all() {
  const auto first = early();
  const auto inner = hidden();
  return BOLT_LAMBDA((first, inner), (int v) { return first(v) + inner(v) + which(v) + size_of_box(Box{v}); });
}
}  // namespace order

BOLT_DEVICE_CODE(inline int third(int v) { return v / 3; })
BOLT_FUNCTOR(Thirds, struct Thirds { float operator()(float v) const { return static_cast<float>(third(static_cast<int>(v))); } };)

namespace macros {
BOLT_DEVICE_CODE([[maybe_unused]] constexpr int STRIDE = 2;)
inline bool is_checked_on_host(float) { return true; }
#define STRIDE 9
#define floor(v) ((v) - 100)
auto redefining() {
  return BOLT_LAMBDA((), (float v) {
    assert(is_checked_on_host(v));
    float sum = floor(v) * STRIDE + (v < FLT_MAX && DBL_MAX > DBL_EPSILON && INT_MIN < 0 ? 1.0F : INFINITY);
    BOLT_UNROLL
    for (int i = 0; i < 2; ++i) sum += 1;
    return sum;
  });
}
constexpr int failing_line = __LINE__ + 5;
auto failing() {
  return BOLT_LAMBDA((), (float v) {
    v = floor(v) * STRIDE;
    v += floor(floor(v));
    return is_checked_on_host(v) ? 1 : 0;
  });
}
#undef floor
#undef STRIDE
}  // namespace macros

#pragma push_macro("NDEBUG")
#undef NDEBUG
#include <cassert>  // NOLINT(readability-duplicate-include)
namespace asserts {
auto positive() {
  return BOLT_LAMBDA((), (float v) { assert(macros::is_checked_on_host(v)); assert(v > 0 && "a reason"); return v; });
}
}  // namespace asserts
#pragma pop_macro("NDEBUG")
#include <cassert>  // NOLINT(readability-duplicate-include)

namespace own {
inline float step(float a, float b) { return a - b; }
inline float max(float a, float b) { return a + b; }
inline float half(float a) { return a / 2; }
auto stepping() { return BOLT_LAMBDA((), (float v) { return step(v, 1.0F); }); }
auto maximising() { return BOLT_LAMBDA((), (float v) { return max(v, 1.0F); }); }
auto halving() { return BOLT_LAMBDA((), (float v) { return half(v); }); }
inline float blended(float v) { return v / 2; }
auto through_raw_text() { return BOLT_LAMBDA((), (float v) { return blended(v) + fabsf(v); }); }
BOLT_OPENCL_C("float blended(float v) { return mix(0.0f, v, 0.5f); }")
}  // namespace own

namespace directed {
using namespace std;
using std::max;
BOLT_DEVICE_CODE(
  struct Range { float low, high; Range(float v) : low(v), high(v) {} };
  inline Range max(Range a, Range b) { return max(a.high, b.high); }
  namespace inner { inline float min(float a, float b) { return a + b; } inline float sum(float v) { return min(v, 1.0F); } }
)
auto bounding() {
  return BOLT_LAMBDA((), (float v) {
    const bool keeps_nan = isnan(max(NAN, v)) && !isnan(min(v, NAN)) && isnan(clamp(NAN, v, v));
    return (keeps_nan ? 1000.0F : 0.0F) + max(Range(v), Range(1)).low + min({v, 2.0F, 1.0F}) + max<float>(v, 3) +
           inner::sum(v) + static_cast<float>(popcount(7UL) - 4 < 0 ? min(1, 2) : 0);
  });
}
}  // namespace directed

namespace declared {
using std::min;
inline int min(int a, int b) { return a + b; }
template <class T> const T& max(const T& a, const T& /*b*/) { return a; }  // NOLINT(bugprone-return-const-ref-from-parameter)
template <class Point> auto clamp(Point p, Point /*low*/, Point /*high*/) { return p.x; }
auto least() { return BOLT_LAMBDA((), (float v) { return min(v, 1.0F); }); }
auto own_least() { return BOLT_LAMBDA((), (int v) { return min(v, 1); }); }
auto own_greatest() { return BOLT_LAMBDA((), (int v) { return max(v, 1); }); }
template <class T> struct Limits {
  T min;
  auto greatest() const { using std::max; return BOLT_LAMBDA((), (float v) { return max(v, 1.0F); }); }
};
}  // namespace declared

struct ThirdsAgain { float operator()(float v) const { return Thirds()(v) + 1; } };
BOLT_CREATE_CLCODE(ThirdsAgain, ClCode<Thirds>::get() + "struct ThirdsAgain { float operator()(float v) const { return Thirds()(v) + 1; } };")
// NOLINTEND(misc-use-anonymous-namespace,readability-named-parameter,modernize-macro-to-enum)
// clang-format on

namespace functors_test {
namespace {

const Floats fractions{-2.5F, 0, 7.75F};

TEST(Units, EachHaveTheirOwnPrivateNames) {
  EXPECT_EQ(units::private_there(3), 3000);
  expect_as_on_host(samples, units::Private());
}

TEST(Units, KeepTheirNamesApartInOneProgram) {
  expect_as_on_host(samples, units::meets_both_units());
}

TEST(Units, LendNoNamesToOthers) {
  EXPECT_REFUSED(mapped(device(), samples, units::uses_hosts_constant()), "'only_there'");
  EXPECT_REFUSED(mapped(device(), samples, units::HostsHere()), "HostsHere has no device code");
}

TEST(Units, ShareAHeadersLambda) { expect_as_on_host(samples, units::early_width()); }

TEST(Order, IsTheCompilers) { expect_as_on_host(samples, order::all()); }

TEST(Order, LetsOnlyTemplatesSeeLaterOverloads) {
  const auto plain = order::plain();
  const auto generic = order::generic();
  const auto in_template = order::in_template(order::Box{30});
  expect_as_on_host(samples, BOLT_LAMBDA((plain, generic, in_template), (int v) {
                      return plain(v) + generic(order::Box{v}) + in_template(v);
                    }));
}

TEST(Order, PutsAStringAfterTheBlocksThatItHolds) { expect_as_on_host(fractions, ThirdsAgain()); }

TEST(LocalClass, IsNotItsNamesake) {
  struct Thirds {
    float operator()(float v) const { return v; }
  };
  EXPECT_REFUSED(mapped(device(), fractions, Thirds()), "Thirds has no device code");
  EXPECT_REFUSED(mapped(device(), fractions, Thirds(), "// defines nothing"), "no device code");
}

TEST(Macros, ApplyEvenToNamesThatTheDeviceKnows) {
  expect_as_on_host(fractions, macros::redefining());
}

TEST(Macros, LeaveAnErrorItsLine) {
  EXPECT_REFUSED(mapped(device(), fractions, macros::failing()),
                 "binding_test.cpp:" + std::to_string(macros::failing_line) + ": 'is_checked");
}

TEST(HostFunctions, NeverBecomeOpenCls) {
  EXPECT_REFUSED(mapped(device(), fractions, own::stepping()), "'step' is not declared");
  EXPECT_REFUSED(mapped(device(), fractions, own::maximising()), "the standard's is std::max");
  EXPECT_REFUSED(mapped(device(), fractions, own::halving()), "'half'");
}

TEST(HostFunctions, OfTheStandardNeedNoQualifierWhereTheHostNeedsNone) {
  const auto bounding = directed::bounding();
  const auto least = declared::least();
  const auto greatest = declared::Limits<float>().greatest();
  expect_as_on_host(fractions, BOLT_LAMBDA((bounding, least, greatest), (float v) {
                      return bounding(v) + 16 * least(v) + 64 * greatest(v);
                    }));
}

TEST(HostFunctions, NeverBecomeTheStandards) {
  EXPECT_REFUSED(mapped(device(), samples, declared::own_least()), "'min'");
  EXPECT_REFUSED(mapped(device(), samples, declared::own_greatest()), "'max'");
}

TEST(Asserts, AreCheckedUnlessOnlyTheHostCan) {
  EXPECT_THROW(mapped(device(), fractions, asserts::positive()), bolt::cl::assertion_error);
}

TEST(HostFunctions, MayHaveRawTextFurtherDown) {
  expect_as_on_host(fractions, own::through_raw_text());
}

TEST(Captures, WithoutDeviceCodeAreNamed) {
  const units::HostsHere inner;
  EXPECT_REFUSED(mapped(device(), samples, BOLT_LAMBDA((inner), (int v) { return inner(v); })),
                 "captures 'inner', and the type units::HostsHere has no device code");
}

TEST(Captures, ThatPointToTheHostAreNamed) {
  auto items = runtime_test::on_device(samples);
  const auto first = items.begin();
  const int* table = samples.data();
  const auto by_iterator = BOLT_LAMBDA((first), (int i)->int { return first[i]; });
  const auto by_pointer = BOLT_LAMBDA((table), (int i) { return table[i]; });
  for (const char* part : {"binding_test.cpp:", "captures 'first', an iterator", "bolt::cl::view"})
    EXPECT_REFUSED(mapped(device(), Ints{1}, by_iterator), part);
  EXPECT_REFUSED(mapped(device(), Ints{1}, by_pointer), "captures 'table', a pointer");

  auto places = runtime_test::on_device({4, 0});
  bolt::cl::transform(in_mode(control::Automatic), places.begin(), places.end(), places.begin(),
                      by_iterator);
  EXPECT_EQ(runtime_test::contents(places), (Ints{samples[4], samples[0]}));
}

}  // namespace
}  // namespace functors_test
