// The arguments that lowering adds to a kernel: held pointers and the log.
#include "translating.h"

namespace bolt::cl::detail::frontend {
namespace {

Unit with_views(std::string text) {
  Unit unit = unit_of(std::move(text));
  unit.library = {{"library.cl", 1, "template <class T> struct View { __global T* p; long n; };"}};
  return unit;
}

/// Such as `F, const float at 8`.
std::string arguments_of(const Unit& unit) {
  const Translation translation = translate(unit);
  std::string text;
  for (const Parameter& parameter : translation.kernels.at(0).parameters) {
    text += (text.empty() ? "" : ", ") + std::string(parameter.is_const ? "const " : "");
    text += parameter.source == Parameter::Source::log ? "log" : parameter.type;
    if (parameter.source == Parameter::Source::held) {
      text += " at " + std::to_string(parameter.offset);
    }
  }
  return text;
}

TEST(HeldPointers, FollowTheirValueFromAnyDepth) {
  EXPECT_EQ(arguments_of(with_views(R"(
      struct F { char c; View<const float> in[2]; };
      struct Large { char bytes[200]; F f; View<unsigned> out; };
      kernel void k(F, size_t, Large) {})")),
            "F, const float at 8, const float at 24, ulong, "
            "Large, const float at 208, const float at 224, uint at 240");
}

TEST(HeldPointers, AreRefusedWhereTheHostCannotFindThem) {
  for (const char* argument : {"U", "View<View<int>>", "global View<int>*"}) {
    EXPECT_TRUE(contains(error_of(with_views("union U { View<int> v; int i; }; kernel void k(" +
                                             std::string(argument) + " a) {}")),
                         "a pointer inside"));
  }
}

Unit logging(std::string text) {
  Unit unit = unit_of(std::move(text));
  unit.target.logs = true;
  return unit;
}

TEST(Log, GoesOnlyToKernelsThatReachIt) {
  const std::string functions =
      "int inner(int x) { BOLT_ASSERT(x > 0); return x; } int outer(int x) { return inner(x); }";
  EXPECT_EQ(arguments_of(logging(functions + "kernel void k(int x) { outer(x); }")), "int, log");
  EXPECT_EQ(arguments_of(logging(functions + "kernel void k(int x) {}")), "int");
}

TEST(Log, LeavesNothingWhenOff) {
  const auto translated = [](const std::string& checks) {
    return translate(unit_of(in_kernel("int x = *out; const auto f = [&] { " + checks +
                                       " return 1; }; *out = f();")))
        .opencl_c;
  };
  EXPECT_EQ(translated("BOLT_ASSERT(++x > 0, x); BOLT_PRINT(\"x\", x);"), translated(""));
}

TEST(Log, HasASiteForEachListOfTypes) {
  const Translation translation = translate(logging(R"(
      template <class T> void show(T x) { BOLT_PRINT(x); }
      kernel void k() { show(1); show(2); show(float3(1)); })"));
  const std::vector<LogSite>& sites = translation.kernels.at(0).log_sites;
  ASSERT_EQ(sites.size(), 2U);
  EXPECT_EQ(sites[1].file + ':' + std::to_string(sites[1].line), "user.h:11");
  EXPECT_EQ(sites[1].values.at(0).count, 3U);
  EXPECT_EQ(sites[1].values.at(0).bytes, 16U);
}

TEST(Log, RefusesWhatItCannotShow) {
  EXPECT_TRUE(contains(error_of(logging("struct S {}; kernel void k(S s) { BOLT_PRINT(s); }")),
                       "string literals, not 'S'"));
  EXPECT_TRUE(contains(error_of(logging(in_kernel("BOLT_ASSERT(false, out);"))), "user.h:10"));
}

TEST(Log, NamesValuesByTheirText) {
  using Names = std::vector<std::string>;
  EXPECT_EQ(split_expressions("a < b, f(c, d), ',', c > d", 4),
            (Names{"a < b", "f(c, d)", "','", "c > d"}));
  EXPECT_EQ(split_expressions("f<g<1, 2>>(), x", 2), (Names{"f<g<1, 2>>()", "x"}));
  EXPECT_EQ(split_expressions("values...", 2), (Names{"value 1", "value 2"}));
}

}  // namespace
}  // namespace bolt::cl::detail::frontend
