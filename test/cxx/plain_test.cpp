// Plain C++ on the device, against what the host's compiler makes of the same text.
#include <algorithm>
#include <array>
#include <functional>
#include <memory>
#include <numeric>
#include <vector>

#include "bolt/cl/count.h"
#include "bolt/cl/for_each.h"
#include "bolt/cl/generate.h"
#include "bolt/cl/profile.h"
#include "bolt/cl/ranges.h"
#include "cxx/geometry.h"
#include "functors/support.h"

std::vector<int> stepped_in_other_unit(const std::vector<int>& items);

BOLT_DEVICE_CODE(constexpr int factor = 2; constexpr float dt = 0.25F; using real = float;
                 inline int halve(int x) { return x / 2; })
inline float halve(float x) { return x / 2; }

BOLT_TEMPLATE_FUNCTOR1(Next, int, template <class T> struct Next { T operator()(T x) const { return x + 1;
}
}
;)
template <>
struct Next<float> {
  float operator()(float x) const { return x + 0.5F; }
};

BOLT_DEVICE_CODE(enum class Rank : char{high, low}; struct Entrant { Rank rank; };)
inline bool operator<(Rank a, Rank b) { return static_cast<int>(a) > static_cast<int>(b); }

BOLT_FUNCTOR(Named, struct Named { int id; };)
inline bool operator==(Named a, Named b) {
  return std::to_string(a.id).size() == std::to_string(b.id).size();
}

// The host's version differs, as it may in a program for Bolt 1.x.
struct TwoWays {
  int operator()(int /*x*/) const { return 1; }
};
BOLT_OPENCL_C("int only_there(int x) { return 2; }")
inline int only_there(int /*x*/) { return 1; }

namespace {

namespace bc = bolt::cl;
using namespace functors_test;
using geo::Vec;

constexpr int step = 7;
int stepped(int x) { return x + step; }
constexpr auto negated = [](int x) { return -x; };

int calls = 0;

/// The first result on the device.
template <class F>
auto at(int x, F f) {
  return mapped(device(), Ints{x}, f)[0];
}

template <class T>
void pull(bc::device_vector<Vec<T>>& v, Vec<T> to) {
  constexpr T rate = 0.5;
  bc::transform(device(), v.begin(), v.end(), v.begin(),
                [=](Vec<T> p) { return p + rate * (to - p); });
}

TEST(Plain, ATemplateUsesItsOwnHeader) {
  bc::device_vector<Vec<float>> v(3, {2, 4});
  pull(v, {4, 8});
  EXPECT_EQ(Vec<float>(v[2]), (Vec<float>{3, 6}));
}

TEST(Plain, FunctionsEnumsAndSpecialisationsComeAlong) {
  expect_as_on_host(samples, [](auto x) {
    return geo::weight(x) * static_cast<int>(geo::side_of(x)) + stepped(x) + negated(x) +
           std::numeric_limits<geo::Fixed>::max().raw;
  });
  EXPECT_EQ(stepped_in_other_unit({1}), Ints{-999});
}

struct Offset {
  int by;
  int operator()(int x) const;
};
int Offset::operator()(int x) const { return x + by; }

TEST(Plain, StructsAndFunctionsAreFunctors) {
  expect_as_on_host(samples, Offset{5});
  Ints results(1);
  bc::transform(device(), samples.begin(), samples.begin() + 1, results.begin(), stepped);
  EXPECT_EQ(results[0], stepped(samples[0]));
}

TEST(Plain, AFunctionsOwnClassesComeAlong) {
  constexpr int step = 100;
  struct Item {
    int value;
    int shifted() const { return this->value + step; }
  };
  struct Shift {
    int operator()(Item item) const { return stepped(item.shifted()); }
  };
  const std::vector<Item> items{{1}, {2}};
  expect_as_on_host(items, Shift());
  expect_as_on_host(items, [first = items[0]](Item item) { return Shift()(item) - first.value; });
}

struct Owner {
  enum class Mode : char { slow, fast };
  struct Part {
    Mode mode;
  };
  static constexpr int bonus = 5;
  std::vector<Part> parts{{Mode::slow}, {Mode::fast}};
};

TEST(Plain, AHostsClassLendsItsTypesAndConstants) {
  expect_as_on_host(Owner().parts,
                    [](auto part) { return part.mode == Owner::Mode::fast ? Owner::bonus : 0; });
}

TEST(Plain, AnItemBringsItsOperators) {
  const std::vector<geo::Cell> cells{{1, 2}, {2, 1}};
  expect_as_on_host(cells, [pivot = cells[0]](const auto& cell) { return int{cell < pivot}; });
}

TEST(Plain, EveryKindOfCapture) {
  int copied = 2;
  int referred = 3;
  const int table[3] = {10, 20, 30};
  std::array<int, 2> pair{4, 5};
  auto inner = [&](int x) { return x * referred + pair[1]; };
  auto outer = [copied, &inner, table, sum = copied + referred, &alias = pair[0]](int x) {
    return inner(x) + 100 * copied + table[2] + 1000 * sum + alias;
  };
  copied = referred = pair[0] = 9;
  EXPECT_EQ(at(1, outer), 9 + 5 + 200 + 30 + 5000 + 9);
  referred = 0;
  EXPECT_EQ(at(1, outer), outer(1));
}

template <int Length, class Number>
auto from_template() {
  using Wide = decltype(Number() + 1L);
  [[maybe_unused]] constexpr Vec<Number> shift{1, 2};
  static constexpr std::array<int, 2> table{5, 6};
  const int twice = 2 * Length;
  return at(1, [=](int x) {
    using std::max;
    const std::array<Wide, twice> zeros{};
    if constexpr (Length > 2)
      return static_cast<unsigned>(max(x, Length)) + zeros.size() + shift.dot(shift) + table[1] +
             sizeof(Wide);
    return std::size_t{0};
  });
}

TEST(Plain, TheTemplatesNamesComeAlong) {
  EXPECT_EQ((from_template<3, unsigned>()), 3U + 6 + 5 + 6 + sizeof(long));
  EXPECT_EQ((from_template<1, unsigned>()), 0U);
}

struct Settings {
  static constexpr float dt = 0.5F;
  using real = double;
};

class Simulation : Settings {
 public:
  float gain = 3;
  double plain() const;
  float marked() const {
    return at(1, BOLT_LAMBDA((), (int x) { return static_cast<float>(x) * dt; }));
  }
};

double Simulation::plain() const {
  return at(1, [this](int x) { return real(x) / 3 + dt * gain; });
}

TEST(Plain, MembersHideTheNamesOfNamespaces) {
  EXPECT_EQ(Simulation().plain(), 1.0 / 3 + 1.5);
  EXPECT_EQ(Simulation().marked(), 0.5F);
}

// It compiles only through bolt-cxx, which clang-tidy does not run.
#ifndef __clang_analyzer__
TEST(Plain, VectorsAndTheirIteratorsAreViews) {
  bc::device_vector<geo::Cell> cells(2, {1, 2});
  bc::device_vector<int> in{10, 20, 30};
  bc::device_vector<int> out(1);
  auto write = [&, second = in.begin() + 1](int i) {
    const auto at = static_cast<std::size_t>(i);
    out[at] = cells[at].y + second[i] + static_cast<int>(out.size());
  };
  out.resize(2);
  for (const control& ctl : {device(), in_mode(control::SerialCpu)}) {
    out[1] = 0;
    bc::for_each(ctl, bc::counting_iterator<int>(0), bc::counting_iterator<int>(2), write);
    EXPECT_EQ(out[1], 2 + 30 + 2);
  }
}
#endif

TEST(Plain, IteratorsAndProjectionsReadAReferenceAtTheCall) {
  int least = 0;
  const auto above = bc::make_transform_iterator(samples.begin(), [&](int x) { return x > least; });
  least = 5;
  EXPECT_EQ(bc::count(device(), above, above + 5, true), 2);
  EXPECT_EQ(bc::ranges::count_if(
                device(), samples, [](int x) { return x > 0; }, [&](int x) { return x - least; }),
            2);
}

TEST(Plain, AComparatorsKeyTakesTheRadixSort) {
  std::vector<geo::Cell> cells(1 << 20);
  for (int i = 0; geo::Cell& cell : cells) cell = {i % 1013, i++ % 7};
  bc::device_vector<geo::Cell> sorted = cells;
  int pivot = 500;
  const auto nearer = [&](geo::Cell a, geo::Cell b) {
    return std::abs(a.x - pivot) < std::abs(b.x - pivot);
  };
  const bc::profile profile;
  bc::stable_sort(device(), sorted.begin(), sorted.end(), nearer);
  EXPECT_EQ(std::ranges::count(profile.activities(), "radix sort", &bc::activity::name), 1);
  std::ranges::stable_sort(cells, nearer);
  EXPECT_TRUE(std::vector<geo::Cell>(sorted) == cells);
}

struct Chooser {
  int which() { return 1; }
  int which() const { return 2; }
};

TEST(Plain, AReferenceKeepsItsOverloads) {
  Chooser chooser;
  EXPECT_EQ(at(0, [&, copy = chooser](int) { return 10 * chooser.which() + copy.which(); }), 12);
}

TEST(Plain, ALambdaWithoutCapturesStaysAFunction) {
  constexpr auto doubled = [](int x) { return 2 * x; };
  static_assert(doubled(2) == 4);
  int (*pointer)(int) = doubled;
  EXPECT_EQ(at(4, doubled), pointer(4));
}

template <int factor>
int by_parameter() {
  return at(1, BOLT_LAMBDA((), (int x) { return x * factor; }));
}

TEST(Macros, TheirNamesBindAsOnTheHost) {
  constexpr int factor = 10;
  using real = double;
  expect_as_on_host(samples, BOLT_LAMBDA((), (int x) {
                      return real(x * factor) / 3 + halve(static_cast<float>(x));
                    }));
  EXPECT_EQ(by_parameter<7>(), 7);
  EXPECT_EQ(at(1, BOLT_LAMBDA((), (int) { return ::factor * dt; })), 0.5F);
  expect_as_on_host(Floats{3}, Next<float>());
  expect_as_on_host(std::vector<Entrant>{{Rank::high}, {Rank::low}}, BOLT_LAMBDA((), (Entrant e) {
                      return int{e.rank < Rank::low} + 2 * int{Rank::low < e.rank};
                    }));
}

TEST(Macros, TextForTheDeviceAloneWins) {
  EXPECT_EQ(mapped(device(), Ints{0}, TwoWays(),
                   "struct TwoWays { int operator()(int) const { return 2; } };"),
            Ints{2});
  EXPECT_EQ(at(0, [](int x) { return only_there(x); }), 2);
}

/// `Automatic`, as on a device that is not the host's own cores.
control eager() {
  control ctl = in_mode(control::Automatic);
  ctl.setUseHost(control::NoUseHost);
  return ctl;
}

/// The call must be refused in `OpenCL` mode, and in `Automatic` mode run once for the one item.
template <class F>
void expect_on_host(F f, int expected, const std::string& message) {
  EXPECT_REFUSED(at(1, f), message);
  bc::device_vector<int> v(1, 1);
  testing::internal::CaptureStderr();
  bc::transform(eager(), v.begin(), v.end(), v.begin(), f);
  EXPECT_TRUE(contains(testing::internal::GetCapturedStderr(), message));
  EXPECT_EQ(v[0], expected);
}

std::string next_line(int line) { return "plain_test.cpp:" + std::to_string(line + 1) + ": "; }

TEST(Host, WritesToHostVariablesHappen) {
  int total = 0;
  const std::string place = next_line(__LINE__);
  expect_on_host([&](int x) { return total += x; }, 1,
                 place + "the lambda writes to the host's variable 'total'");
  geo::Cell cell{0, 0};
  expect_on_host([&](int x) -> int { return cell.x += x; }, 1,
                 "cannot write to a variable that a lambda captures");
  expect_on_host([](int x) { return calls += x; }, 1, "global or static variable 'calls'");
  EXPECT_EQ(total + cell.x + calls, 3);
}

TEST(Host, WhatTheDeviceLacksIsNamed) {
  const Ints table{5, 6};
  const int* pointer = table.data();
  expect_on_host([&](int x) { return table[static_cast<std::size_t>(x)]; }, 6,
                 "captures 'table', a std::vector");
  expect_on_host([=](int x) { return pointer[x]; }, 6, "captures 'pointer', a pointer");
  expect_on_host([](int x) { return geo::defined_elsewhere(x); }, 2, "declared but not defined");
  expect_on_host([n = 0](int x) mutable { return n += x; }, 1, "is mutable");
  const std::string place = next_line(__LINE__);
  expect_on_host([](int x) { return x < 0 ? throw x : x; }, 1, place + "exception handling");
}

struct Lookup {
  const int* table;
  int operator()(int x) const { return table[x]; }
};

TEST(Host, AStructMayHoldAHostPointer) {
  const Ints table{5, 6};
  expect_on_host(Lookup{table.data()}, 6, "pointer");
}

TEST(Host, AMarkedTypeMayHaveAnOperatorForTheHostAlone) {
  const std::vector<Named> items{{10}, {7}, {99}};
  EXPECT_EQ(bc::count(eager(), items.begin(), items.end(), Named{55}), 2);
  EXPECT_REFUSED(bc::count(device(), items.begin(), items.end(), Named{55}), "std::to_string");
}

TEST(Host, AGeneratorIsNotTriedOut) {
  bc::device_vector<int> v(2);
  const int first = calls;
  testing::internal::CaptureStderr();
  bc::generate(eager(), v.begin(), v.end(), [by = 1] { return calls += by; });
  testing::internal::GetCapturedStderr();
  EXPECT_EQ(v[0], first + 1);
}

}  // namespace
