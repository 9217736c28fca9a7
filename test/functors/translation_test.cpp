// Compile options, and code that cannot be translated.
#include <filesystem>
#include <fstream>
#include <locale>
#include <random>

#include "bolt/cl/function.h"
#include "bolt/cl/lambda.h"
#include "functors/support.h"
#include "runtime/target.h"

// clang-format off
constexpr int allocates_line = __LINE__ + 1;
BOLT_FUNCTOR(Allocates, struct Allocates { int operator()(int v) const { const int* p = new int(v); v = *p; delete p; return v; } };)

int host_only(int v) { return v; }
BOLT_FUNCTOR(CallsHost, struct CallsHost { int operator()(int v) const { return host_only(v); } };)

BOLT_FUNCTOR(Tenth, struct Tenth { float operator()(float v) const { return static_cast<float>(v + 0.1 - v); } };)

BOLT_FUNCTOR(BigNumbers, struct BigNumbers { float operator()(float v) const { float row[1024] = {1234567.5F}; return row[0] + v * 1e-3F; } };)
// clang-format on

struct Wider {
  int a = 1, b = 2;
  int operator()(int v) const { return v + a + b; }
};
BOLT_CREATE_CLCODE(Wider, "struct Wider { int a; int operator()(int v) const { return v + a; } };")

struct Unknown {
  int operator()(int v) const { return v; }
};

namespace functors_test {
namespace {

/// Runs the function `f` that `text` defines.
int f_of(int argument, const std::string& text, const control& ctl = device()) {
  return mapped(ctl, Ints{argument}, bolt::cl::function<int(int)>("f", text)).at(0);
}

std::string place(int line) { return "translation_test.cpp:" + std::to_string(line); }

TEST(Refusal, NamesTheConstructAndTheMacrosLine) {
  EXPECT_REFUSED(mapped(device(), samples, Allocates()), "'new'");
  EXPECT_REFUSED(mapped(device(), samples, Allocates()), place(allocates_line));
  EXPECT_REFUSED(mapped(device(), samples, CallsHost()), "'host_only'");
  const auto calls_host = BOLT_LAMBDA((), (int v) { return host_only(v); });
  EXPECT_REFUSED(mapped(device(), samples, calls_host), place(__LINE__ - 1));
}

TEST(Refusal, GivesTheLineWithinRunTimeText) {
  EXPECT_REFUSED(f_of(1, "int f(int v) {\n  v += 1;\n  return v +;\n}"), "function f:3");
  EXPECT_REFUSED(f_of(1, "int g(int v) { return v; }"), "'f'");
}

TEST(Refusal, CoversWhatTheDialectLacks) {
  for (const auto& [text, construct] : std::vector<std::pair<std::string, std::string>>{
           {"int f(int v) { return v ? f(v - 1) : 0; }", "recursi"},
           {"int f(int v) { throw v; }", "throw"},
           {"struct S { virtual int g() { return 1; } }; int f(int) { return S().g(); }",
            "virtual"},
           {"struct S { int& n; ~S() { ++n; } }; int f(int v) { { S s{v}; } return v; }",
            "destructor"},
           {"struct S { int b : 3; }; int f(int v) { S s{v}; return s.b; }", "bit-field"},
           {"int f(int v) { static int calls = 0; return v + ++calls; }", "static"},
           {"int calls; int f(int v) { return v + ++calls; }", "calls"},
           {"int f(int v) { long double d = v; return d; }", "long double"},
           {"int g(long); int g(short); int f(int v) { return g(v); }", "ambiguous"},
           {"int f(int v) { const int k = v; k = 1; return k; }", "const"}})
    EXPECT_REFUSED(f_of(1, text), construct) << text;
}

TEST(Refusal, LeavesTheOutputAndTheLibraryIntact) {
  Ints out(samples.size(), 9);
  EXPECT_THROW(
      bolt::cl::transform(device(), samples.begin(), samples.end(), out.begin(), CallsHost()),
      cl::Error);
  EXPECT_EQ(out, Ints(samples.size(), 9));
  expect_as_on_host(samples, CallsHost(), "int host_only(int v) { return v; }");
}

TEST(Refusal, HappensInAutomaticModeToo) {
  auto items = runtime_test::on_device(samples);
  EXPECT_REFUSED(bolt::cl::transform(in_mode(control::Automatic), items.begin(), items.end(),
                                     items.begin(), CallsHost()),
                 "'host_only'");
}

TEST(Refusal, NamesATypeWithoutCode) {
  EXPECT_REFUSED(mapped(device(), samples, Unknown()), "Unknown has no device code");
}

TEST(Refusal, NamesATypeWhoseLayoutsDiffer) {
  EXPECT_REFUSED(mapped(device(), samples, Wider()), "Wider");
  EXPECT_REFUSED(mapped(device(), samples, Wider()), "on the host");
  EXPECT_REFUSED(mapped(device(), samples, Wider()), "BOLT_CREATE_CLCODE at translation_test.cpp:");
}

control without_fp64(const std::string& options) {
  control ctl = device(options);
  bolt::cl::detail::DeviceLimits limits = bolt::cl::detail::target_of(ctl).limits;
  limits.has_fp64 = false;
  bolt::cl::detail::set_overrides(ctl, {.strategy = std::nullopt, .limits = limits});
  return ctl;
}

TEST(WithoutFp64, DoubleIsRefusedOrDemoted) {
  const Floats large{1e6F};
  EXPECT_REFUSED(mapped(without_fp64(""), large, Tenth()), "double");
  EXPECT_EQ(mapped(without_fp64("-bolt-demote-double"), large, Tenth()), Floats{0.125F});
  EXPECT_EQ(mapped(device("-bolt-demote-double"), large, Tenth()), Floats{0.1F});
}

TEST(WithoutFp64, DoubleDataIsNeverDemoted) {
  EXPECT_REFUSED(mapped(without_fp64("-bolt-demote-double"), std::vector{1.5}, std::negate<>()),
                 "double");
}

TEST(CompileOptions, DefineMacros) {
  const std::string text = "int f(int v) { return v * FACTOR + ON; }";
  EXPECT_EQ(f_of(2, text, device("-DFACTOR=10 -D ON -x clc++")), 21);
  EXPECT_EQ(f_of(2, text, device("-D \"FACTOR=(3 + 4)\" -DON=0")), 14);
  EXPECT_REFUSED(f_of(2, text, device("-DFACTOR=10 -DON -UON")), "'ON'");
  EXPECT_REFUSED(f_of(2, text, device("-D")), "needs a value");
}

TEST(CompileOptions, FindHeaders) {
  const std::filesystem::path folder =
      testing::TempDir() + "bolt headers " + std::to_string(std::random_device()());
  std::filesystem::create_directory(folder);
  std::ofstream(folder / "step.h") << "#pragma once\ninline int step(int v) { return v + 40; }\n";
  const std::string text =
      "#include \"step.h\"\n#include <step.h>\nint f(int v) { return step(v); }";
  EXPECT_REFUSED(f_of(2, text), "step.h");
  EXPECT_EQ(f_of(2, text, device("-I \"" + folder.string() + '"')), 42);
  std::filesystem::remove_all(folder);
}

TEST(CompileOptions, ThatTheDriverRejectsAreReported) {
  EXPECT_REFUSED(f_of(1, "int f(int v) { return v; }", device("-cl-no-such-option")),
                 "-cl-no-such-option");
}

struct CommaDecimals : std::numpunct<char> {
 protected:
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  std::string do_grouping() const override { return "\3"; }
};

TEST(GlobalLocale, ChangesNothing) {
  const std::locale before = std::locale::global({std::locale(), new CommaDecimals});
  EXPECT_NO_THROW(expect_as_on_host(Floats{1500, -3.25F}, BigNumbers()));
  std::locale::global(before);

  // The comment has the text translated again, and the same source adds no program.
  const std::size_t programs = bolt::cl::programMap.size();
  expect_as_on_host(Floats{1500}, BigNumbers(), "// again");
  EXPECT_EQ(bolt::cl::programMap.size(), programs);
}

}  // namespace
}  // namespace functors_test
