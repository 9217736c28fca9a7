// file_generator SEED COUNT: writes random_test.cpp and its two headers. Each case declares the
// same few names in many scopes, spreads overloads and specialisations over the files, and uses
// them all in a lambda.
#include <boost/algorithm/string/replace.hpp>
#include <cstdint>
#include <fstream>
#include <iostream>
#include <random>
#include <set>
#include <sstream>
#include <string>
#include <vector>

namespace {

using Choices = std::vector<std::string>;

const Choices values{"a", "b", "c"};
const Choices aliases{"A", "B"};
const Choices numbers{"char", "short", "int", "long", "unsigned"};

class Case {
 public:
  explicit Case(std::uint64_t seed) : random_(seed), name_("seed_" + std::to_string(seed)) {}

  std::string first_header() {
    std::string text =
        "namespace lib { struct Item { long v; }; enum class Key : int {};\n"
        "template <class T> struct Trait { static constexpr long value = 1; };\n"
        "template <class T> long operator%(Item i, T) { return i.v; }\n"
        "template <class T> long g(T) { return 2; } inline long f(double) { return 3; } }\n"
        "template <class T> long f(T) { return 4; }\n"
        "template <class T> struct Like { lib::Item get() const { return {}; } };\n";
    for (const std::string& name : values)
      text += "constexpr int " + name + " = " + number() + ";\n";
    for (const std::string& name : aliases) text += "using " + name + " = " + pick(numbers) + ";\n";
    text += overloads() +
            "template <class T> long early(T x) { return f(x) + g(lib::Item{x}) * 3 + "
            "g(Like<T>().get()) + a; }\n";
    return in_namespace(text);
  }

  std::string second_header() {
    std::string text = overloads();
    if (one_in(2)) text += "namespace lib { inline long g(Item) { return " + number() + "; } }\n";
    if (one_in(2))
      text += "namespace lib { inline bool operator<(Key l, Key r) { return int(l) > int(r); } }\n";
    text += "namespace inner {\n" +
            declarations({"constexpr int @ = #;", "enum { @ = # };", "const short @ = #;"}, "") +
            "}\n";
    return in_namespace(text);
  }

  std::string source() {
    std::string text = overloads() + "namespace inner {\n";
    const Choices members{"static constexpr int @ = #;", "enum { @ = # };", "long @ = #;"};
    const std::string value = one_in(2) ? pick(values) : "N";
    const std::string type = one_in(2) ? pick(aliases) : "T";
    text += "template <class> struct Base {\nlong own = " + number() + ";\n" +
            declarations(members, static_overload()) + "};\n";
    const std::string head = "template <class " + type + ", int " + value + "> ";
    reserved_ = {value, type};
    text += head + "struct Case : Base<" + (one_in(2) ? type : "int") + "> {\nvoid run();\n" +
            declarations(members, static_overload()) + "};\n}\n";
    const Choices locals{"constexpr long @ = #;",
                         "const int @ = #;",
                         "int @ = #;",
                         "static const int @ = #;",
                         "auto [@, @_] = std::pair(#, 0);",
                         "enum : short { @ = # };",
                         "constexpr auto @{#};"};
    text += head + "void inner::Case<" + type + ", " + value + ">::run() {\n" +
            declarations(locals, "using lib::f;\n");
    text += "{\n" + declarations(locals, "") + "}\n";
    text += pick({"{", "for (bool once = true; once; once = false) {",
                  "if (int other = 1; other < 0) {} else {"}) +
            '\n';
    text += declarations(locals, "using namespace lib;\n");
    const std::string body = "(" + pick({"int", "auto"}) + " x) {\n" +
                             (one_in(3) ? declarations({"int @ = #;"}, "") : "") + "return " +
                             sum() + ";\n}";
    text += "functors_test::expect_as_on_host(functors_test::samples, [" + pick({"=", "&"}) + ']' +
            body + ");\n}\n}\n";
    text += "TEST(RandomFiles, " + name_ + ") { inner::Case<" + pick(numbers) + ", " + number() +
            ">().run(); }\n";
    return in_namespace(text);
  }

 private:
  bool one_in(unsigned n) { return random_() % n == 0; }
  std::string pick(const Choices& choices) { return choices[random_() % choices.size()]; }
  std::string number() { return std::to_string(random_() % 1000); }
  std::string in_namespace(const std::string& text) const {
    return "namespace " + name_ + " {\n" + text + "}\n";
  }

  /// With `word` for each `@`, and a number for each `#`.
  std::string filled(const std::string& form, const std::string& word) {
    // NOLINTNEXTLINE(readability-suspicious-call-argument): Boost's "format" is the replacement
    return boost::replace_all_copy(boost::replace_all_copy(form, "@", word), "#", number());
  }

  /// Some of the names, each in one of these forms.
  std::string declarations(const Choices& forms, const std::string& perhaps) {
    std::string text = one_in(3) ? perhaps : "";
    for (const std::string& name : values) {
      if (!one_in(4) || reserved_.contains(name)) continue;
      text += filled(pick(forms), name) + '\n';
    }
    for (const std::string& name : aliases) {
      if (!one_in(4) || reserved_.contains(name)) continue;
      const std::string type = pick(numbers);
      text += one_in(2) ? "using " + name + " = " + type + ";\n"
                        : "typedef " + type + ' ' + name + ";\n";
    }
    return text;
  }

  std::string static_overload() {
    return filled(
        "template <class X> static long f(X) { return #; }\n"
        "static long f(@) { return #; }\n",
        pick(numbers));
  }

  std::string overloads() {
    std::string text;
    for (int i = 0; i < 4; ++i) {
      const std::string type = pick(numbers);
      const std::string form =
          pick({"inline long f(@) { return #; }", "template <> inline long lib::g(@) { return #; }",
                "template <> struct lib::Trait<@> { static constexpr long value = #; };",
                "namespace lib { inline long operator%(Item, @) { return #; } }"});
      if (!declared_.insert(form + type).second) continue;
      text += filled(form, type) + '\n';
    }
    return text;
  }

  std::string sum() {
    std::string text = "1UL * x";
    for (int i = 0; i < 10; ++i) {
      const std::string type = pick(aliases);
      const std::string value = pick(values);
      const std::string operand = type + '(' + value + ')';
      text = '(' + text + ") * 31 + " +
             pick({value, "this->own", "sizeof(" + type + ')', "f(" + operand + ')',
                   "lib::g(" + operand + ')', "early(" + operand + ')',
                   "lib::Trait<" + type + ">::value", "lib::Item{x} % " + operand,
                   "(lib::Key(x) < lib::Key(5))"});
    }
    return text;
  }

  std::mt19937_64 random_;
  std::string name_;
  std::set<std::string> declared_;
  /// A template's parameters cannot be declared again.
  std::set<std::string> reserved_;
};

}  // namespace

int main(int argc, char** argv) {
  std::uint64_t first = 0;
  std::uint64_t count = 0;
  if (argc != 3 || !(std::istringstream(argv[1]) >> first) ||
      !(std::istringstream(argv[2]) >> count)) {
    std::cerr << "usage: file_generator SEED COUNT\n";
    return 2;
  }
  std::ofstream early("random_first.h");
  std::ofstream late("random_second.h");
  std::ofstream source("random_test.cpp");
  source << "#include \"random_first.h\"\n#include \"functors/support.h\"\n#include "
            "\"random_second.h\"\n";
  for (std::uint64_t seed = first; seed < first + count; ++seed) {
    Case each(seed);
    early << each.first_header();
    late << each.second_header();
    source << each.source();
  }
}
