// Which comparators have a key. test/algorithms sorts by the keys.
#include <array>
#include <cmath>
#include <functional>
#include <random>

#include "translating.h"

namespace bolt::cl::detail::frontend {
namespace {

/// The key of `bool less(const Item& a, const Item& b) { body }`, such as "i32 f64-". A minus
/// stands for descending, "!" for a proof that excludes NaNs, "=" for a key that is the item, and
/// "+" for parts that fill it.
std::string key_of(const std::string& body, const std::string& item = "Row") {
  Unit unit = unit_of(R"(
    enum class Level : short { low, high };
    enum class Upside { up, down };
    bool operator<(Upside a, Upside b) { return int(a) > int(b); }
    struct Date { short year; unsigned char month, day; auto operator<=>(const Date&) const = default; };
    struct Late : Date { bool operator<(const Late& other) const { return year > other.year; } };
    union Overlaid { int i; unsigned u; long both; };
    struct Row {
      int x, y; unsigned u; long big; float f, g; double d; bool flag; Level level; Upside side;
      Date date; Late late; int list[3]; std::array<signed char, 2> code; mutable int seen;
      int sum() const { return x + y; }
    };
    using Item = )" + item +
                      R"(;
    struct Less {
      bool reverse; int axis; global int* table; int calls;
      bool operator()(const Item& a, const Item& b) { )" +
                      body + R"( }
    };
    kernel void probe(global Item* items, global int* out) {
      Less less{out[0] != 0, out[1], out};
      Item item = items[0];
      auto use = [&](int part, auto number, bool) { out[part] = number; };
      visit_key(less, item, use);
    })");
  unit.library.push_back({"key.cl", 1, R"(
    template <class Less, class Item, class Visit>
    [[bolt::sort_key]] void visit_key(Less& less, Item& item, Visit& visit) {})"});
  const SortKey key = translate(unit).sort_key;
  std::string text;
  for (const SortKey::Part& part : key.parts) {
    text += text.empty() ? "" : " ";
    const char integer = part.is_signed ? 'i' : 'u';
    text += part.is_floating ? 'f' : integer;
    text += std::to_string(8 * part.bytes) + (part.descends ? "-" : "");
  }
  if (key.excludes_nans) text += '!';
  if (key.whole_item) return text + '=';
  return text + (key.fills_item ? "+" : "");
}

TEST(SortKeys, OneNumber) {
  EXPECT_EQ(key_of("return a.x < b.x;"), "i32");
  EXPECT_EQ(key_of("return b.u < a.u;"), "u32-");
  EXPECT_EQ(key_of("return !(a.big <= b.big);"), "i64-");
  EXPECT_EQ(key_of("return a.level > b.level;"), "i16-");
  EXPECT_EQ(key_of("return a.side < b.side;"), "i32-");
  EXPECT_EQ(key_of("return a.late < b.late;"), "i16-");
  EXPECT_EQ(key_of("return a.flag && !b.flag;"), "u8-");
  EXPECT_EQ(key_of("return (a.x > b.x) - (a.x < b.x) < 0;"), "i32");
  EXPECT_EQ(key_of("return a < b;", "Level"), "i16=");
  EXPECT_EQ(key_of("return a % 10 < b % 10;", "int"), "i32");
}

TEST(SortKeys, ConversionsCountUnlessTheyKeepEveryValue) {
  EXPECT_EQ(key_of("return long(a.x) < b.x;"), "i32");
  EXPECT_EQ(key_of("return unsigned(a.x) < unsigned(b.x);"), "u32");
  EXPECT_EQ(key_of("return (unsigned long)a < (unsigned long)b;", "int"), "u64");
  EXPECT_EQ(key_of("return short(a) < short(b);", "int"), "i16");
  EXPECT_EQ(key_of("return float(a) < float(b);", "int"), "f32!");
  EXPECT_EQ(key_of("return a.x < short(b.x);"), "");
}

TEST(SortKeys, LexicographicForms) {
  for (const char* body : {
           "return std::tie(a.x, b.u) < std::tie(b.x, a.u);",
           "return std::make_pair(b.x, a.u) > std::make_pair(a.x, b.u);",
           "return a.x != b.x ? a.x < b.x : a.u > b.u;",
           "return a.x < b.x || (a.x == b.x && a.u > b.u);",
           "return (a.u > b.u && a.x <= b.x) || a.x < b.x;",
           "if (a.x < b.x) return true; if (b.x < a.x) return false; return b.u < a.u;",
           "if (auto c = a.x <=> b.x; c != 0) return c < 0; return (a.u <=> b.u) > 0;",
           "bool r = a.u > b.u; if (a.x != b.x) r = a.x < b.x; return r;",
       }) {
    EXPECT_EQ(key_of(body), "i32 u32-") << body;
  }
  EXPECT_EQ(key_of("return a.date < b.date;"), "i16 u8 u8");
  EXPECT_EQ(key_of("return a.code > b.code;"), "i8- i8-");
  EXPECT_EQ(key_of("if (a.flag != b.flag) return a.flag; return a.y < b.y;"), "u8- i32");
  EXPECT_EQ(key_of("for (auto p = a.list, q = b.list; p != a.list + 3; ++p, ++q)"
                   "  if (*p != *q) return *p < *q; return false;"),
            "i32 i32 i32");
  EXPECT_EQ(key_of("int i = 0; for (; i < 2; ++i) { if (a.list[i] < b.list[i]) return true;"
                   "  if (a.list[i] > b.list[i]) return false; } return a.u < b.u;"),
            "i32 i32 u32");
}

TEST(SortKeys, PartsFillAnItemOnlyIfTheyTellEveryByte) {
  EXPECT_EQ(key_of("return a < b;", "Date"), "i16 u8 u8+");
  EXPECT_EQ(key_of("return a < b;", "std::array<int, 2>"), "i32 i32+");
  EXPECT_EQ(key_of("return a < b;", "std::pair<int, short>"), "i32 i16");
  EXPECT_EQ(key_of("return a < b;", "std::pair<int, float>"), "i32 f32!");
  EXPECT_EQ(key_of("return std::tie(a.i, a.u) < std::tie(b.i, b.u);", "Overlaid"), "i32 u32");
}

TEST(SortKeys, ComputedKeys) {
  EXPECT_EQ(key_of("return a.sum() < b.sum();"), "i32");
  EXPECT_EQ(key_of("return std::max(a.x, a.y) < std::max(b.x, b.y);"), "i32");
  EXPECT_EQ(key_of("return a.f * a.f + a.g * a.g < b.f * b.f + b.g * b.g;"), "f32!");
  EXPECT_EQ(key_of("return std::bit_cast<unsigned>(a.f) < std::bit_cast<unsigned>(b.f);"), "u32");
  EXPECT_EQ(key_of("auto size = [](int v) { if (v < 0) return -v; return v; };"
                   "return a.x != b.x ? a.x < b.x : size(a.y) < size(b.y);"),
            "i32 i32");
  EXPECT_EQ(key_of("auto rank = [](int v) { switch (v) { case 1: return 5; case 2: v = 9; break;"
                   "  default: v = 0; } return v; }; return rank(a.x) < rank(b.x);"),
            "i32");
  EXPECT_EQ(key_of("static constexpr short rank[] = {2, 0, 1}; return rank[a.u] < rank[b.u];"),
            "i16");
}

TEST(SortKeys, TheFunctorsState) {
  EXPECT_EQ(key_of("return a.list[axis] < b.list[axis];"), "i32");
  EXPECT_EQ(key_of("return reverse ? a.x > b.x : a.u < b.u;"), "i32- u32");
  EXPECT_EQ(key_of("return table[a.x] != table[b.x] ? table[a.x] < table[b.x] : a.x < b.x;"),
            "i32 i32");
}

TEST(SortKeys, NansMustBeExcludedUnlessTheyGoLast) {
  EXPECT_EQ(key_of("return a.d > b.d;"), "f64-!");
  EXPECT_EQ(key_of("return a.d > b.d || (a.d == a.d && b.d != b.d);"), "f64-");
  EXPECT_EQ(key_of("return std::isnan(b.f) ? !std::isnan(a.f) : a.f < b.f;"), "f32");
  EXPECT_EQ(key_of("return a.f < b.f || (a.f != a.f && b.f == b.f);"), "f32!");
  EXPECT_EQ(key_of("return !std::isnan(a.f) && a.x < b.x;"), "");
}

TEST(SortKeys, NearMissesHaveNone) {
  for (const char* body : {
           "return a.x <= b.x;",
           "return a.x < b.y;",
           "return a.x < a.x;",
           "return a.x != b.x;",
           "return a.x - b.x < 0;",
           "return a.x + 1 < b.x;",
           "return a.x < b.x + axis;",
           "return a.f < b.f - 0.5f;",
           "return a.x < b.x || a.y < b.y;",
           "return a.x < b.x && a.y < b.y;",
           "return a.x != b.x ? a.y < b.y : a.x < b.x;",
           "return a.x < b.x || (a.x == b.x && a.y <= b.y);",
           "return a.x < b.x || (a.u == b.u && a.y < b.y);",
           "return std::tie(a.x, a.y) < std::tie(b.y, b.x);",
           "return a.x != 7 && a.x < b.x;",
           "return a.flag ? a.x < b.x : a.x > b.x;",
           "return a.flag || !b.flag;",
           "return &a < &b;",
           "return reverse ? a.x >= b.x : a.x < b.x;",
           "return a.x + get_local_id(0) < b.x + get_local_id(0);",
           // Effects.
           "++calls; return a.x < b.x;",
           "a.seen = 1; return a.x < b.x;",
           "table[0] = 1; return a.x < b.x;",
           "atomic_inc(table); return a.x < b.x;",
           "if (a.y == 3) printf(\"three\"); return a.x < b.x;",
           // The second key may be undefined for an item that ties with no other.
           "return a.x != b.x ? a.x < b.x : table[a.y] < table[b.y];",
           "return a.x != b.x ? a.x < b.x : 100 / a.y < 100 / b.y;",
           // A loop of unknown length.
           "for (int i = 0; i < axis; ++i) if (table[a.x+i] < table[b.x+i]) return 1; return 0;",
       }) {
    EXPECT_EQ(key_of(body), "") << body;
  }
}

/// The members `x`, `u` and `f` of a row.
using Members = std::array<double, 3>;

struct Comparator {
  std::string text;
  std::function<bool(const Members&, const Members&)> holds;
};

/// Lexicographic comparators in which, now and then, an operator or a member is mistyped.
class Mistyper {
 public:
  explicit Mistyper(unsigned seed) : random_(seed) {}

  Comparator from(std::size_t member) {
    const std::size_t decides = random_() % 2;
    Comparator before = compare(member, decides);
    if (member == 2) return before;
    const Comparator rest = from(member + 1);
    const Comparator yes{"true", [](auto&, auto&) { return true; }};
    const Comparator no{"false", [](auto&, auto&) { return false; }};
    if (random_() % 2 == 0) return choose(compare(member, 5), before, rest);
    const Comparator ties = random_() % 2 == 0 ? choose(compare(member, 4), rest, no)
                                               : choose(compare(member, 1 - decides), no, rest);
    return choose(before, yes, ties);
  }

 private:
  Comparator compare(std::size_t member, std::size_t op) {
    if (random_() % 10 == 0) op = random_() % 6;
    if (random_() % 20 == 0) member = random_() % 3;
    const std::string name(1, "xuf"[member]);
    return {
        "a." + name + std::array{" < ", " > ", " <= ", " >= ", " == ", " != "}.at(op) + "b." + name,
        [=](const Members& a, const Members& b) {
          const double x = a.at(member);
          const double y = b.at(member);
          return std::array{(x < y), (x > y), x <= y, x >= y, x == y, x != y}.at(op);
        }};
  }

  static Comparator choose(const Comparator& test, const Comparator& yes, const Comparator& no) {
    return {'(' + test.text + " ? " + yes.text + " : " + no.text + ')',
            [=](auto& a, auto& b) { return (test.holds(a, b) ? yes : no).holds(a, b); }};
  }

  std::mt19937 random_;
};

/// Whether `a` precedes `b` by a key as `key_of` writes it. The types tell the members apart.
bool precedes_by(const std::string& key, const Members& a, const Members& b) {
  for (auto at = key.find_first_of("iuf"); at != std::string::npos;
       at = key.find_first_of("iuf", at + 1)) {
    const std::size_t member = std::string_view("iuf").find(key[at]);
    const double x = a.at(member);
    const double y = b.at(member);
    if (std::isnan(x) != std::isnan(y)) return std::isnan(y);
    if (x < y || y < x) return (x < y) != (key[at + 3] == '-');
  }
  return false;
}

TEST(SortKeys, AKeyOrdersAsItsComparatorDoes) {
  constexpr unsigned seeds = 150;
  unsigned with_keys = 0;
  for (unsigned seed = 0; seed < seeds; ++seed) {
    const Comparator less = Mistyper(seed).from(0);
    const std::string key = key_of("return " + less.text + ';');
    if (key.empty()) continue;
    ++with_keys;
    std::vector<Members> rows;
    for (const double f : {-1.0, -0.0, 0.0, key.ends_with('!') ? 1.0 : std::nan("")}) {
      rows.insert(rows.end(), {{0, 0, f}, {0, 1, f}, {1, 0, f}, {1, 1, f}});
    }
    for (const Members& a : rows) {
      for (const Members& b : rows)
        ASSERT_EQ(less.holds(a, b), precedes_by(key, a, b)) << less.text;
    }
  }
  EXPECT_GT(with_keys, seeds / 4);
  EXPECT_LT(with_keys, seeds * 3 / 4);
}

}  // namespace
}  // namespace bolt::cl::detail::frontend
