// What drivers need from the output's form.
#include <locale>

#include "translating.h"

namespace bolt::cl::detail::frontend {
namespace {

std::string output_of(std::string text) { return translate(unit_of(std::move(text))).opencl_c; }

TEST(Output, ChoosesTheFloatOfABool) {
  EXPECT_TRUE(
      contains(output_of(in_kernel("float f = *out > 3; *out = as_int(f);")), "? 1.0f : 0.0f"));
}

TEST(Output, HasOneFunctionForEachAddressSpace) {
  const std::string output =
      output_of("void set(int& x) { x = 1; } void unused() {}" +
                in_kernel("int x; set(x); set(*out); set(*shared); set(out[1]);"));
  for (const char* signature : {"set_f2(__private int *x_)", "set_f3(__global int *x_)",
                                "set_f4(__local int *x_)", "set_f3(&out_[1])"}) {
    EXPECT_TRUE(contains(output, signature));
  }
  EXPECT_FALSE(contains(output, "unused"));
}

TEST(Output, InfersPointersThatAreSetLater) {
  const std::string output = output_of(
      "struct S { int* p; int get() { return *p; } };" +
      in_kernel("S s; int* q = nullptr; for (;;) { if (q) *out = s.get(); s.p = q; q = shared; }"));
  EXPECT_TRUE(contains(output, "__local int *p_;"));
  EXPECT_TRUE(contains(output, "__local int *q_ = 0;"));
}

TEST(Output, KeepsLoopsPlainAndConstantsFolded) {
  const std::string output =
      output_of("constexpr int twice(int n) { return 2 * n; }" +
                in_kernel("constexpr int n = 4; _Pragma(\"unroll n / 2\") for (int i = 0; i < "
                          "twice(n); ++i) out[i] = n + 1;"));
  EXPECT_TRUE(
      contains(output, "#pragma unroll 2\n  for (int i_ = 0; i_ < 8; ++i_) {\n    out_[i_] = 5;"));
}

TEST(Output, PassesAssemblyThrough) {
  EXPECT_TRUE(contains(
      output_of(in_kernel(
          R"(asm volatile("ld %0," " [%1];" : "=r"(*shared) : "l"(out) : "memory"); asm("a" ::: "memory");)")),
      R"(__asm__ volatile("ld %0, [%1];" : "=r"(*shared_) : "l"(out_) : "memory");)"));
}

TEST(Output, PointsAtTheSource) {
  EXPECT_TRUE(
      contains(output_of(in_kernel("\n\n\n*out = 1;")), "#line 10 \"user.h\"\n__kernel void k("));
  EXPECT_TRUE(contains(output_of(in_kernel("\n\n\n*out = 1;")), "#line 13\n  *out_ = 1;"));
}

TEST(Output, KeepsFileNamesAndStringsAsText) {
  Unit unit = unit_of(in_kernel(R"(printf(R"x(");
#error \)x");)"));
  unit.sources[0].file = "a\"\n#error b?\?/\r\xC3\xA9\\";
  const std::string output = translate(unit).opencl_c;
  EXPECT_TRUE(contains(output, R"( "a\"\n#error b\?\?/\015\303\251\\")"));
  EXPECT_TRUE(contains(output, R"x(printf("\");\n#error \\");)x"));
  EXPECT_FALSE(contains(output, "\n#error"));
}

TEST(Output, HasExactLiteralsInAnyLocale) {
  struct Commas : std::numpunct<char> {
   protected:
    char do_decimal_point() const override { return ','; }
    std::string do_grouping() const override { return "\1"; }
  };
  const std::locale before = std::locale::global(std::locale(std::locale(), new Commas));
  const std::string output = output_of(
      in_kernel("float a = 0x1.000002p0f, b = -0.0; double c = 0.1f; long d = LONG_MIN;"));
  std::locale::global(before);
  for (const char* text : {"a_ = 1.0000001f;", "b_ = -0.0f;", "c_ = 0.10000000149011612;",
                           "d_ = -9223372036854775807L - 1;"}) {
    EXPECT_TRUE(contains(output, text));
  }
}

TEST(Output, ContractsOnlyWhenAsked) {
  Unit unit = unit_of(in_kernel(""));
  EXPECT_TRUE(contains(translate(unit).opencl_c, "FP_CONTRACT OFF"));
  unit.target.contract_floating_point = true;
  EXPECT_TRUE(contains(translate(unit).opencl_c, "FP_CONTRACT ON"));
}

TEST(Output, HasDoubleOnlyWhereTheDeviceDoes) {
  Unit unit = unit_of(in_kernel("*out = *out * 0.5;"));
  EXPECT_TRUE(contains(translate(unit).opencl_c, "cl_khr_fp64 : enable"));
  unit.target.doubles = DoubleSupport::demoted;
  EXPECT_TRUE(contains(translate(unit).opencl_c, "(float)*out_ * 0.5f"));
  unit.target.doubles = DoubleSupport::refused;
  EXPECT_TRUE(contains(error_of(unit), "user.h:10: 'double' needs cl_khr_fp64"));
  unit.sources[0].text = in_kernel("float half = 1.0 / 2; *out = *out * half;");
  EXPECT_EQ(error_of(unit), "");
}

TEST(Lowering, CopiesBetweenPartsOfPrivateObjectsThroughATemporary) {
  const std::string output = output_of("struct P { int a; };" +
                                       in_kernel("P x[2], y[2] = {}; x[0] = y[0]; *out = x[0].a;"));
  EXPECT_TRUE(contains(output, "t_ = y_[0];"));
  EXPECT_TRUE(contains(output, "x_[0] = t_;"));
}

}  // namespace
}  // namespace bolt::cl::detail::frontend
