// Code whose meaning on the device would change unnoticed if bolt-cxx passed over a part of it.
#include <algorithm>
#include <array>
#include <atomic>
#include <cctype>
#include <cstddef>
#include <cstdint>
#include <ctime>
#include <functional>
#include <ios>
#include <limits>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <tuple>
#include <type_traits>
#include <utility>
#include <vector>

#include "bolt/cl/for_each.h"
#include "functors/support.h"
#include "runtime/target.h"

// These overload the C library's functions.
template <class T>
T toupper(T /*letter*/) {
  return 1;
}
inline long tolower(long /*letter*/) { return 2; }
struct Moment {
  int hour;
};
template <class T>
int time(T moment) {
  return moment.hour;
}

namespace {

namespace bc = bolt::cl;
using namespace functors_test;

using real = float;
constexpr int level = 1;

struct Queue {
  enum class Rank : char { high, low };
  friend bool operator<(Rank a, Rank b) { return static_cast<int>(a) > static_cast<int>(b); }
  friend std::size_t length(const Queue& queue) { return queue.ranks.size(); }
  std::vector<Rank> ranks;
};

enum Left : char { left };
enum Right : char { right };
template <class T>
struct IsLeft : std::is_same<T, Left> {};
struct Sides {
  using Other = Right;
};
using OtherSide = Sides::Other;

template <class T>
int operator+(T /*a*/, std::enable_if_t<IsLeft<T>::value, T> /*b*/) {
  return 10;
}
int operator-(OtherSide /*a*/, OtherSide /*b*/) { return 200; }

TEST(Meaning, OperatorsAreFoundThroughFriendsAndTraits) {
  EXPECT_EQ(length(Queue()), 0U);
  const auto sum = [](int) {
    return int{Queue::Rank::low < Queue::Rank::high} + (left + left) + (right - Right());
  };
  EXPECT_EQ(mapped(device(), Ints{0}, sum), Ints{211});
}

struct Colour {
  enum Value : char { red, green };
  Value value;
  Colour(Value given) : value(given) {}
  friend bool operator==(Colour a, Colour b) { return a.value == b.value; }
  friend int operator+(Colour a, Colour b) { return 100 + (a.value + b.value); }
};

TEST(Meaning, AFriendDoesNotTakeTheBuiltInOperatorsPlace) {
  expect_as_on_host(Ints{0}, [](int) {
    const Colour green = Colour::green;
    return int{green == Colour::green} + (green + green) + (Colour::red + Colour::green);
  });
}

using Wide = long;
auto widened(int x) -> Wide { return x; }
real narrowed(int x) { return static_cast<real>(x); }

TEST(Meaning, ATrailingResultTypeIsLookedUp) {
  using real = double;
  expect_as_on_host(Ints{1}, [](int x) {
    struct Third {
      static auto of(double whole) -> real { return whole / 3; }
    };
    return Third::of(narrowed(x)) + static_cast<double>(widened(x));
  });
}

TEST(Meaning, CapturesAreInitialisedInTheirOrder) {
  int count = 0;
  const auto next = [&] { return ++count; };
  const auto digits = [count, first = next(), second = next()](int) {
    return 100 * count + 10 * first + second;
  };
  EXPECT_EQ(mapped(device(), Ints{0}, digits), Ints{12});
  const auto stepped = [count, after = std::exchange(count, 5) + 1](int) {
    return 10 * count + after;
  };
  EXPECT_EQ(mapped(device(), Ints{0}, stepped), Ints{23});
}

TEST(Meaning, MessagesSpeakOfTheUsersCode) {
  enum class Local : char { first, second };
  EXPECT_REFUSED(mapped(device(), Ints{0}, [](int) { return int(Local::second); }),
                 "'Local' has no");
  int total = 0;
  const std::string place = "meaning_test.cpp:" + std::to_string(__LINE__ + 1);
  const auto count = [&](int x) { return std::atomic_ref(total).fetch_add(x); };
  const bolt::cl::detail::Device& own = *bolt::cl::detail::target_of(device()).device;
  if (own.compute_capability != 0 || own.has_device_scope) {
    EXPECT_REFUSED(mapped(device(), Ints{0}, count), place + ": an atomic");
  } else {
    EXPECT_REFUSED(mapped(device(), Ints{0}, count), "promises no order of memory");
    EXPECT_REFUSED(mapped(device(), Ints{0}, count), place);
  }
}

TEST(Meaning, ARawStringKeepsItsBackslash) {
  const auto letter = [](int i) -> int {
    return R"(a\
b)"[i];
  };
  EXPECT_EQ(mapped(device(), Ints{1, 2, 3}, letter), (Ints{'\\', '\n', 'b'}));
}

Ints beside_a_union() {
  static union {
    int level;
  };
  level = 5;
  return mapped(device(), Ints{0}, [](int x) { return x + level + ::level; });
}

TEST(Meaning, AnAnonymousUnionHidesAConstant) { EXPECT_REFUSED(beside_a_union(), "uses 'level'"); }

TEST(Meaning, AnItemsAddressIsTheHosts) {
  std::array<std::ptrdiff_t, 3> items{};
  const auto number = [&](std::ptrdiff_t& x) { x = &x - items.data(); };
  EXPECT_REFUSED(bc::for_each(device(), items.begin(), items.end(), number),
                 "depends on the address");
  bc::for_each(in_mode(control::Automatic), items.begin(), items.end(), number);
  EXPECT_EQ(items[2], 2);

  const auto mark = [&first = items[0]](std::ptrdiff_t& x) {
    x = std::addressof(x) == &first ? 1 : 0;
  };
  EXPECT_REFUSED(bc::for_each(device(), items.begin(), items.end(), mark),
                 "depends on the address");
}

struct Node {
  int value;
  bool is(const Node& other) const { return this == &other; }
};

TEST(Meaning, AnAddressIsFollowedIntoCalls) {
  std::array<Node, 2> nodes{{{1}, {2}}};
  const Node& first = nodes[0];
  const auto mark = [&](Node& node) { node.value = node.is(first) ? 5 : 6; };
  EXPECT_REFUSED(bc::for_each(device(), nodes.begin(), nodes.end(), mark), "on the address");
  const auto neighbour = [&](int i) { return (&first)[i].value; };
  EXPECT_REFUSED(mapped(device(), Ints{1}, neighbour), "on the address");
  const auto alias = [&](int) { return int{nodes[0].is(first)}; };
  EXPECT_REFUSED(mapped(device(), Ints{1}, alias), "on the address");
}

TEST(Meaning, AddressesWithinOneCaptureAreTheHosts) {
  std::array<int, 3> limits{1, 5, 20};
  expect_as_on_host(samples, [&](int x) {
    // NOLINTNEXTLINE(modernize-use-ranges): the form under test
    const int* above = std::lower_bound(limits.begin(), limits.end(), x);
    return above - limits.data() + (above == &x ? 10 : 0);
  });
}

[[maybe_unused]] void touch(int& number) { ++number; }
[[maybe_unused]] void touch(const int& /*number*/) {}

TEST(Meaning, AReferenceThatOnlyReadsNeedNotBeConst) {
  int table[]{1, 2, 3};  // NOLINT(modernize-avoid-c-arrays): under test
  std::array<int, 2> pair{4, 5};
  expect_as_on_host(samples, [&](int x) {
    for (int& y : table) x += y;
    for (int& y : pair) x += y;
    int& last = table[2];
    std::array<int, 2> own{};
    for (int& y : own) y = last;
    return x + own[1];
  });
  const auto writes = [&](int x) {
    for (int& y : table) y = x;
    return x;
  };
  EXPECT_REFUSED(mapped(device(), Ints{0}, writes), "cannot write to a variable");
  const auto overloaded = [&](int x) {
    for (int& y : table) touch(y);
    return x;
  };
  EXPECT_REFUSED(mapped(device(), Ints{0}, overloaded), "cannot write to a variable");
  const auto direct = [&](int x) {
    touch(table[0]);
    return x;
  };
  EXPECT_REFUSED(mapped(device(), Ints{0}, direct), "cannot write to a variable");
}

struct Handle {
  int* target;
  operator int&() const { return *target; }  // NOLINT(google-explicit-constructor): under test
};

TEST(Meaning, AReferenceFromAConstObjectsConversionMayWrite) {
  int step = 3;
  expect_as_on_host(samples, [&](int x) {
    const Handle handle{&x};
    int& same = handle;
    same += step;
    return x;
  });
}

TEST(Meaning, AnItemHasNoNeighbours) {
  Ints items{1, 4, 9};
  Ints expected = items;
  const auto gap = [](const int& x) { return (&x)[1] - x; };
  EXPECT_REFUSED(mapped(device(), Ints{1}, gap), "steps from the address of an item");
  const auto rows = bc::make_zip_iterator(items.begin(), items.begin());
  EXPECT_REFUSED(bc::for_each_n(device(), rows, 1, [](auto row) { *(&std::get<0>(row) + 1) = 0; }),
                 "steps from the address of an item");
  const auto pull = [](int& x) { x = (&x)[1]; };
  EXPECT_REFUSED(bc::for_each_n(device(), items.begin(), 1, pull), "steps from the address");
  bc::for_each_n(in_mode(control::Automatic), items.begin(), 1, pull);
  std::for_each_n(expected.begin(), 1, pull);
  EXPECT_EQ(items, expected);
}

template <class Items>
int overwritten(Items items) {
  items[0] = 9;
  return items[0];
}
[[maybe_unused]] int sort_of(const bc::device_vector<int>& /*items*/) { return 1; }
template <class T>
int sort_of(const T& /*other*/) {
  return 2;
}
int first_of(int extra, bc::view<const int> items) { return extra + items[0]; }

/// `expected` is what the lambda gives as it is written.
template <class F>
void expect_whole_vector(F f, int expected) {
  EXPECT_REFUSED(mapped(device(), Ints{0}, f), "uses it as a whole");
  EXPECT_EQ(mapped(in_mode(control::SerialCpu), Ints{0}, f), Ints{expected});
}

struct Store {
  bc::device_vector<int> items{5};
  void check() {
    expect_whole_vector([this](int) { return overwritten(items); }, 9);
    expect_whole_vector([this](int) { return sort_of(this->items); }, sort_of(items));
  }
};

TEST(Meaning, AViewStandsForAVectorOnlyWhereNothingShowsIt) {
  bc::device_vector<int> v{1, 2};
  expect_whole_vector(
      [&](int) {
        auto copy = v;
        copy[0] = 9;
        return int{copy[0]};
      },
      9);
  expect_whole_vector([&](int) { return overwritten(v); }, 9);
  expect_whole_vector([&same = v](int) { return overwritten(same); }, 9);
  expect_whole_vector([&](int) { return [=]() mutable -> int { return v[0] = 9; }(); }, 9);
  expect_whole_vector([&](int) { return sort_of(v); }, sort_of(v));
  expect_whole_vector([&](int) { return int{sizeof(v)}; }, int{sizeof(v)});
  EXPECT_EQ(v[0], 1);

  Store store;
  store.check();
  expect_whole_vector([&](int) { return overwritten(store.items); }, 9);
  EXPECT_EQ(store.items[0], 5);

  const auto total = [&](int x) {
    for (const int item : v) x += item;
    const bc::view<int> all(v);
    return first_of(x, v) + all[1] + [&] { return static_cast<int>(v.size()); }();
  };
  EXPECT_EQ(mapped(device(), Ints{0}, total), Ints{3 + 1 + 2 + 2});
}

struct Two {
  int a, b;
};
struct Anything {
  template <class T>
  Anything(T /*value*/) {}
};

[[maybe_unused]] int by_size(std::streamsize /*size*/) { return 1; }
template <class T>
int by_size(T /*other*/) {
  return 2;
}
// NOLINTNEXTLINE(performance-unnecessary-value-param): the form under test
[[maybe_unused]] int by_list(std::vector<int> /*items*/) { return 1; }
template <class T = Two>
int by_list(T /*other*/) {
  return 2;
}
[[maybe_unused]] int by_text(std::string_view /*text*/) { return 1; }
[[maybe_unused]] int by_text(const std::function<int(int)>& /*f*/) { return 3; }
template <class = void>
int by_text(Anything /*other*/) {
  return 2;
}
int by_text(int /*number*/) { return 4; }

struct Word {
  int letters;
};
[[maybe_unused]] int operator%(Word /*word*/, std::string_view /*text*/) { return 1; }
template <class = void>
int operator%(Word /*word*/, Anything /*other*/) {
  return 2;
}

struct Reader {
  static int read(std::string_view /*text*/) { return 1; }
  template <class = void>
  static int read(Anything /*other*/) {
    return 2;
  }
};

TEST(Meaning, AnOverloadOnTheHostsTypeIsNotPassedOver) {
  const auto size = [](int x) { return by_size(std::int64_t{x}); };
  EXPECT_REFUSED(mapped(device(), Ints{0}, size), "streamsize");
  const auto list = [](int x) { return by_list({x, x}); };
  EXPECT_REFUSED(mapped(device(), Ints{0}, list), "'by_list' that");
  const auto text = [](int) { return by_text("a"); };
  EXPECT_REFUSED(mapped(device(), Ints{0}, text), "'by_text' that");
  const auto function = [](int) { return by_text([](int y) { return y; }); };
  EXPECT_REFUSED(mapped(device(), Ints{0}, function), "'by_text' that");
  const auto member = [](int) { return Reader::read("a"); };
  EXPECT_REFUSED(mapped(device(), Ints{0}, member), "'read' that");
  EXPECT_REFUSED(mapped(device(), Ints{0}, [](int x) { return Word{x} % "a"; }),
                 "'operator%' that");
  expect_as_on_host(samples, [](int x) { return by_text(x) + by_list(Two{x, x}); });
}

[[maybe_unused]] constexpr int value = 3, other_value = 4;
[[maybe_unused]] float epsilon() { return 0.5F; }

// These namesakes are out of sight of the lambdas below.
struct Tally {
  static const int value;
};
[[maybe_unused]] const int Tally::value = 5;
namespace elsewhere {
[[maybe_unused]] int value() { return 6; }
}  // namespace elsewhere

struct Eight : std::integral_constant<int, 8>, std::numeric_limits<float> {
  static void check() {
    const auto scaled = [](int x) { return x * value + other_value; };
    expect_as_on_host(samples, scaled);
    EXPECT_REFUSED(mapped(device(), Ints{0}, [](int x) { return x + digits; }), "'digits'");
    const auto hidden = [](int) { return epsilon(); };
    EXPECT_REFUSED(mapped(device(), Ints{0}, hidden), "uses 'epsilon', which its class inherits");
    EXPECT_EQ(mapped(in_mode(control::Automatic), Ints{0}, hidden)[0], epsilon());
    EXPECT_REFUSED(mapped(device(), Ints{0}, BOLT_LAMBDA((), (int) { return epsilon(); })),
                   "'epsilon'");
    expect_as_on_host(samples, [](int) { return std::numeric_limits<float>::epsilon(); });
  }
};

TEST(Meaning, ALibrarysBaseHidesTheNamesOfNamespaces) { Eight::check(); }

struct Grid {
  std::vector<int> cells{1};
  static const int side = 6;
  static const std::byte mask = std::byte{3};
  Ints sides() const {
    return mapped(device(), cells,
                  // NOLINTNEXTLINE(readability-static-accessed-through-instance): under test
                  [this](int x) { return x * this->side + static_cast<int>(mask); });
  }
};

TEST(Meaning, AStaticConstantNeedsNoDefinition) {
  Grid grid;
  // NOLINTNEXTLINE(readability-static-accessed-through-instance): the form under test
  expect_as_on_host(samples, [&](int x) { return x * grid.side; });
  EXPECT_EQ(grid.sides(), Ints{9});
}

int doubled(int x) { return 2 * x; }

namespace own {
template <class F>
bool partition(F /*f*/) {
  return std::is_pointer_v<F>;
}
struct Registry {
  template <class F>
  static bool generate(F /*f*/) {
    return std::is_pointer_v<F>;
  }
  static bool check() { return generate(doubled); }
};
}  // namespace own

TEST(Meaning, ANamesakeOfAnAlgorithmGetsTheFunctionItself) {
  using own::partition;
  const auto count_if = [](auto f) { return std::is_pointer_v<decltype(f)>; };
  EXPECT_TRUE(partition(doubled) && own::partition(doubled) && count_if(doubled));
  EXPECT_TRUE(own::Registry::check() && own::Registry::generate(doubled));
}

struct Counted {
  int swaps;
  friend void swap(Counted& a, Counted& b) noexcept { a.swaps += 100 + b.swaps; }
};

TEST(Meaning, ContainersSwapTheirItemsAsThoseSay) {
  expect_as_on_host(samples, [](int x) {
    std::array<Counted, 1> a{{{x}}};
    std::array<Counted, 1> b{{{5}}};
    std::swap(a, b);
    return a[0].swaps;
  });
  expect_as_on_host(samples, [](int x) {
    std::optional<Counted> a(Counted{x});
    std::optional<Counted> b(Counted{5});
    std::optional<Counted> none;
    std::swap(a, b);
    a.swap(none);
    return none.value_or(Counted{-1}).swaps + int{a.has_value()};
  });
}

TEST(Meaning, AStructMayStandInALambda) {
  const auto run = [](int by) {
    struct Shift {
      int distance;
      int operator()(int x) const { return x + distance + level; }
    };
    Ints items{1};
    bc::transform(device(), items.begin(), items.end(), items.begin(), Shift{by});
    return items[0];
  };
  EXPECT_EQ(run(5), 7);
}

TEST(Meaning, ALibrarysOverloadIsNotPassedOver) {
#ifdef _WIN32
  const std::string cause = "(int)' is declared but not defined";
#else
  const std::string cause = "' that";
#endif
  EXPECT_REFUSED(mapped(device(), Ints{'a'}, [](int c) { return toupper(c); }), "'toupper" + cause);
  EXPECT_REFUSED(mapped(device(), Ints{'A'}, [](int c) { return tolower(c); }), "'tolower" + cause);
  expect_as_on_host(samples, [](int x) { return tolower(long{x}) + time(Moment{x}); });
}

template <class A, class B>
int distance(A from, B to) {
  return to.hour - from.hour;
}

TEST(Meaning, TheStandardsTemplatesTakeOnlyWhatTheyTakeOnTheHost) {
  expect_as_on_host(samples, [](int x) {
    using std::distance;
    using ::distance;
    return distance(Moment{1}, Moment{x});
  });
}

class Table {
 public:
  std::vector<int> rows;

 private:
  using Key [[maybe_unused]] = int;
};
[[maybe_unused]] void label(const std::string& /*name*/, int /*value*/) {}

template <class T>
concept Labelled = requires(T t) { label("", t); };
template <class T>
concept Letter = requires(T t) { isalpha(t); };
template <class T>
concept HasRows = requires { T::rows; };
template <class T>
concept HasKey = requires { typename T::Key; };
template <class T>
concept Reversible = requires(T t) { t.rbegin(); };

TEST(Meaning, AQuestionGetsTheHostsAnswerOrNone) {
  EXPECT_REFUSED(mapped(device(), Ints{0}, [](int) { return int{Labelled<int>}; }), "'label'");
  const auto is_letter = [](int) { return int{Letter<int>}; };
#ifdef _WIN32
  expect_as_on_host(Ints{0}, is_letter);
#else
  EXPECT_REFUSED(mapped(device(), Ints{0}, is_letter), "'isalpha'");
#endif
  EXPECT_REFUSED(mapped(device(), Ints{0}, [](int) { return int{HasRows<Table>}; }), "host memory");
  EXPECT_REFUSED(mapped(device(), Ints{0}, [](int) { return int{Reversible<std::array<int, 1>>}; }),
                 "'rbegin'");
  expect_as_on_host(Ints{0}, [](int) { return int{HasKey<Table>} + int{Reversible<Node>}; });
}

struct Early {};
template <class T>
int kind_of(T /*value*/) {
  return 1;
}
template <class T>
auto kind_at_once(T value) {
  return kind_of(value);
}
template <class T>
int kind_of_early(T /*unused*/) {
  const auto [early, number] = std::pair<Early, int>();
  return kind_of(early) + number;
}
template <class T>
Ints kinds_of(T value) {
  return mapped(device(), Ints{0}, [=](int) { return kind_of(value); });
}

TEST(Meaning, AnOverloadMayComeTooLate) {
  EXPECT_REFUSED(mapped(device(), Ints{0}, [](int) { return kind_at_once(Early()); }), "earlier");
  EXPECT_REFUSED(mapped(device(), Ints{0}, [](int x) { return kind_of_early(x); }), "earlier");
  expect_as_on_host(Ints{0}, [early = Early()](auto) { return kind_of(early); });
  expect_as_on_host(Ints{0}, [](int) {
    const auto [early, number] = std::pair<Early, int>();
    return kind_of(early) + number;
  });
}

[[maybe_unused]] int kind_of(Early /*value*/) { return 2; }
struct Late {};
int kind_of(Late /*value*/) { return 3; }

TEST(Meaning, ATemplateSeesTheOverloadsOfLaterTypes) { EXPECT_EQ(kinds_of(Late()), Ints{3}); }

template <class T>
auto size_in(int /*x*/) {
  return sizeof(T);
}

TEST(Meaning, AFunctionsTemplateArgumentsAreLookedUp) {
  using real = double;
  std::vector<std::size_t> sizes(1);
  bc::transform(device(), samples.begin(), samples.begin() + 1, sizes.begin(), size_in<real>);
  EXPECT_EQ(sizes[0], sizeof(double));
}

TEST(Meaning, ALambdaKeepsItsNoexcept) {
  int by = samples[0];
  const auto copying = [by](int x) noexcept { return x + by; };
  const auto referring = [&by](int x) noexcept { return x + by; };
  const auto throwing = [by](int x) { return x + by; };
  expect_as_on_host(samples, [=](int x) { return copying(x) + referring(x) + throwing(x); });
  EXPECT_TRUE(noexcept(copying(1)) && noexcept(referring(1)) && !noexcept(throwing(1)));
}

}  // namespace
