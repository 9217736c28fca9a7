#include <array>

#include "translating.h"

namespace bolt::cl::detail::frontend {
namespace {

struct Refusal {
  std::string_view declarations;
  std::string_view body;
  std::string_view cause;
};

constexpr auto refusals = std::to_array<Refusal>({
    {"struct S { virtual int f(); };", "S s;", "a virtual function"},
    {"struct B { virtual int f(); }; struct S : B {};", "S s;", "a virtual function"},
    {"struct B {}; struct S : virtual B {};", "S s;", "a virtual base class"},
    {"struct S : S {};", "S s;", "derives from itself"},
    {"struct A { int a; }; struct B : A {}; struct S : A, B {};", "S().a;", "ambiguous base"},
    {"struct A { int a; }; struct B { int a; }; struct S : A, B {};", "S().a;", "'a' is ambiguous"},
    {"struct B { int a; char b; B() = default; }; struct S : B { char c; };", "S s;",
     "compilers disagree"},
    {"struct B { int a; }; struct __attribute__((packed)) S : B {};", "S s;",
     "a packed or spread class"},
    {"struct A { int a; }; struct B { int b; }; struct S : A, B {}; S* f();", "B* b = f();",
     "a base at an offset"},
    {"struct B {};", "B b; dynamic_cast<B&>(b);", "'dynamic_cast'"},
    {"template <int N, int K> struct S : S<N - 1, 0>, S<N - 1, 1> {}; template <int K> struct S<0, "
     "K> {};",
     "S<40, 0> s;", "bases exceed the size limit"},
    {"struct S { S operator<=>(int) const; };", "S() < 0;", "exceeds the depth limit"},
    {"", "int2 v; v <=> v;", "'<=>' does not apply to 'int2'"},
    {"", "delete out;", "allocation ('delete')"},
    {"struct S { int a : 3; };", "S s;", "a bit-field"},
    {"struct S { int a; ~S() { a = 0; } };", "S s;", "a non-trivial destructor"},
    {"", "throw 1;", "exception handling"},
    {"", "try {} catch (...) {}", "exception handling"},
    {"", "int* p = new int;", "allocation ('new')"},
    {"", "long double x;", "'long double'"},
    {"", "out[0] = 1.0L;", "'long double'"},
    {"", "wchar_t c;", "'wchar_t'"},
    {"int g(int); int f(int n) { return g(n); } int g(int n) { return f(n); }", "f(*out);",
     "recursion"},
    {"int counter;", "++counter;", "mutable global or static variable 'counter'"},
    {"", "static int calls = 0;", "mutable global or static variable 'calls'"},
    {"int f();", "auto g = f;", "using the function 'f' as a value"},
    {"", "int (*f)(int);", "a pointer or reference to a function"},
    {"_Pragma(\"pack(1)\")", "", "#pragma pack"},
    {"typedef int wide __attribute__((aligned(16)));", "wide w;",
     "a layout attribute on a type alias"},
    {"struct E { int a = 1; char b; }; struct S { [[no_unique_address]] E e; };", "S s;",
     "'no_unique_address'"},
    {"template <class T> struct S { S(int); };", "S s{1};", "no match for 'S'"},
    {"template <std::integral T> void f(T) {}", "f(1.5f);", "no match for 'f'"},
    {"template <std::integral T> struct S {};", "S<float> s;", "constraints of 'S' do not hold"},
    {"template <class T> struct S { S(std::initializer_list<T>); S(T, T); };", "S s{1, 2};",
     "a class that takes a 'std::initializer_list'"},
    {"", "int* p = out; p = shared;", "both global and local memory"},
    {"", "(out[0] ? out[1] : shared[1]) = 1;", "either of two address spaces"},
    {"", "const int* p = &std::max(out[1], shared[1]);", "the address of an object that may lie"},
    {"", "const int& r = std::max(out[1], shared[1]); out[0] = &r == out;", "the address of"},
    {"", "std::map<int, int> p{1, 2};", "'std::map' is not declared"},
    {"", "out[0] = std::is_final_v<int*>;", "'std::is_final_v' is not declared"},
    {"", "int4 v; v.lo.s[0] = 1;", "modifiable lvalue"},
    {"union U { int a; bool operator==(const U&) const = default; };", "U{} == U{};", "no union"},
    {"", "int* p = (int*)ulong(out);", "leaves an address space unknown"},
    {"void f() { local int x; }", "f();", "local memory outside a kernel"},
    {"int f(long); int f(char);", "f(1);", "ambiguous call of 'f' with (int)"},
    {"struct S { int f(); };", "const S s{}; s.f();", "no match for 'f'"},
    {"struct S { S() {} S(const S&) = delete; };", "S a; S b = a;", "is deleted"},
    {"struct S { int a; }; struct S { float a; };", "", "'S' is defined differently"},
    {"int f() { return 1; } int f() { return 2; }", "f();", "'f' is defined differently"},
    {"", "const int x = *out; x = 1;", "modifiable lvalue"},
    {"", "int x = *out; [] { return x; }();", "'x' is not captured"},
    {"", "goto nowhere;", "the label 'nowhere'"},
    {"", "float2 v; v.z = 1;", "no component 'z'"},
    {"", "out[0] = 99999999999999999999;", "out of range"},
});

TEST(Refusals, NameTheConstructFileAndLine) {
  for (const auto& [declarations, body, cause] : refusals) {
    const std::string message =
        error_of("\n\n" + std::string(declarations) + ' ' + in_kernel(body));
    EXPECT_TRUE(message.starts_with("user.h:12: ")) << cause << ": " << message;
    EXPECT_TRUE(contains(message.substr(0, message.find('\n')), cause));
  }
}

TEST(Refusals, QuoteTheSurroundingsOfTheToken) {
  const std::string padding(500, ' ');
  const std::string message = error_of(in_kernel(padding + "out[0] = missing;" + padding));
  const std::size_t excerpt = message.find('\n') + 1;
  const std::size_t caret_line = message.find('\n', excerpt) + 1;
  EXPECT_EQ(message.find("missing;") - excerpt, message.find('^') - caret_line);
  EXPECT_LT(message.size(), 400U);
}

TEST(Refusals, AreNotSubstitutionFailures) {
  EXPECT_TRUE(contains(error_of("template <class T> auto f(T x, int) -> decltype(x + 1.0L); "
                                "template <class T> void f(T, long) {}" +
                                in_kernel("f(1, 1);")),
                       "'long double'"));
}

TEST(Refusals, CoverOverloadsThatMightHaveBeenChosen) {
  EXPECT_TRUE(contains(error_of("void f(float) {} void f(std::time_t) {}" + in_kernel("f(1);")),
                       "'std::time_t' is not declared"));
  EXPECT_TRUE(contains(error_of("template <class T> void f(T) {} template <> void f(REAL) {}" +
                                in_kernel("f(1.f);")),
                       "'REAL' is not declared"));
}

TEST(Refusals, SpareWhatNoKernelReaches) {
  EXPECT_EQ(error_of(R"(
      #include <iostream>
      using namespace boost;
      int calls = 0;
      struct Shape { virtual ~Shape(); std::vector<long double> points; };
      struct S {
        int a;
        S(int n) : a(n) {}
        S(const std::string& text);
        void each(std::function<void(int)> visit);
        std::string name() const { throw new int; }
        friend std::ostream& operator<<(std::ostream& out, const S& s) { return out << s.a; }
        int operator<<(int n) const { return a << n; }
      };)" + in_kernel("out[0] = S(1) << 2;")),
            "");
}

std::string unknown_name_of(const Unit& unit) {
  try {
    translate(unit);
  } catch (const Error& error) {
    const auto& unknown = error.unknown_name();
    if (!unknown) return error.what();
    return unknown->name + (unknown->source ? " in " + std::to_string(*unknown->source) : "");
  }
  return "no error";
}

TEST(UnknownNames, AreReportedWithTheirSource) {
  for (const std::string_view body :
       {"Gap x;", "Gap* x = 0;", "out[0] = Gap;", "Gap(1);", "Gap<int> x;", "Gap::Inner x;",
        "out[0] = (Gap)1;", "out[0] = Gap{1};", "out[0] = sizeof(Gap);", "const Gap& x = 1;",
        "int x[Gap];", "Gap for (;;) {}", "Gap(1, 3) { }", "std::min<Gap>(1, 2);",
        "out[0] = 1 Gap;"}) {
    Unit unit = unit_of("int unused();");
    unit.sources.push_back({"second.h", 1, in_kernel(body)});
    EXPECT_EQ(unknown_name_of(unit), "Gap in 1") << body;
  }
  EXPECT_EQ(unknown_name_of(unit_of("Gap int f() { return 1; }")), "Gap in 0");
  EXPECT_EQ(unknown_name_of(unit_of("struct S { Gap(int, x) int y; };")), "Gap in 0");
  EXPECT_EQ(unknown_name_of(unit_of("namespace known {}" + in_kernel("known::Gap x;"))),
            "known in 0");
}

TEST(UnknownNames, InAnEntryHaveNoSource) {
  Unit unit = unit_of("template <class... T> kernel void k() {}");
  for (const char* function : {"k<Gap>", "k<int, Gap<int>, int>", "k<Gap::Inner<int>>"}) {
    unit.entries = {{"k", function}};
    EXPECT_EQ(unknown_name_of(unit), "Gap") << function;
  }
}

}  // namespace
}  // namespace bolt::cl::detail::frontend
