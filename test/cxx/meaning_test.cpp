// Code whose meaning on the device would change unnoticed if bolt-cxx passed over a part of it.
#include <array>
#include <cstddef>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "bolt/cl/for_each.h"
#include "functors/support.h"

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
  EXPECT_REFUSED(bc::for_each(device(), items.begin(), items.end(), number), "address of 'x'");
  bc::for_each(in_mode(control::Automatic), items.begin(), items.end(), number);
  EXPECT_EQ(items[2], 2);

  const auto mark = [&first = items[0]](std::ptrdiff_t& x) {
    x = std::addressof(x) == &first ? 1 : 0;
  };
  EXPECT_REFUSED(bc::for_each(device(), items.begin(), items.end(), mark), "address of 'x'");
}

}  // namespace
