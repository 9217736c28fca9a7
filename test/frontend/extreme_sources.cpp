#include "extreme_sources.h"

#include <bit>

namespace bolt::cl::detail::frontend {
namespace {

using std::string;

/// `count` copies of `text`, in which `@` is the copy's number and `$` the next.
string numbered(std::string_view text, int count) {
  string result;
  result.reserve(text.size() * static_cast<std::size_t>(count));
  for (int i = 0; i < count; ++i) {
    for (const char c : text) {
      if (c == '@' || c == '$') {
        result += std::to_string(c == '@' ? i : i + 1);
      } else {
        result += c;
      }
    }
  }
  return result;
}

string kernel_of(const string& body) { return "kernel void k(global int* out) {" + body + "}"; }

/// How often something must double to reach the square of `size`.
int doublings(int size) {
  return 2 * static_cast<int>(std::bit_width(static_cast<unsigned>(size)));
}

/// `first`, then `step` for each doubling, then `last` with `@` as their number.
auto doubling(const string& first, const string& step, const string& last) {
  return [=](int size) {
    string end = last;
    end.replace(end.find('@'), 1, std::to_string(doublings(size)));
    return first + numbered(step, doublings(size)) + end;
  };
}

auto list_of(const string& before, const string& item, const string& after = "") {
  return [=](int size) { return before + numbered(item, size) + after; };
}

auto statements(const string& item, const string& before = "") {
  return [=](int size) { return kernel_of(before + numbered(item, size)); };
}

auto declarations_and_uses(const string& declaration, const string& use) {
  return [=](int size) { return numbered(declaration, size) + kernel_of(numbered(use, size)); };
}

/// Names that are equal under the usual hash `33 * h + c`.
string colliding_names(int size) {
  string text;
  for (int i = 0; i < size; ++i) {
    text += "#define ";
    for (int bit = 0; bit < 20; ++bit) text += (i >> bit & 1) != 0 ? "Ab" : "BA";
    text += '\n';
  }
  return text;
}

}  // namespace

std::vector<Extreme> extreme_sources() {
  return {
      {"blanks", list_of("", string(100, ' '))},
      {"semicolons", list_of("", ";;;;;;;;;;")},
      {"unclosed comments", list_of("#if 0\n", "/* ", "\n#endif")},
      {"unclosed quotes", list_of("#if 0\n", "\\'", "\n#endif")},
      {"unclosed raw strings", list_of("#if 0\n", "R\"( ", "\n#endif")},
      {"raw string prefixes", list_of("#if 0\n", "R\"\" ", "\n#endif")},
      {"line directives", list_of("", "#line @\n;\n")},
      {"macros", declarations_and_uses("#define M@ @\n", "*out += M@;")},
      {"colliding names", colliding_names},
      {"macro parameters",
       [](int size) {
         return "#define F(" + numbered("p@,", size) + "q) " + numbered("p@ ", size);
       }},
      {"doubling tokens", doubling("#define A0 ;\n", "#define A$ A@ A@\n", "A@")},
      {"doubling by pasting", doubling("#define P(x) x##x\n#define A0(x) P(x)\n",
                                       "#define A$(x) A@(P(x))\n", "int A@(a);")},
      {"doubling by quoting",
       doubling("#define Q(x) #x\n#define A0(x) Q(x)\n", "#define A$(x) A@(Q(x))\n", "A@(\"a\")")},
      {"statements", statements("out[@] = out[$] * 3 + 1;")},
      {"variables", statements("int v$ = v@ + *out; out[@] = v$;", "int v0 = 0;")},
      {"namesakes", statements("{ int v = *out; out[@] = v; }")},
      {"lambdas", statements("*out = [&] { return out[@]; }();")},
      {"labels", statements("l@: if (*out) goto l@;")},
      {"cases",
       [](int size) {
         return kernel_of("switch (*out) {" + numbered("case @: *out = $; break;", size) + "}");
       }},
      {"functions", declarations_and_uses("int f@(int x) { return x + @; }", "*out = f@(*out);")},
      {"overloads",
       declarations_and_uses("struct S@ {}; int f(S@) { return @; }", "*out += f(S@());")},
      {"instances",
       [](int size) {
         return "template <int N> int f(int x) { return x + N; }" +
                kernel_of(numbered("*out = f<@>(*out);", size));
       }},
      {"specialisations",
       [](int size) {
         return "template <int N, class T> struct S;" +
                numbered("template <class T> struct S<@, T> { T x; };", size) +
                kernel_of(numbered("*out += sizeof(S<@, int>);", size));
       }},
      {"members",
       [](int size) {
         return "struct S {" + numbered("int m@;", size) + "};" +
                kernel_of("S s{};" + numbered("s.m@ = *out;", size));
       }},
      {"enumerators",
       [](int size) {
         return "enum E {" + numbered("e@,", size) + "};" +
                kernel_of(numbered("*out += e@;", size));
       }},
      {"namespaces",
       declarations_and_uses("namespace n@ { constexpr int v@ = 1; } using namespace n@;",
                             "*out += v@;")},
      {"kernels", list_of("", "kernel void k@(global int* out) { *out = @; }")},
      {"parameters", list_of("kernel void k(", "int p@,", "int q) {}")},
      {"table",
       list_of("constexpr int table[] = {", "@,", "};" + kernel_of("*out = table[*out];"))},
      {"doubling types",
       doubling("template <class A, class B> struct P { A a; B b; }; using T0 = char;",
                "using T$ = P<T@, T@>;", kernel_of("T@ t{}; *out = sizeof t;"))},
      {"doubling names", doubling("template <class A, class B> struct P {}; using T0 = char;",
                                  "using T$ = P<T@, T@>;", kernel_of("T@ t; *out = t;"))},
      {"doubling packs",
       doubling(
           "template <class... T> struct L { using twice = L<T..., T...>; }; using T0 = L<int>;",
           "using T$ = T@::twice;", "static_assert(sizeof(T@));")},
      {"doubling instances",
       doubling("template <int D, long N> constexpr long f() { if constexpr (D == 0) return N; "
                "else return f<D - 1, 2 * N>() + f<D - 1, 2 * N + 1>(); }",
                "", "static_assert(f<@, 0>());")},
      {"doubling calls", doubling("constexpr int f(int n) { return n ? f(n - 1) | f(n - 1) : 1; }",
                                  "", "static_assert(f(@));")},
      {"constant arrays",
       [](int size) {
         return "constexpr int f() { for (long i = 0; i < " + std::to_string(size) +
                "; ++i) { char a[" + std::to_string(size) +
                "] = {}; } return 1; } static_assert(f());";
       }},
  };
}

}  // namespace bolt::cl::detail::frontend
