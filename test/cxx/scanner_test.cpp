// What bolt-cxx finds in a file, without a compiler or a device.
#include <gtest/gtest.h>

#include <random>
#include <string>
#include <vector>

#include "cxx/command.h"
#include "cxx/scanning.h"
#include "frontend/lex/lexer.h"

namespace scanner_test {
namespace {

namespace cxx = bolt::cl::detail::cxx;
namespace frontend = bolt::cl::detail::frontend;

/// Each lambda's imports, as a letter for the way and then the name, or else its obstacle.
std::string imports_in(const std::string& text) {
  const std::string whole = after_bolt(text);
  const cxx::Rewriting rewriting(whole, {});
  std::string all;
  for (const cxx::FoundLambda& lambda : rewriting.lambdas()) {
    all += '[' + lambda.obstacle;
    for (const cxx::Import& import : lambda.imports) {
      if (!lambda.obstacle.empty()) break;
      all.append(all.ends_with('[') ? "" : " ") +=
          std::string_view("=i&cjKSTQMF!")[static_cast<std::size_t>(import.how)];
      all += import.name;
    }
    all += ']';
  }
  return all;
}

std::string embedded(const std::string& text) {
  const std::string whole = after_bolt(text);
  const cxx::Rewriting rewriting(whole, {});
  std::string all;
  for (const cxx::Reached& each : rewriting.reached()) all += each.text;
  return all;
}

std::string repeated(const std::string& text, int count) {
  std::string all;
  while (count-- > 0) all += text;
  return all;
}

TEST(Scanner, OnlyLambdasThatReachBoltAreTouched) {
  EXPECT_EQ(imports_in("void f(int a) { std::sort(x, y, [=] { a; }); list.sort([=] { a; }); auto g "
                       "= [=] { a; }; }"),
            "");
  EXPECT_EQ(imports_in("namespace b = bolt::cl; void f(int a) { auto g = [&] { a; }; b::sort(x, y, "
                       "[=] { g(); }); }"),
            "[&a][=g]");
  EXPECT_EQ(imports_in("template <class F> void outer(F f) { inner(f); }"
                       "void inner(auto&& f) { bolt::cl::sort(x, y, std::move(f)); }"
                       "void f(int a) { outer([=] { a; }); }"),
            "[=a]");
}

TEST(Scanner, NamesFollowTheScopes) {
  EXPECT_EQ(
      imports_in(
          "void f(int a, int) { { int b; } for (auto [c, d] : e) if (int g = 1; h && c) {} else"
          "  sort([=](int a) { int d = b; return a + b + c + d + g + h + x.c + n::g; }); int b; }"),
      "[=c =g]");
  EXPECT_EQ(imports_in("template <class T, int N, std::integral U, std::size_t M> void f(int n) {"
                       "  const int k = N + 1, r = n; typedef T V; enum { e }; static float s;"
                       "  sort([&](U u) -> V { return k + r + e + s + M; }); }"),
            "[TU TV Kk cr Se &s SM]");
}

TEST(Scanner, MembersAreInSightUnlessTheirBaseIsDependent) {
  const std::string bases =
      "struct A { static const int a = 1; }; template <class T> struct B { int b; };";
  EXPECT_EQ(
      imports_in(bases + "template <class T> struct C : A, B<T> { void f() const; int c; };"
                         "template <class U> void C<U>::f() const { sort([=] { a + b + c; }); }"),
      "[Sa cc]");
  EXPECT_EQ(
      imports_in(
          "const int value = 2; struct D : std::true_type { void f() { sort([] { value; }); } };"),
      "[Svalue]");
}

TEST(Scanner, ABaseBehindAnAliasIsNoGuess) {
  EXPECT_EQ(
      imports_in("struct A {}; using B = A; struct C : B { void f() { sort([] { g(); }); } };"),
      "[:1: the lambda stands in a class whose definition or base bolt-cxx cannot find]");
}

TEST(Scanner, OnlyTheToolchainsHeadersAreNotTheUsers) {
  EXPECT_EQ(
      embedded(
          "# 1 \"/usr/include/c.h\" 1 3\nint g(long) {}\n# 1 \"/src/own.h\" 1 3\nint g(char) {}\n"
          "# 1 \"user.cpp\" 2\nvoid f() { sort([] { g(1); }); }"),
      "[[bolt::hosts_own]] void g(int);int g(char) {}");
}

TEST(Scanner, AnObstacleHasItsLine) {
  EXPECT_EQ(imports_in("void f(int n) { sort([&] {\n\n++n; }); }"),
            "[:3: the lambda writes to the host's variable 'n']");
  EXPECT_EQ(imports_in("struct S { void f() { sort([&] {\nthis->n++; }); } };"),
            "[:2: the lambda writes to the host's variable 'this->n']");
}

TEST(Scanner, OnlyWhatIsReachedIsEmbedded) {
  EXPECT_EQ(embedded("int g(int) { return 1; } int secret() { return 2; } char key[] = \"secret\"; "
                     "struct Unused {};"
                     "float g(float); int g(std::string s) { return 3; }"
                     "void f() { sort([](int secret) { return g(secret) + key[0]; }); }"),
            "int g(int) { return 1; }extern char key[];float g(float);"
            "void g(std::bolt_hosts_class);");
  EXPECT_EQ(embedded("struct Item {}; struct Store { std::vector<Item> items; }; Store load(); "
                     "struct Other {};"
                     "template <class V> void order(V& v) { bolt::cl::sort(v); } void f() { "
                     "order(load().items); }"),
            "struct Item {};");
  EXPECT_EQ(
      embedded("struct S { std::string s; static int g(); void f(); }; int S::g() { return 1; }"
               "void S::f() { secret(); sort([] { g(); }); }")
          .find("secret"),
      std::string::npos);
  EXPECT_EQ(embedded("struct Item {}; int f() { return 1; }"), "");
}

TEST(Scanner, ARawStringMayLookLikeAMarker) {
  EXPECT_EQ(imports_in("auto s = R\"(\n# 9 \"other\" 3\n{\\\n)\"; void f(int caf\\U000000e9) { "
                       "sort([=] { caf\\U000000e9; }); }"),
            "[=café]");
}

TEST(Scanner, ExtremeTextIsReadOrRefused) {
  for (const std::string& text :
       {repeated("namespace a {", 5000) + repeated("}", 5000),
        "void f() { sort(" + repeated("(", 50'000) + repeated(")", 50'001) + "; }",
        "void f() { sort(" + repeated("[] { sort(", 5000) + repeated("); }", 5001),
        std::string("void f() { sort(]; }"), repeated("a ", 400'001)}) {
    EXPECT_THROW(imports_in(text), frontend::Error);
  }
  EXPECT_EQ(
      imports_in("void f(int a) {" + repeated("if (a) {} else ", 5000) + "sort([=] { a; }); }"),
      "[=a]");
}

TEST(Scanner, MutatedFilesAreReadOrRefused) {
  const std::string text = frontend::text_of_file(BOLT_SAMPLE).value_or("");
  frontend::Arena arena;
  const frontend::Tokens tokens = frontend::lex({"", text}, 1, arena);
  ASSERT_GT(tokens.size(), 1000U);
  std::mt19937 random(1);  // NOLINT(bugprone-random-generator-seed): repeatable
  const auto is_bracket = [](const frontend::Token& token) {
    return frontend::is_among(token.text, "( ) [ ] { }");
  };
  for (int round = 0; round < 200; ++round) {
    std::string mutated;
    for (const frontend::Token& token : tokens) {
      const frontend::Token& other = tokens[random() % tokens.size()];
      const bool changes = random() % 20 == 0 && !is_bracket(token) && !is_bracket(other);
      if (!changes || random() % 2 == 0)
        mutated.append((changes ? other : token).text).append(token.is("#") ? "x " : " ");
    }
    EXPECT_NO_THROW(scan_or_refuse("void f();" + mutated));
  }
}

TEST(Command, ItSplitsIntoPreprocessingAndCompiling) {
  const cxx::Command command(
      {"ccache", "g++", "-I", "a.cpp", "-MD", "-O2", "-c", BOLT_SAMPLE, "-o", "out/x.o"});
  ASSERT_EQ(command.sources(), std::vector<std::size_t>{6});
  EXPECT_EQ(command.preprocessing(6, "x.ii"),
            (cxx::Words{"ccache", "g++", "-I", "a.cpp", "-MD", "-O2", "-MQ", "out/x.o", "-MF",
                        "out/x.d", "-E", "-x", "c++", BOLT_SAMPLE, "-o", "x.ii"}));
  EXPECT_EQ(command.compiling({{6, "x.ii"}}),
            (cxx::Words{"ccache", "g++", "-O2", "-c", "x.ii", "-o", "out/x.o"}));
  EXPECT_TRUE(cxx::Command({"g++", "-E", BOLT_SAMPLE}).sources().empty());
  EXPECT_TRUE(cxx::Command({"g++", "-x", "c++-header", BOLT_SAMPLE}).sources().empty());
}

TEST(Command, OtherSpellingsMeanTheSame) {
  const cxx::Command command({"g++", "-P", "-Wp,-C,-DA", "-Xpreprocessor", "-dD", "--std", "c++20",
                              "--define-macro=B", "--compile", BOLT_SAMPLE, "--output=x.o"});
  ASSERT_EQ(command.sources().size(), 1U);
  const std::size_t source = command.sources()[0];
  EXPECT_EQ(command.preprocessing(source, "x.ii"),
            (cxx::Words{"g++", "-Wp,-DA", "--std", "c++20", "-D", "B", "-E", "-x", "c++",
                        BOLT_SAMPLE, "-o", "x.ii"}));
  EXPECT_EQ(command.compiling({{source, "x.ii"}}),
            (cxx::Words{"g++", "--std", "c++20", "-c", "x.ii", "-o", "x.o"}));
}

}  // namespace
}  // namespace scanner_test
