// Types, overloads, layouts and constants, observed through `static_assert`.
#include <algorithm>
#include <cfloat>
#include <climits>
#include <cmath>
#include <concepts>
#include <cstdint>
#include <limits>
#include <numbers>
#include <tuple>
#include <type_traits>
#include <utility>

#include "translating.h"

namespace bolt::cl::detail::frontend {
namespace {

// NOLINTBEGIN: the cases are device code, odd on purpose
#define AGREE(topic, ...)                                             \
  namespace topic##_cases{__VA_ARGS__} TEST(HostAgrees, topic) {      \
    EXPECT_EQ(error_of("#pragma BOLT long host\n" #__VA_ARGS__), ""); \
  }
#include "agreed.inc"
// NOLINTEND

TEST(Constants, AFalseAssertionFails) {
  EXPECT_TRUE(
      contains(error_of("static_assert(1 + 1 == 3, \"sums\");"), "static assertion failed: sums"));
  EXPECT_TRUE(contains(
      error_of("template <int N> struct S { static_assert(N > 0); }; static_assert(sizeof(S<0>));"),
      "in 'S<0>'"));
}

TEST(Constants, UndefinedBehaviourIsNotConstant) {
  for (const std::string expression :
       {"1 / 0", "2147483647 + 1", "1 << 32", "int(1e10)", "table[2]", "unset()"}) {
    EXPECT_TRUE(contains(error_of("constexpr int table[2] = {}; constexpr int unset() { int x; "
                                  "return x; } static_assert((" +
                                  expression + ") != 7);"),
                         "not a constant expression"))
        << expression;
  }
}

#define SPELLED(...) #__VA_ARGS__
#define EXPANDED(name) "static_assert(" #name " == " SPELLED(name) ");"

TEST(Constants, HaveTheValuesOfTheHostsMacros) {
  for (const char* assertion :
       {EXPANDED(DBL_MAX), EXPANDED(DBL_MIN), EXPANDED(DBL_EPSILON), EXPANDED(FLT_MAX),
        EXPANDED(FLT_MIN), EXPANDED(FLT_EPSILON), EXPANDED(INFINITY), EXPANDED(HUGE_VAL),
        EXPANDED(M_PI), EXPANDED(M_SQRT1_2), EXPANDED(INT_MIN), EXPANDED(ULLONG_MAX),
        EXPANDED(INT64_MIN)}) {
    EXPECT_EQ(error_of(assertion), "");
  }
}

TEST(Constants, CharFollowsTheTarget) {
  Unit unit =
      unit_of("static_assert('\\xff' == 255 && CHAR_MAX == 255 && std::is_unsigned_v<char>);");
  EXPECT_NE(error_of(unit), "");
  unit.target.char_is_signed = false;
  EXPECT_EQ(error_of(unit), "");
}

TEST(Layouts, VectorsHaveOpenClsSizes) {
  EXPECT_EQ(error_of("struct S { char a; float3 b; cl_uchar2 c; }; static_assert(sizeof(S) == 48 "
                     "&& alignof(long16) == 128);"),
            "");
}

TEST(Layouts, MustBeTheHosts) {
  Unit unit = unit_of("struct S { char a; double b; };");
  unit.layouts = {{"S", 16, 8}, {"unsigned long long", 8, 8}};
  EXPECT_EQ(error_of(unit), "");
  unit.target.doubles = DoubleSupport::demoted;
  EXPECT_TRUE(contains(error_of(unit),
                       "user.h:10: 'S' has size 8 and alignment 4 on the device but size 16 and "
                       "alignment 8 on the host"));
}

}  // namespace
}  // namespace bolt::cl::detail::frontend
