// Code whose meaning on the device would change unnoticed if bolt-cxx passed over a part of it.
#include <algorithm>
#include <array>
#include <cctype>
#include <cstddef>
#include <ctime>
#include <memory>
#include <string>
#include <type_traits>
#include <utility>
#include <vector>

#include "bolt/cl/for_each.h"
#include "functors/support.h"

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
    const int* above = std::lower_bound(limits.begin(), limits.end(), x);
    return above - limits.data() + (above == &x ? 10 : 0);
  });
}

TEST(Meaning, ALibrarysOverloadIsNotPassedOver) {
  EXPECT_REFUSED(mapped(device(), Ints{'a'}, [](int c) { return toupper(c); }), "'toupper' that");
  EXPECT_REFUSED(mapped(device(), Ints{'A'}, [](int c) { return tolower(c); }), "'tolower' that");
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
  EXPECT_REFUSED(mapped(device(), Ints{0}, [](int) { return int{Letter<int>}; }), "'isalpha'");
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
