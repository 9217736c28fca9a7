// No input may overflow the stack, exhaust memory or run for ever.
#include <random>

#include "extreme_sources.h"
#include "frontend/lex/lexer.h"
#include "system/stack.h"
#include "translating.h"

namespace bolt::cl::detail::frontend {
namespace {

std::string repeated(std::string_view text, int count = 20'000) {
  std::string result;
  for (int i = 0; i < count; ++i) result += text;
  return result;
}

TEST(Budgets, BoundNesting) {
  for (const std::string& source : {
           in_kernel("out[0] = " + repeated("(") + "1" + repeated(")") + ";"),
           in_kernel("out[0] = " + repeated("- ") + "1;"),
           in_kernel("out[0] = " + repeated("*out + ") + "1;"),
           in_kernel(repeated("*out = ") + "1;"),
           in_kernel(repeated("{") + repeated("}")),
           in_kernel(repeated("if (*out) ; else ", 2000) + ";"),
           in_kernel("int x = " + repeated("{") + repeated("}") + ";"),
           in_kernel(repeated("[] {", 1000) + repeated("}();", 1000)),
           "int " + repeated("*") + "p;",
           "int a" + repeated("[1]") + ";",
           repeated("namespace a {"),
           repeated("struct a {"),
           "template <class> struct S; " + repeated("S<"),
           "#if " + repeated("(") + "\n#endif",
           "#define F(x) x\n" + repeated("F(", 300) + repeated(")", 300),
       }) {
    EXPECT_TRUE(contains(error_of(source), "depth limit")) << source.substr(0, 80);
  }
}

TEST(Budgets, BoundInstantiationAndEvaluation) {
  for (const std::string& source : {
           std::string(
               "template <int N> struct S { S<N + 1> next; }; static_assert(sizeof(S<0>));"),
           std::string("template <int N> constexpr int v = v<N + 1>; static_assert(v<0>);"),
           std::string("constexpr int f(int n) { return f(n + 1); } static_assert(f(0));"),
           "template <class T> void f(T x) { f(&x); }" + in_kernel("f(1);"),
           "template <class T> auto f(T x) -> decltype(g(x)); struct S {}; template <class T> auto "
           "g(T x) -> decltype(f(x));" +
               in_kernel("f(S());"),
           "struct S { S operator->(); };" + in_kernel("S()->x;"),
           "int f(int = 0); struct S { int a = S{}.a; };" + in_kernel("S s;"),
       }) {
    EXPECT_TRUE(contains(error_of(source), "depth limit")) << source;
  }
}

TEST(Budgets, HoldOnAThreadWithASmallStack) {
  constexpr std::size_t stack_bytes = std::size_t{128} << 10;
  const std::string deep = in_kernel("out[0] = " + repeated("*out + ", 200) + "1;");
  const std::string endless = "template <class T> void f(T x) { f(&x); }" + in_kernel("f(1);");
  ASSERT_TRUE(os::run_with_stack(stack_bytes, [&] {
    EXPECT_EQ(error_of(deep), "");
    EXPECT_TRUE(contains(error_of(endless), "depth limit"));
  }));
}

TEST(Budgets, BoundSize) {
  std::string doubling = "#define A0 x x\n";
  for (int i = 0; i < 40; ++i) {
    const std::string name = " A" + std::to_string(i);
    doubling += "#define A" + std::to_string(i + 1) + repeated(name, 64) + '\n';
  }
  for (const std::string& source : {
           doubling + "A40",
           std::string("constexpr bool f() { for (;;) {} } static_assert(f());"),
           std::string("constexpr char big[1000000000] = {1}; static_assert(big[0]);"),
           in_kernel("int a[1L << 40][1L << 40];"),
       }) {
    EXPECT_TRUE(contains(error_of(source), "size limit")) << source.substr(0, 80);
  }
}

TEST(Budgets, HoldForExtremeSources) {
  for (const auto& [name, source] : extreme_sources()) {
    const std::string error = error_of(source(5));
    EXPECT_FALSE(contains(error, "size limit")) << name << ": " << error;
  }
  EXPECT_TRUE(contains(error_of(std::string(most_source_bytes, ' ')), "size limit"));
  EXPECT_TRUE(contains(error_of(std::string(most_tokens, ';')), "size limit"));
}

TEST(Budgets, DamagedProgramsFailCleanly) {
  const std::string_view program = R"(
      template <class T, int N = 2> struct Row { T items[N]; T& operator[](int i) { return items[i]; } };
      struct P { int x = 1; P(int a) : x(a) {} operator float() const { return x; } };
      enum class E : char { a, b = 3 };
      template <class... T> auto sum(T... x) { return (0 + ... + x); }
      kernel void k(global int* out) {
        Row<float> row = {1, P(2)};
        auto f = [&](auto i) -> decltype(auto) { return row[i]; };
        for (int i = 0; i < sizeof(row); ++i) out[i] = i ? sum(f(i), int(E::b)) : ((float2)(1, 2)).y;
        switch (*out) { case 1: break; default: return; }
      })";
  ASSERT_EQ(error_of(std::string(program)), "");
  Arena arena;
  const Tokens tokens = lex({"", program}, 1, arena);
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): the test must repeat
  int refused = 0;
  constexpr int trials = 300;
  for (int trial = 0; trial < trials; ++trial) {
    Tokens damaged = tokens;
    damaged[random() % tokens.size()].text =
        trial % 3 == 0 ? "" : tokens[random() % tokens.size()].text;
    std::string text;
    for (const Token& token : damaged) (text += token.text) += ' ';
    refused += error_of(text).empty() ? 0 : 1;
  }
  EXPECT_GT(refused, trials / 2);
}

}  // namespace
}  // namespace bolt::cl::detail::frontend
