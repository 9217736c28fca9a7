#include "frontend/preprocess/preprocessor.h"

#include <filesystem>
#include <fstream>
#include <random>

#include "frontend/lex/literals.h"
#include "translating.h"

namespace bolt::cl::detail::frontend {
namespace {

/// The finished tokens, separated by spaces.
std::string preprocessed(std::string_view text) {
  Arena arena;
  Preprocessor preprocessor(arena, {}, true);
  preprocessor.add({"a.h", text}, 1);
  std::string joined;
  for (const Token& token : preprocessor.tokens())
    (joined += joined.empty() ? "" : " ") += token.text;
  return joined;
}

TEST(Lexer, KeepsNumbersWhole) {
  EXPECT_EQ(preprocessed("0x1p-3+0b101+1'000+1.0h+.5e+3f"),
            "0x1p-3 + 0b101 + 1'000 + 1.0h + .5e+3f");
}

TEST(Lexer, TakesTheLongestOperator) {
  EXPECT_EQ(preprocessed("a+++b<<=c->d...e::f"), "a ++ + b <<= c -> d ... e :: f");
  EXPECT_EQ(preprocessed("a and not b"), "a && ! b");
}

TEST(Lexer, SkipsCommentsMarksAndLineEnds) {
  EXPECT_EQ(preprocessed("\xEF\xBB\xBF"
                         "a/* x\r\n */b // c\\\r\n d\r\n__LINE__ e\\\nf"),
            "a b 4 ef");
  EXPECT_EQ(preprocessed("// a\r#define B b\\ \t\r c\rB __LINE__"), "b c 4");
}

TEST(Lexer, FindsIdentifiersOutsideCommentsAndLiterals) {
  const std::vector<std::string> expected{"a", "d", "g"};
  EXPECT_EQ(identifiers_in("a /* b */ \"c\\\"\" d 'e' 1e5f R\"x(f)\")x\" @ g '"), expected);
}

TEST(Lexer, ReadsEscapes) {
  const Token token{.kind = Token::Kind::string, .text = R"("a\n\x41\1011\0\\")", .location = {}};
  EXPECT_EQ(read_string(token), std::string("a\nAA1\0\\", 7));
  EXPECT_EQ(string_literal(read_string(token)), R"("a\nAA1\000\\")");
}

TEST(Macros, AreRescannedButNeverReenter) {
  EXPECT_EQ(preprocessed("#define A B A\n#define B A\nA"), "A A");
  EXPECT_EQ(preprocessed("#define f(x) x*g\n#define g(x) f(x)\nf(2)(9)"), "2 * 9 * g");
  EXPECT_EQ(preprocessed("#define f(x) (x)\nf + f(f(1))"), "f + ( ( 1 ) )");
}

TEST(Macros, StringifyAndPaste) {
  EXPECT_EQ(preprocessed("#define S(x) #x\n#define X(x) S(x)\n#define N 4\nS(N + \"a\") X(N)"),
            R"("N + \"a\"" "4")");
  EXPECT_EQ(preprocessed("#define C(a, b, c) x a##b##c\nC(1, 2, 3) C(, y, ) C(, , ) C(<, , =)"),
            "x 123 x y x x <=");
}

TEST(Macros, TakeVariableArguments) {
  EXPECT_EQ(preprocessed("#define F(a, ...) f(a __VA_OPT__(,) __VA_ARGS__)\nF(1) F(1, (2, 3), 4)"),
            "f ( 1 ) f ( 1 , ( 2 , 3 ) , 4 )");
  EXPECT_EQ(preprocessed("#define F(a, ...) a, ##__VA_ARGS__\nF(1) F(1, 2)"), "1 1 , 2");
}

TEST(Conditionals, ChooseOneBranch) {
  EXPECT_EQ(
      preprocessed("#define A 2\n#if A == 1\na\n#elif defined(A) && !defined B\nb\n#elif 1 / 0\nc\n"
                   "#else\nd\n#endif"),
      "b");
  EXPECT_EQ(preprocessed("#if 0\n#if 1\na\n#else\ndon't\n#endif\n#error no\n#else\nc\n#endif"),
            "c");
  EXPECT_EQ(preprocessed("#if -1 < 0u || (1 ? 0 : 1 / 0) || UNKNOWN\na\n#endif\nb"), "b");
}

TEST(Directives, ReportWhatIsWrong) {
  EXPECT_TRUE(contains(error_of("\n#error too wide"), "user.h:11: #error too wide"));
  EXPECT_TRUE(contains(error_of("#if 1\nint a;"), "no #endif"));
  EXPECT_TRUE(contains(error_of("#else"), "no matching #if"));
  EXPECT_TRUE(contains(error_of("#if 1 +\n#endif"), "malformed"));
  EXPECT_TRUE(contains(error_of("#define F(a) a\nF(1, 2)"), "wrong number of arguments"));
  EXPECT_TRUE(contains(error_of("#include \"absent.h\""), "'absent.h'"));
  EXPECT_TRUE(contains(error_of("int a; /* b"), "unclosed comment"));
  EXPECT_TRUE(contains(error_of("#line 70 \"other.h\"\n\nstatic_assert(false);"), "other.h:71:"));
}

TEST(Directives, IncludeFromTheGivenDirectories) {
  namespace fs = std::filesystem;
  const fs::path directory =
      fs::temp_directory_path() / ("bolt-include-" + std::to_string(std::random_device()()));
  fs::create_directory(directory);
  std::ofstream(directory / "once.h")
      << "#pragma once\n#ifdef SEEN\n#error twice\n#endif\n#define SEEN 3\n";
  std::ofstream(directory / "self.h") << "#include \"self.h\"\n";
  Unit unit = unit_of(
      "#include <vector>\n#include \"once.h\"\n#include \"./once.h\"\nstatic_assert(SEEN == 3);");
  unit.include_directories = {directory.string()};
  EXPECT_EQ(error_of(unit), "");
  unit.sources[0].text = "#include \"self.h\"";
  EXPECT_TRUE(contains(error_of(unit), "depth limit"));
  fs::remove_all(directory);
}

TEST(Macros, OfTheLibraryAndTheProgramStayApart) {
  Unit unit = unit_of(
      "#ifdef WIDTH\n#error leaked\n#endif\nstatic_assert(width == 4 && TWICE(size) == 18);");
  unit.library = {{"library.cl", 1, "constexpr int size = WIDTH, width = size;"}};
  unit.library_macros = {{"WIDTH", "4"}};
  unit.macros = {{"size", "9"}, {"TWICE(x)", "(2 * x)"}};
  EXPECT_EQ(error_of(unit), "");
}

}  // namespace
}  // namespace bolt::cl::detail::frontend
