// The front end takes on the types of hosts other than this one.
#include "translating.h"

namespace bolt::cl::detail::frontend {
namespace {

constexpr Host on_linux{false, true, false, false};
constexpr Host on_apple{false, false, true, false};
constexpr Host on_mingw{true, false, false, false};
constexpr Host on_msvc{true, false, false, true};

Unit unit_for(Host host, std::string text, bool is_host_code = true) {
  Unit unit = unit_of(std::move(text));
  unit.target.host = host;
  unit.sources[0].is_host_code = is_host_code;
  return unit;
}

TEST(Hosts, HaveTheirOwnIntegersAndLayouts) {
  const std::string facts = text_of_file(BOLT_HOST_FACTS).value_or("missing");
  const auto error_as = [&](Host host, const char* name) {
    Unit unit = unit_for(host, facts);
    unit.macros = {{name, "1"}};
    return error_of(unit);
  };
  EXPECT_EQ(error_as(on_linux, "LINUX"), "");
  EXPECT_EQ(error_as(on_apple, "APPLE"), "");
  EXPECT_EQ(error_as(on_mingw, "MINGW"), "");
  EXPECT_EQ(error_as(on_msvc, "MSVC"), "");
  EXPECT_TRUE(contains(error_as(on_mingw, "MSVC"), "static assertion failed"));
}

TEST(Hosts, LeaveOpenClItsOwnLong) {
  EXPECT_EQ(error_of(unit_for(on_mingw, R"(
    static_assert(sizeof(long) == 8 && (1L << 40) > 0 && __is_same(long, cl_long));
    static_assert(sizeof(__host_long) == 4);
    #pragma BOLT long host
    static_assert(sizeof(long) == 4 && sizeof(1L) == 4 && sizeof(ulong) == 8);
    static_assert(LONG_MIN == INT_MIN && ULONG_MAX == UINT_MAX && (INT64_C(1) << 40) < INT64_MAX);
    #pragma BOLT long opencl
    static_assert(sizeof(unsigned long) == 8 && LONG_MAX == INT64_MAX);)",
                              false)),
            "");
}

TEST(Hosts, GiveTheStandardLibraryANarrowLong) {
  EXPECT_EQ(error_of(unit_for(on_mingw, R"(
    static_assert(std::is_signed_v<long> && std::is_unsigned_v<unsigned long>);
    static_assert(std::is_same_v<std::make_unsigned_t<long>, unsigned long>);
    static_assert(std::is_same_v<std::make_signed_t<size_t>, long long>);
    static_assert(std::numeric_limits<long>::max() == 2147483647);
    static_assert(std::is_same_v<decltype(std::lround(1.f)), long>);
    static_assert(std::is_same_v<decltype(std::labs(1)), long>);
    static_assert(std::is_same_v<decltype(std::llabs(1)), long long>);)")),
            "");
}

TEST(Hosts, OrderTheirTuples) {
  const auto error_with_size = [](Host host, int size) {
    return error_of(unit_for(host, R"(
      struct Extended : std::tuple<char, int> { char more; };
      static_assert(std::get<1>(std::tuple(1, 2, 3)) == 2 && std::is_empty_v<std::tuple<>>);
      static_assert(sizeof(Extended) == )" +
                                       std::to_string(size) + ");"));
  };
  EXPECT_EQ(error_with_size(on_linux, 8), "");
  EXPECT_EQ(error_with_size(on_apple, 12), "");
}

TEST(Hosts, ChooseTheBaseOfAnEnumeration) {
  const std::string text =
      "enum E { e }; static_assert(std::is_signed_v<std::underlying_type_t<E>>);";
  EXPECT_EQ(error_of(unit_for(on_msvc, text)), "");
  EXPECT_TRUE(contains(error_of(unit_for(on_mingw, text)), "static assertion failed"));
}

TEST(Hosts, RefuseAnEnumeratorThatMicrosoftWouldCut) {
  const std::string text = "enum Big { big = 0x80000000 }; static_assert(sizeof(Big) == 4);";
  EXPECT_EQ(error_of(unit_for(on_mingw, text)), "");
  EXPECT_TRUE(contains(error_of(unit_for(on_msvc, text)), "an 'int' cannot hold"));
}

TEST(Hosts, HaveAssertsThatTranslate) {
  for (
      const char* body :
      {R"((void)((!!(*out)) || (_assert("*out", "a.h", 1), 0));)",
       R"((void)((!!(*out)) || (_wassert(L"*out", L"a.h", 1), 0));)",
       R"((__builtin_expect(!(*out), 0) ? __assert_rtn(__func__, "a.h", 1, "*out") : (void)0);)"}) {
    EXPECT_TRUE(contains(translate(unit_of(in_kernel(body))).opencl_c, "assertion failed"));
  }
}

}  // namespace
}  // namespace bolt::cl::detail::frontend
