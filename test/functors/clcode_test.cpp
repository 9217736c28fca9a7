// TypeName, ClCode and the macros of clcode.h.
#include "bolt/cl/count.h"
#include "bolt/cl/iterator/counting_iterator.h"
#include "functors/every_macro.h"
#include "functors/support.h"

using bolt::cl::device_vector;

// clang-format off
const std::string add_step_code = BOLT_CODE_STRING(
  struct AddStep { int operator()(int v) const { return v + HOST_STEP; } };
)
BOLT_CREATE_TYPENAME(AddStep)
BOLT_CREATE_CLCODE(AddStep, add_step_code)

namespace bolt::cl {
const std::string doubled_code = BOLT_HOST_DEVICE_DEFINITION(
  struct Doubled { int operator()(int v) const { return 2 * v; } };
);
}  // namespace bolt::cl
BOLT_CREATE_CLCODE(bolt::cl::Doubled, bolt::cl::doubled_code)

BOLT_FUNCTOR(SumPoint, struct SumPoint { int operator()(const point& p) const { return p.x + p.y; } };)
// clang-format on

template <class A, class B>
struct Couple {};
using Spelled = Couple<char, char>;
BOLT_CREATE_TYPENAME(Couple<int, float>)
BOLT_CREATE_TYPENAME(Spelled)

/// What the device runs for this functor is whatever `changing_body` says at the time.
struct Changing {
  int operator()(int v) const { return v; }
};
std::string changing_body;
BOLT_CREATE_CLCODE(Changing, "struct Changing { int operator()(int v) const { return " +
                                 changing_body + "; } };")

struct ByHand {
  int operator()(int v) const { return v - 1; }
};
template <>
struct TypeName<ByHand> {
  static std::string get() { return "Renamed"; }
};
template <>
struct ClCode<ByHand> {
  static std::string get() { return "struct Renamed { int operator()(int v) { return v - 1; } };"; }
};

// Bolt 1.x programs register what the library had not, and some give a name but no code.
BOLT_CREATE_TYPENAME(bolt::cl::plus<cl_uchar>)
BOLT_CREATE_CLCODE(bolt::cl::plus<cl_uchar>, bolt::cl::plusFunctor)
BOLT_CREATE_TYPENAME(bolt::cl::negate<One<int>>)
BOLT_CREATE_TYPENAME(bool)
BOLT_CREATE_TYPENAME(long long)
BOLT_CREATE_TYPENAME(bolt::cl::counting_iterator<short>)
BOLT_CREATE_CLCODE(bolt::cl::counting_iterator<short>, bolt::cl::deviceCountingIterator)
BOLT_CREATE_TYPENAME(bolt::cl::detail::CountIfEqual<short>)
BOLT_CREATE_CLCODE(bolt::cl::detail::CountIfEqual<short>, bolt::cl::CountIfEqual_OclCode)

namespace functors_test {
namespace {

template <class... Types>
std::vector<std::string> names() {
  return {TypeName<Types>::get()...};
}

template <class... Types>
bool all_hold(const std::string& text) {
  return (contains(ClCode<Types>::get(), text) && ...);
}

using Names = std::vector<std::string>;

TEST(Traits, NameTheScalars) {
  // This file has registered a name for `long long`.
  const char* widest = std::is_same_v<cl_long, long long> ? "long long" : "cl_long";
  EXPECT_EQ((names<char, cl_char, cl_uchar, cl_short, cl_ushort, cl_int, cl_uint, cl_long, cl_ulong,
                   cl_float, cl_double>()),
            (Names{"char", "cl_char", "cl_uchar", "cl_short", "cl_ushort", "cl_int", "cl_uint",
                   widest, "cl_ulong", "cl_float", "cl_double"}));
}

TEST(Traits, NameIteratorsAsProgramsDo) {
  using Vector = device_vector<int>;
  EXPECT_EQ(
      (names<Vector::iterator, Vector::const_reverse_iterator,
             bolt::cl::permutation_iterator<Vector::const_iterator, Vector::iterator>,
             bolt::cl::constant_iterator<float>>()),
      (Names{"bolt::cl::device_vector<cl_int>::iterator",
             "bolt::cl::device_vector<cl_int>::const_reverse_iterator",
             "bolt::cl::permutation_iterator<bolt::cl::device_vector<cl_int>::const_iterator, "
             "bolt::cl::device_vector<cl_int>::iterator>",
             "bolt::cl::constant_iterator<cl_float>"}));
}

TEST(Traits, GiveNoCodeUnlessSpecialised) {
  EXPECT_EQ(ClCode<int>::get(), "");
  EXPECT_EQ(ClCode<Spelled>::get(), "");
}

TEST(Traits, MayBeSpecialisedByHand) { expect_as_on_host(samples, ByHand()); }

TEST(StringifyCode, ExpandsMacrosAndKeepsCommas) {
  EXPECT_STREQ(STRINGIFY_CODE(f(a, HOST_STEP), "q"), "f(a, 3), \"q\"");
}

TEST(CodeString, GivesTheTextAndEmitsIt) {
  EXPECT_EQ(add_step_code, BOLT_DETAIL_HOST_TEXT_BEGIN
            "struct AddStep { int operator()(int v) const { return v + 3; } "
            "};" BOLT_DETAIL_HOST_TEXT_END);
  expect_as_on_host(samples, AddStep());
}

TEST(HostDeviceDefinition, PutsTheTextInTheLibrarysNamespace) {
  expect_as_on_host(samples, bolt::cl::Doubled());
}

TEST(CreateTypename, KeepsTheSpelling) {
  EXPECT_EQ((names<Couple<int, float>, Couple<char, char>>()),
            (Names{"Couple<int, float>", "Spelled"}));
}

TEST(CreateClcode, EvaluatesItsExpressionEachTime) {
  changing_body = "v + 1";
  EXPECT_EQ(mapped(device(), Ints{10}, Changing()), Ints{11});
  changing_body = "v + 2";
  EXPECT_EQ(mapped(device(), Ints{10}, Changing()), Ints{12});
}

TEST(CreateClcode, KeepsDependenciesApartFromTheCode) {
  using Code = ClCode<bolt::cl::counting_iterator<short>>;
  Code::addDependency("/* first */");
  Code::addDependency("/* first */");
  EXPECT_EQ(Code::getDependingCodeString(), "/* first */\n");
  EXPECT_EQ(Code::getCodeString(), bolt::cl::deviceCountingIterator);
  EXPECT_EQ(Code::get(), Code::getDependingCodeString() + Code::getCodeString());
}

TEST(Functor, KeepsItsTextUnexpanded) {
  EXPECT_EQ((names<point, Negated<int>>()), (Names{"point", "Negated<int>"}));
  EXPECT_TRUE(all_hold<square>("return v * v + HOST_STEP;"));
}

TEST(Functor, MayBeRepeatedInOneProgram) {
  const std::string code = ClCode<Negated<int>>::get();
  expect_as_on_host(samples, Negated<int>(), code + code);
}

TEST(TemplateFunctor, RegistersEachArgument) {
  EXPECT_EQ((names<One<int>, Two<float>, Three<short>, Four<cl_long>>()),
            (Names{"One<int>", "Two<float>", "Three<short>", "Four<cl_long>"}));
  EXPECT_TRUE(all_hold<One<int>>("struct One"));
  EXPECT_TRUE((all_hold<Two<int>, Two<float>>("struct Two")));
  EXPECT_TRUE((all_hold<Three<int>, Three<float>, Three<short>>("struct Three")));
  EXPECT_TRUE((all_hold<Four<int>, Four<float>, Four<short>, Four<cl_long>>("struct Four")));
}

TEST(RegisterNewType, SharesTheCode) {
  EXPECT_EQ((names<One<point>, bolt::cl::plus<point>>()),
            (Names{"One<point>", "bolt::cl::plus<point>"}));
  EXPECT_EQ(ClCode<One<point>>::get(), ClCode<One<int>>::get());
}

TEST(RegisterNewIterator, SharesTheCode) {
  EXPECT_EQ(names<device_vector<vec2>::iterator>(),
            Names{"bolt::cl::device_vector<vec2>::iterator"});
  EXPECT_EQ(ClCode<device_vector<square>::iterator>::get(), bolt::cl::deviceVectorIteratorTemplate);
}

TEST(RegisterNewTransformIterator, HoldsTheCodeOfItemAndFunctor) {
  using Iterator = bolt::cl::transform_iterator<square, device_vector<point>::iterator>;
  EXPECT_TRUE(contains(TypeName<Iterator>::get(), "transform_iterator<square, "));
  EXPECT_EQ(ClCode<Iterator>::get(), ClCode<point>::get() + ClCode<square>::get());
}

TEST(RegisterNewPermutationIterator, LeavesTheIteratorWorking) {
  const std::vector<point> host_points{{1, 2}, {30, 40}};
  device_vector<point> points(host_points.begin(), host_points.end());
  device_vector<int> indices = runtime_test::on_device({1, 0, 1});
  auto first = bolt::cl::make_permutation_iterator(points.begin(), indices.begin());
  EXPECT_TRUE(contains(TypeName<decltype(first)>::get(), "permutation_iterator<"));
  Ints sums(3);
  bolt::cl::transform(device(), first, first + 3, sums.begin(), SumPoint());
  EXPECT_EQ(sums, (Ints{70, 3, 70}));
}

TEST(CreateDefine, DefinesOnTheDeviceUnlessDefined) {
  BOLT_ADD_DEPENDENCY(Changing, WidthTag);
  BOLT_ADD_DEPENDENCY(Changing, OtherWidthTag);
  changing_body = "v * DEVICE_WIDTH";
  EXPECT_EQ(mapped(device(), Ints{10}, Changing()), Ints{10 * 40 + 2});
}

TEST(AddDependency, ReachesEveryTranslationUnit) {
  const std::string there = prepare_in_second_unit();
  const std::string here = ClCode<UsesAll>::get();
  EXPECT_EQ(here, there);
  EXPECT_LT(here.find("int triple("), here.find("int halve("));
  EXPECT_LT(here.find("int halve("), here.find("struct UsesAll"));
  expect_as_on_host(samples, UsesAll());
}

TEST(LibraryStrings, MayBePassedAsCode) {
  using namespace bolt::cl;
  const std::vector<cl_uchar> bytes{200, 7};
  std::vector<cl_uchar> sums(2);
  bolt::cl::transform(device(), bytes.begin(), bytes.end(), bytes.begin(), sums.begin(),
                      plus<cl_uchar>(),
                      deviceVectorIteratorTemplate + deviceTransformIteratorTemplate +
                          deviceConstantIterator + deviceCountingIterator +
                          devicePermutationIteratorTemplate + CountIfEqual_OclCode + minusFunctor);
  EXPECT_EQ(sums, (std::vector<cl_uchar>{144, 14}));
  EXPECT_TRUE(contains(plusFunctor, "struct plus"));
}

}  // namespace
}  // namespace functors_test
