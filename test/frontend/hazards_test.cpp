// Code whose result could show a choice that the host's compiler makes differently.
#include <array>

#include "translating.h"

namespace bolt::cl::detail::frontend {
namespace {

constexpr std::string_view hazard_declarations = R"(
  struct Random { int s; int next() { return s = s * 5 + 1; } };
  struct Sum { int n; Sum operator-(Sum b) const { return {n - b.n}; } };
  struct Holder { Random* r; int draw() const { return r->next(); } };
  struct Two { int a, b; Two(int x, int y) : a(x), b(y) {} };
  int minus(int a, int b) { return a - b; }
  int bump(int& n) { return ++n; }
  int differ(Random& a, Random& b) { return a.next() - b.next(); }
  constexpr int table[2] = {1, 2};
  const int& at_or(int i, const int& other) { return i < 2 ? table[i] : other; }
  int after(const int& seen, int& changed) { changed = 9; return seen; }
  int neighbour(const int& n) { return (&n)[1]; }
  int sum(local int* tile, int n) { tile[n] = n; barrier(CLK_LOCAL_MEM_FENCE); return tile[0] + tile[1]; }
  int ticket(local int* next) { barrier(CLK_LOCAL_MEM_FENCE); return atomic_inc(next); }
  struct Cache { mutable int hits; int get() const { return ++hits; } };
  struct Self { int n; int* p; Self() : n(1), p(&n) {} };
  Self made() { return Self(); }
  Self named() { Self s; return s; }
  struct Moves { int n; Moves() : n(0) {} Moves(Moves&& other) : n(other.n + 1) {} };
  Moves inner(bool b) { if (b) { Moves m; return m; } return Moves(); }
)";

std::string hazard_in(std::string_view body) {
  return error_of(std::string(hazard_declarations) +
                  in_kernel("Random r{*out}, s{1}; int n = *out, m = 2; " + std::string(body)));
}

TEST(Hazards, OperandsThatDependOnTheirOrderAreRefused) {
  for (const char* body :
       {"minus(r.next(), r.next());", "Two(r.next(), r.next());", "r.next() - r.next();",
        "n + bump(n);", "r.next() + r.s + r.next();", "r.next() * r.next() + r.next();",
        "minus(n++, n);", "Sum{r.next()} - Sum{r.next()};", "differ(r, r);",
        "Holder a{&r}, b = a; minus(a.draw(), b.draw());", "max(r.s, r.next());",
        "auto f = [&] { return ++n; }; minus(f(), n);", "minus(atomic_inc(out), atomic_inc(out));",
        "minus(bump(out[n]), out[m]);", "sum(shared, n) + shared[0];",
        "ticket(shared) - ticket(shared);", "minus(bump(n), *(out + bump(n)));",
        "int* p = &m; for (int i = 0; i < n; ++i) { minus(bump(*p), n); p = &n; }"})
    EXPECT_TRUE(contains(hazard_in(body), "in different orders")) << body;
}

TEST(Hazards, IndependentOperandsAreAccepted) {
  for (const char* body :
       {"minus(r.next(), s.next());", "Two{r.next(), r.next()};", "differ(r, s);",
        "Two t{1, 2}; minus(bump(t.a), t.b);", "Holder a{&r}, b{&s}; minus(a.draw(), b.draw());",
        "minus(bump(out[0]), out[1]);", "minus(atomic_inc(out), shared[n]);", "out[n++] = n;",
        "bump(n) && bump(n);", "r.next() % 6 + n + r.next() % 6 + r.next() % 6;",
        "sum(shared, n) - sum(shared, m);", "local int tile[8]; sum(tile, n) + sum(tile, m);",
        "minus(n++, m++);"})
    EXPECT_EQ(hazard_in(body), "") << body;
}

TEST(Hazards, AReferenceIntoTwoSpacesIsRefusedWhereItsCopyWouldShow) {
  for (const char* body :
       {"const int& x = at_or(n, m); m = 5; *out = x;", "after(at_or(n, m), m);",
        "const int& x = n ? out[1] : m; for (; n; --n) { shared[n] = x; out[n] = 0; }",
        "neighbour(std::min(out[1], m));", "Cache c{}; (n ? c : *(global Cache*)out).get();",
        "*out = std::minmax(out[1], m).first;"})
    EXPECT_TRUE(contains(hazard_in(body), "either of two address spaces")) << body;
}

TEST(Hazards, AReferenceIntoTwoSpacesIsAcceptedElsewhere) {
  for (const char* body :
       {"m = std::min(out[1], m);", "const int& x = at_or(n, m); *out = x; m = 5;",
        "for (; n; --n) { const int& x = std::max(out[n], m); m = x + 1; }",
        "after(at_or(n, m), n);", "m = std::clamp(out[0], table[0], std::max(m, shared[0]));"})
    EXPECT_EQ(hazard_in(body), "") << body;
}

TEST(Hazards, AnObjectThatPointsIntoItselfStaysInPlace) {
  EXPECT_EQ(hazard_in("Self self; *out = *self.p;"), "");
  EXPECT_TRUE(contains(hazard_in("made();"), "points into itself"));
  EXPECT_TRUE(contains(hazard_in("named();"), "points into itself"));
}

TEST(Hazards, AMoveThatOnlySomeCompilersElideIsRefused) {
  EXPECT_TRUE(contains(hazard_in("inner(n);"), "compilers disagree on whether returning 'm'"));
}

std::string error_of_item(std::string_view members) {
  return error_of("struct Item { int a; float b[3]; " + std::string(members) +
                  "}; namespace [[bolt::bytewise]] n { struct Box { Item item; };"
                  "kernel void copy(global Box* boxes) { boxes[0] = boxes[1]; } }");
}

TEST(Hazards, ItemsMayCopyEachMemberByHand) {
  for (const char* members :
       {"void operator=(const Item& o) { a = o.a; for (int i = 0; i < 3; ++i) b[i] = o.b[i]; }",
        "Item operator=(Item o) { std::swap(a, o.a); std::swap(b, o.b); return *this; }",
        // NOLINTNEXTLINE(bugprone-suspicious-missing-comma)
        "Item& operator=(const Item& o) { if (this == &o) return *this; a = o.get();"
        "  std::copy(o.b, o.b + 3, b); return *this; } int get() const { return a; }",
        "Item(Item&& o) : a(std::exchange(o.a, 0)), b{o.b[0], o.b[1], o.b[2]} {}",
        "void operator=(const Item& o) { std::memcpy(this, &o, sizeof o); }",
        "void operator=(const Item& o) { memcpy(&a, &o.a, sizeof a); memcpy(b, o.b, sizeof b); }",
        "Item& operator=(int n) { a = n; return *this; }", "const int fixed;"})
    EXPECT_EQ(error_of_item(members), "") << members;
}

TEST(Hazards, ItemsThatCopyInAnotherWayAreRefused) {
  for (const char* members : {"void operator=(const Item& o) { a = o.a; }",
                              "void operator=(const Item& o) { a = o.a; memcpy(b, o.b, 8); }",
                              // NOLINTNEXTLINE(bugprone-suspicious-missing-comma)
                              "void operator=(const Item& o) { a = o.a < 1000000 ? o.a : 0; "
                              "std::copy(o.b, o.b + 3, b); }",
                              "void operator=(Item&& o) { a += o.a; std::copy(o.b, o.b + 3, b); }",
                              "Item(const Item& o) : a(o.a), b{o.b[0], o.b[2], o.b[1]} {}"})
    EXPECT_TRUE(contains(error_of_item(members), "copies items as bytes")) << members;
}

}  // namespace
}  // namespace bolt::cl::detail::frontend
