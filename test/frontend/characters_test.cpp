// Source files as editors and word processors save them.
#include "translating.h"

namespace bolt::cl::detail::frontend {
namespace {

TEST(Characters, WideEncodingsAreNamed) {
  using namespace std::string_literals;
  for (const std::string& text : {"\xFF\xFEi\0"s, "\xFE\xFF\0i"s, "i\0n\0t\0"s, "\0i\0n\0t"s})
    EXPECT_TRUE(contains(error_of(text), "user.h: the file is in UTF-16"));
}

TEST(Characters, ImpostorsInCodeAreNamed) {
  for (const char* text : {"int\u00A0x;", "#define\u00A0X 1", "\u00A0#if 1\n#endif", "int\xA0x;",
                           "#if 0\n#endif\u00A0", "const int x = 1\u00A0;"})
    EXPECT_TRUE(contains(error_of(text), "a no-break space")) << text;
  EXPECT_TRUE(contains(error_of("int x\u200B;"), "user.h:10: the code holds a zero-width space"));
  EXPECT_TRUE(contains(error_of("const int x = 2 \u2212 1;"), "minus sign (U+2212)"));
  EXPECT_TRUE(contains(error_of("#include \u201Cx.h\u201D"), "quotation mark"));
  EXPECT_TRUE(contains(error_of("int caf\xE9;"), "not UTF-8"));
  EXPECT_TRUE(contains(error_of("int x;\x1B"), "control character (U+001B)"));
}

TEST(Characters, ProseAndLettersAreFree) {
  EXPECT_EQ(error_of("\uFEFF// a\u00A0b \xE9\r\n#if 0\r\n\u201Cx\u201D\r\n#endif\r\n"
                     "constexpr int gr\u00F6\u00DFe = sizeof \"\u00A0\";"),
            "");
}

TEST(Constants, ThatAreNotFiniteNeedNoMacroOfTheDriver) {
  const std::string text = translate(unit_of("constexpr half h[] = {INFINITY, NAN, 70000, 0.1f};" +
                                             in_kernel("*out = h[*out];")))
                               .opencl_c;
  EXPECT_TRUE(contains(text,
                       "{(half)__builtin_inff(), (half)__builtin_nanf(\"\"), "
                       "(half)__builtin_inff(), (half)0.099975586f}"));
}

}  // namespace
}  // namespace bolt::cl::detail::frontend
