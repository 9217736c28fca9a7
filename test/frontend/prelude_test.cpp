#include "frontend/prelude/prelude.h"

#include "frontend/parse/parse.h"
#include "frontend/preprocess/preprocessor.h"
#include "translating.h"

namespace bolt::cl::detail::frontend {
namespace {

std::vector<Origin> headers_for(std::string_view program) {
  Arena arena;
  Preprocessor preprocessor(arena, {}, true);
  preprocessor.add({"user.h", program}, 1);
  preprocessor.end_section();
  return prelude_for(preprocessor.tokens());
}

std::string files_for(std::string_view program) {
  std::string files;
  for (const Origin& header : headers_for(program)) files += header.file + ' ';
  return files;
}

TEST(Prelude, BringsOnlyWhatIsNamed) {
  EXPECT_EQ(files_for("std::size_t tuple = min(pair, 1);"), "");
  EXPECT_EQ(files_for("std::min(a, b)"), "prelude/minmax.cl ");
  EXPECT_EQ(files_for("using namespace std; complex z;"), "prelude/cmath.cl prelude/complex.cl ");
  EXPECT_EQ(files_for("a <=> b"), "prelude/compare.cl ");
}

TEST(Prelude, EachHeaderListsTheNamesThatItDeclares) {
  Arena arena;
  Preprocessor preprocessor(arena, {}, true);
  const std::string_view all =
      "using namespace std; byte min size popcount integral numeric_limits numbers tuple array "
      "optional complex fill initializer_list";
  for (Origin& header : headers_for(all)) preprocessor.add(std::move(header), 1);
  preprocessor.end_section();
  Unreadable unreadable;
  const ast::Decls namespaces =
      SectionParser(preprocessor.tokens(), arena).declarations(unreadable);
  EXPECT_EQ(namespaces.size(), 21U);
  for (const ast::Decl* name_space : namespaces) {
    for (const ast::Decl* decl : name_space->members) {
      const std::string_view name = decl->identifier;
      const bool is_hidden = name == "detail" || name.starts_with("__") ||
                             name.starts_with("operator") || name.starts_with(ast::guide_prefix);
      EXPECT_TRUE(is_hidden || prelude_provides(name)) << name;
    }
  }
}

TEST(Prelude, AProgramsTypesCanJoinTheTupleProtocol) {
  EXPECT_EQ(error_of(R"(
      struct Halves { unsigned bits; template <int I> constexpr short get() const { return bits >> 16 * I; } };
      template <> struct std::tuple_size<Halves> : std::integral_constant<size_t, 2> {};
      namespace std { template <size_t I> struct tuple_element<I, Halves> { using type = short; }; }
      constexpr int difference() { auto [low, high] = Halves{0x70002}; return high - low; }
      static_assert(difference() == 5);)"),
            "");
}

TEST(Prelude, SparesAProgramsMacros) {
  EXPECT_EQ(
      error_of(
          "#define first 1\n#define T 2\nstatic_assert(std::get<1>(std::pair(first, T)) == 2);"),
      "");
}

}  // namespace
}  // namespace bolt::cl::detail::frontend
