// Item types and device code as programs write them.
#include <locale>

#include "support/compare.h"
#include "support/items.h"

// NOLINTBEGIN(modernize-avoid-c-arrays,misc-unconventional-assign-operator): Bolt programs' style
// NOLINTBEGIN(readability-make-member-function-const): likewise

BOLT_FUNCTOR(
    Padded, struct Padded {
      char tag;
      double weight;
      bool flag;
      cl_int2 cell;
      char code[3];
      short count;
    };);

// Associative in every field.
// clang-format off
BOLT_FUNCTOR(JoinPadded, struct JoinPadded {
  Padded operator()(const Padded& a, const Padded& b) const {
    Padded sum = a;
    sum.weight += b.weight;
    sum.flag = a.flag != b.flag;
    sum.cell.s[1] += b.cell.s[1];
    sum.code[2] = b.code[2];
    sum.count = (short)(a.count + b.count);
    return sum;
  }
};);
// clang-format on

// It has no default constructor and no `==`, is not trivially copyable, and is its own comparator.
BOLT_FUNCTOR(
    Legacy, class Legacy {
      int key_;
      int origin_;

     public:
      Legacy(int key, int origin) : key_(key), origin_(origin) {}
      Legacy(const Legacy&) = default;
      void operator=(const Legacy& other) {  // NOLINT(modernize-use-equals-default): not trivial
        key_ = other.key_;
        origin_ = other.origin_;
      }
      void operator=(int key) { key_ = key; }
      bool operator()(Legacy& a, Legacy& b) { return a.key_ < b.key_; }
    };);

// Its default value, its value for 0 and its all-zero bytes are three different things.
BOLT_FUNCTOR(
    Biased, struct Biased {
      int value = 100;
      Biased() = default;
      Biased(int x) : value(x + 10) {}
      Biased operator+(const Biased& other) const { return {value + other.value - 10}; }
    };);

// NOLINTEND(readability-make-member-function-const)
// NOLINTEND(modernize-avoid-c-arrays,misc-unconventional-assign-operator)

inline bool operator==(const Padded& a, const Padded& b) {
  return a.tag == b.tag && a.weight == b.weight && a.flag == b.flag && a.count == b.count &&
         std::ranges::equal(a.cell.s, b.cell.s) && std::ranges::equal(a.code, b.code);
}

/// Its device code is whatever the call's `cl_code` says.
struct DefinedByCall {
  int operator()(int x) const { return x; }
};
BOLT_CREATE_TYPENAME(DefinedByCall)

namespace support {
namespace {

BACKEND_SUITE(Layout, every_strategy());
BACKEND_SUITE(UserTypes, every_mode());
BACKEND_SUITE(CallsCode, own_strategy());

Host<Legacy> legacy_items(std::size_t count) {
  return mapped(indices(count), [](int i) { return Legacy(i * 37 % 101, i); });
}

TEST_P(Layout, EveryFieldSurvivesAScan) {
  const auto items = [](std::size_t n) {
    return mapped(random_ints(n), [](int x) {
      const auto letter = static_cast<char>(x & 63);
      return Padded{
          letter, x / 4.0, x > 0, {{-x, x}}, {'a', letter, letter}, static_cast<short>(x)};
    });
  };
  const auto scan = [](auto lib, auto in) {
    lib.inclusive_scan(in.begin(), in.end(), in.begin(), JoinPadded());
  };
  sweep(ctl, {Engine::scan, sizeof(Padded), 20'011}, scan, items);
}

TEST_P(UserTypes, SortWithOwnAssignmentAndNonConstComparator) {
  const auto sort = [](auto lib, auto items) {
    if constexpr (std::is_same_v<decltype(lib), Standard>) {
      // The standard takes no comparator that could change its items.
      lib.stable_sort(WHOLE(items), [](Legacy a, Legacy b) { return Legacy(0, 0)(a, b); });
    } else {
      lib.stable_sort(WHOLE(items), Legacy(0, 0));
    }
  };
  compare(Bolt<WithControl>{{ctl}}, 3, sort, legacy_items(9001));
}

TEST_P(UserTypes, AssignmentFromAScalarKeepsTheRestOfTheItem) {
  const auto copy = [](auto lib, auto in, auto out) {
    lib.copy(in.begin(), in.end(), out.begin());
  };
  compare<Host>(Bolt<WithControl>{{ctl}}, 3, copy, random_ints(9001), legacy_items(9001));
}

TEST_P(UserTypes, ItemsThatAreOnlyMovedNeedNoDeviceCode) {
  struct Plain {
    int value;
  };
  Ints keys{3, 1, 2};
  Host<Plain> values{{30}, {10}, {20}};
  bolt::cl::sort_by_key(ctl, keys.begin(), keys.end(), values.begin());
  EXPECT_TRUE(holds(values, Host<Plain>{{10}, {20}, {30}}));
}

TEST_P(UserTypes, EachAlgorithmHasItsOwnDefaultInit) {
  const Host<Biased> items{1, 2};
  const Ints keys{5, 5};
  Host<Biased> out(2);
  const auto values_out = [&] { return mapped(out, [](Biased item) { return item.value; }); };

  EXPECT_EQ(bolt::cl::reduce(ctl, items.begin(), items.end()).value, 100 + 11 + 12);
  bolt::cl::exclusive_scan(ctl, items.begin(), items.end(), out.begin());
  EXPECT_EQ(values_out(), (Ints{10, 10 + 11}));
  bolt::cl::exclusive_scan_by_key(ctl, keys.begin(), keys.end(), items.begin(), out.begin());
  EXPECT_EQ(values_out(), (Ints{0, 11}));
}

TEST_P(UserTypes, PairsAreItems) {
  using Pair = bolt::cl::pair<int, float>;
  const Host<Pair> items{{2, 1.0F}, {1, 3.0F}, {1, 2.0F}, {1, 2.5F}};
  EXPECT_EQ(bolt::cl::min_element(ctl, items.begin(), items.end()) - items.begin(), 2);
}

int transformed_with(control& ctl, int x, const std::string& code) {
  bolt::cl::transform(ctl, &x, &x + 1, &x, DefinedByCall(), code);
  return x;
}

TEST_P(CallsCode, DefinesTheFunctorAnewEachTime) {
  int x = 5;
  bolt::cl::transform(ctl, &x, &x + 1, &x, DefinedByCall(),
                      "struct DefinedByCall { int operator()(int x) const { return 2 * x; } };");
  EXPECT_EQ(x, 10);
  EXPECT_EQ(
      transformed_with(ctl, x, "struct DefinedByCall { int operator()(int x) { return -x; } };"),
      -10);
}

TEST_P(CallsCode, MayUseTheLibrarysNamesAndOpenClsKeywords) {
  const std::string code = R"(
    struct Index { int value; };
    int copy(int x) { return x + 1; }
    int transfer(int x) { return x + 2; }
    int square(int x) { return x * x; }
    int load(int half) { return half + 4; }
    int barrier(int x) { return x + 8; }
    int dot(int sampler_t) { return sampler_t + 16; }
    int restrict(int x) { return x + 32; }
    struct DefinedByCall {
      int operator()(int x) const {
        return restrict(dot(barrier(load(transfer(copy(square(Index{x}.value)))))));
      }
    };)";
  EXPECT_EQ(transformed_with(ctl, 10, code), 163);
}

TEST_P(CallsCode, ThatDoesNotCompileIsReportedEachTime) {
  const std::string code = "struct DefinedByCall { int operator()(int x) { return missing; } };";
  EXPECT_REFUSAL(transformed_with(ctl, 1, code), "missing");
  EXPECT_REFUSAL(transformed_with(ctl, 1, code), "missing");
}

class CommasEverywhere : public std::numpunct<char> {
 protected:
  char do_decimal_point() const override { return ','; }
  char do_thousands_sep() const override { return '.'; }
  // Shorter groups break PoCL, which prints its own version macros in the global locale.
  std::string do_grouping() const override { return "\3"; }
};

class GlobalLocale {
 public:
  explicit GlobalLocale(const std::locale& locale) : before_(std::locale::global(locale)) {}
  GlobalLocale(const GlobalLocale&) = delete;
  GlobalLocale& operator=(const GlobalLocale&) = delete;
  ~GlobalLocale() { std::locale::global(before_); }

 private:
  std::locale before_;
};

TEST_P(CallsCode, GivesTheSameSourceInAnyLocale) {
  const auto source_in = [&](const std::locale& locale) {
    const GlobalLocale in_force(locale);
    ctl.setCommandQueue(control::getDefaultCommandQueue());
    const int result = transformed_with(
        ctl, 2, "struct DefinedByCall { int operator()(int x) { return x * 1234.5f + 10000; } };");
    EXPECT_EQ(result, 12'469);
    return programs_of(ctl);
  };
  // The odd locale goes first, so that it cannot be handed a remembered translation.
  const auto odd = source_in(std::locale(std::locale::classic(), new CommasEverywhere));
  EXPECT_EQ(odd.size(), 1U);
  EXPECT_EQ(odd, source_in(std::locale::classic()));
}

}  // namespace
}  // namespace support
