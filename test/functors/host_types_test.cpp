// A type keeps its template arguments, its operators and its layout on the device.
#include <algorithm>
#include <compare>
#include <type_traits>

#include "bolt/cl/function.h"
#include "bolt/cl/lambda.h"
#include "bolt/cl/sort.h"
#include "functors/both_units.h"
#include "functors/support.h"

// clang-format off
// NOLINTBEGIN(modernize-avoid-c-arrays,performance-enum-size,readability-named-parameter): the cases under test
namespace typed {
enum class Outside : short { one = 1 };
enum Loose { none, some };
BOLT_DEVICE_CODE(
  enum class Inside { two = 2 };
  template <class T> constexpr int code_of =
      std::is_same_v<T, int> ? 1 : std::is_same_v<T, long> ? 2 : std::is_same_v<T, unsigned> ? 3 :
      std::is_same_v<T, char> ? 4 : std::is_same_v<T, bool> ? 5 : std::is_same_v<T, short> ? 6 :
      std::is_same_v<T, Inside> ? 7 : std::is_enum_v<T> ? 8 : 9;
  template <class T, auto... Values>
  struct Codes {
    long operator()(int v) const {
      long all = code_of<T>;
      ((all = all * 10 + code_of<decltype(Values)> + v * static_cast<long>(Values)), ...);
      return all;
    }
    struct Nested { long operator()(int v) const { return Codes()(v); } };
  };
  template <class T> struct CodeOf { int operator()(int) const { return code_of<T>; } };
)

enum class Reversed { a, b, c };
bool operator<(Reversed x, Reversed y) { return static_cast<int>(x) > static_cast<int>(y); }

enum Level { low, high };
int operator*(Level x, float by) { return static_cast<int>(by) - static_cast<int>(x); }

enum class Rotated { a, b, c };
BOLT_DEVICE_CODE(inline bool operator<(Rotated x, Rotated y) { return (static_cast<int>(x) + 1) % 3 < (static_cast<int>(y) + 1) % 3; })

BOLT_DEVICE_CODE(struct Score { int id, points; auto operator<=>(const Score&) const = default; };)
bool operator<(const Score& x, const Score& y) { return x.points < y.points; }

BOLT_DEVICE_CODE(struct Large { int key, rest[60]; auto operator<=>(const Large&) const = default; };)
bool operator<(const Large& x, const Large& y) { return x.key > y.key; }

BOLT_DEVICE_CODE(struct Base { int key; bool operator<(const Base& other) const { return key < other.key; } bool operator==(const Base&) const = default; };
                 struct Heir : Base {};)
bool operator<(const Heir& x, const Heir& y) { return x.key > y.key; }

#pragma pack(push, 2)
BOLT_DEVICE_CODE(struct Tight { short tag; int value; }; struct Unmoved { char a; short b; };)
#pragma pack(pop)
BOLT_DEVICE_CODE(
  struct __attribute__((packed)) Packed { char tag; int value; };
  template <class T> struct Wrapped { double time; T inner[1]; };
  struct Deep { Wrapped<Tight> wrapped; };
  struct Accepted { Wrapped<Packed> packed; Unmoved unmoved; };
)
}  // namespace typed

struct Swapped { int value; char tag; };
BOLT_CREATE_CLCODE(Swapped, "struct Swapped { char tag; int value; };")
// NOLINTEND(modernize-avoid-c-arrays,performance-enum-size,readability-named-parameter)
// clang-format on

namespace functors_test {
namespace {

TEST(TemplateArguments, KeepTheirTypes) {
  using Codes = typed::Codes<short, 3L, 1U, 'a', true, short{-2}, typed::Inside::two, -4>;
  const Codes::Nested nested;
  const typed::CodeOf<typed::Outside> outside;
  enum class Local : int {};
  const typed::CodeOf<Local> local;
  expect_as_on_host(samples, BOLT_LAMBDA((nested, outside, local), (int v) {
                      return nested(v) * 100 + outside(v) * 10 + local(v);
                    }));
}

TEST(Enums, PromoteAsOnTheHost) {
  expect_as_on_host(std::vector{typed::none, typed::some},
                    BOLT_LAMBDA((), (typed::Loose v) { return v - 1 < 0 ? -1 : 1; }));
}

TEST(Enums, OutsideBlocksHaveNoEnumerators) {
  const auto names_one =
      BOLT_LAMBDA((), (typed::Outside v) { return v == typed::Outside::one ? 1 : 0; });
  EXPECT_REFUSED(mapped(device(), std::vector{typed::Outside::one}, names_one),
                 "enumerators of typed::Outside only if BOLT_DEVICE_CODE");
}

TEST(Enums, AreIntegersToAFunction) {
  const bolt::cl::function<typed::Outside(typed::Outside)> next(
      "f", "short f(short v) { return v + 1; }");
  EXPECT_EQ(mapped(device(), std::vector{typed::Outside::one}, next),
            std::vector{typed::Outside{2}});
}

template <class T>
std::vector<T> sorted(control::e_RunMode mode, std::vector<T> items) {
  bolt::cl::device_vector<T> on_device(items.begin(), items.end());
  bolt::cl::sort(in_mode(mode), on_device.begin(), on_device.end());
  for (std::size_t i = 0; i < items.size(); ++i) items[i] = on_device[i];
  return items;
}

template <class T>
void expect_sorted_as_by_std(control::e_RunMode mode, const std::vector<T>& items) {
  std::vector<T> expected = items;
  std::sort(expected.begin(), expected.end());
  EXPECT_TRUE(sorted(mode, items) == expected);
}

template <class T>
void expect_kept_on_host(const std::vector<T>& items) {
  expect_sorted_as_by_std(control::Automatic, items);
  EXPECT_REFUSED(sorted(control::OpenCL, items), "the host has a free 'operator<' for");
}

TEST(FreeOperators, InBlocksAreHonoured) {
  using enum typed::Rotated;
  expect_sorted_as_by_std(control::OpenCL, std::vector{a, b, c, b});
}

TEST(FreeOperators, MayBeDefinedInAnotherUnit) {
  using enum units::Grade;
  expect_sorted_as_by_std(control::OpenCL, std::vector{good, bad, good});
}

TEST(FreeOperators, ThatAUseCannotSeeAreNotPassedOver) {
  const auto compares = BOLT_LAMBDA((), (units::Grade g) { return g < units::Grade{1} ? 1 : 0; });
  EXPECT_REFUSED(mapped(device(), std::vector{units::Grade::good}, compares), "ahead of its use");
}

TEST(FreeOperators, OutsideBlocksKeepTheCallOnTheHost) {
  using enum typed::Reversed;
  expect_kept_on_host(std::vector{a, c, b});
  expect_kept_on_host(std::vector<typed::Score>{{1, 9}, {2, 5}, {3, 7}});
}

TEST(FreeOperators, KeepASortOnTheHostThatHasBegunByNumberingLargeItems) {
  expect_sorted_as_by_std(control::Automatic, std::vector<typed::Large>{{1, {}}, {3, {}}, {2, {}}});
}

TEST(FreeOperators, AreNotReplacedByABasesMember) {
  const std::vector<typed::Heir> heirs{{{1}}, {{2}}};
  const auto compares = BOLT_LAMBDA((), (typed::Heir h) { return h < typed::Heir{{2}} ? 1 : 0; });
  EXPECT_REFUSED(mapped(device(), heirs, compares), "the host has a free 'operator<' for 'Heir'");
}

TEST(FreeOperators, ThatAreNotAppliedAreNoObstacle) {
  bolt::cl::device_vector<typed::Score> scores(1, {1, 9});
  bolt::cl::device_vector<int> points(1);
  testing::internal::CaptureStderr();
  bolt::cl::transform(in_mode(control::Automatic), scores.begin(), scores.end(), points.begin(),
                      BOLT_LAMBDA((), (typed::Score s) { return s.points; }));
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");
  EXPECT_EQ(runtime_test::contents(points), Ints{9});
}

TEST(FreeOperators, WithANumberAreNotReplacedByTheBuiltIn) {
  const std::vector levels{typed::high};
  EXPECT_REFUSED(mapped(device(), levels, BOLT_LAMBDA((), (typed::Level l) { return l * 5.0F; })),
                 "the host has a free 'operator*' for 'Level'");
  expect_as_on_host(levels, BOLT_LAMBDA((), (typed::Level l) { return 5 * l + (l - 2); }));
}

TEST(FreeOperators, AreKnownFromEveryUnit) {
  using enum units::Shade;
  // This unit's copy of the traits, which has seen no operator, may be the one that is linked.
  EXPECT_EQ(bolt::cl::detail::operator_probes::free_operators_of<units::Shade>(), "<");
  EXPECT_EQ(units::sorted_there({light, dark}), (std::vector{dark, light}));
}

TEST(Layout, UnderPragmaPackIsRefusedAtAnyDepth) {
  const typed::Deep deep{};
  const auto reads = BOLT_LAMBDA((deep), (int v) { return v + deep.wrapped.inner[0].value; });
  EXPECT_REFUSED(mapped(device(), samples, reads), "'Tight' is laid out under #pragma pack");
}

TEST(Layout, ThatBothSidesShareIsAccepted) {
  expect_as_on_host(
      std::vector<typed::Accepted>{{{1.0, {{'a', 1234}}}, {'b', 7}}},
      BOLT_LAMBDA((), (typed::Accepted a) { return a.packed.inner[0].value + a.unmoved.b; }));
}

#if __has_builtin(__builtin_clear_padding)
TEST(Layout, OfAStringsClassIsComparedByteForByte) {
  const Swapped swapped{1, 'a'};
  EXPECT_REFUSED(
      mapped(device(), samples, BOLT_LAMBDA((swapped), (int v) { return v + swapped.value; })),
      "byte 1 of 'Swapped' is padding on the device");
}
#endif

}  // namespace
}  // namespace functors_test
