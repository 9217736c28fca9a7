// Lambdas in member functions, and what they get from their class.
#include <array>
#include <string>
#include <vector>

#include "functors/support.h"

namespace {

namespace bc = bolt::cl;
using namespace functors_test;

/// The class's own must hide it.
[[maybe_unused]] int scaled(int /*x*/) { return -1; }

class Solver {
 public:
  void use_statics() const;
  void use_data();
  static int halved(int x);

 private:
  template <class T>
  struct Span {
    T from;
    T to;
    T length() const { return to - from; }
  };
  template <int N>
  static constexpr int hundreds = 100 * N;
  static constexpr int scale = 7;
  static constexpr auto negated = [](int x) { return -x; };

  static int scaled(int x) { return scale * x + halved(x); }
  template <int N>
  static int shifted(int x) {
    return x + N;
  }
  int amplified(int x) const { return gain * x; }

  std::string name;
  int gain = 3;
  int table[2] = {10, 20};
  int count = 0;
};

int Solver::halved(int x) { return x / 2; }

void Solver::use_statics() const {
  expect_as_on_host(samples, [](int x) {
    const Span<int> span{1, x};
    return scaled(x) + shifted<5>(x) + negated(x) + hundreds<2> + span.length() + Solver::halved(x);
  });
  Ints results(1);
  const Ints four{4};
  bc::transform(device(), four.begin(), four.end(), results.begin(), scaled);
  bc::transform(device(), results.begin(), results.end(), results.begin(), &Solver::halved);
  bc::transform(device(), results.begin(), results.end(), results.begin(), negated);
  EXPECT_EQ(results[0], -15);
}

void Solver::use_data() {
  const auto referring = [this](int x) {
    const int gain = 1000;
    const auto inner = [this](int y) { return y * this->gain; };
    return inner(x) + gain + (*this).table[1] + table[0];
  };
  const auto copying = [*this](int x) { return x * this->gain + this->table[1]; };
  gain = 5;
  EXPECT_EQ(mapped(device(), Ints{1}, referring), Ints{1035});
  EXPECT_EQ(mapped(device(), Ints{1}, copying), Ints{23});

  const auto counting = [this](int x) { return this->count += x; };
  EXPECT_REFUSED(mapped(device(), Ints{1}, counting), "the host's variable 'this->count'");
  const auto calling = [this](int x) { return amplified(x); };
  EXPECT_REFUSED(mapped(device(), Ints{1}, calling), "captures '*this'");
  EXPECT_EQ(mapped(in_mode(control::SerialCpu), Ints{2}, calling), Ints{10});
}

class Vault {
 public:
  Ints ask() const {
    return mapped(device(), std::vector<Vault>(1),
                  [](auto vault) { return int{requires { vault.code; }} + code_of(vault); });
  }
  friend int code_of(Vault vault) { return vault.code; }

 private:
  int code = 0;
};

TEST(Members, AQuestionAboutPrivateOnesIsNoGuess) { EXPECT_REFUSED(Vault().ask(), "private"); }

TEST(Members, StaticOnesNeedNoObject) { Solver().use_statics(); }

TEST(Members, DataComesOneByOne) { Solver().use_data(); }

struct Spring {
  int stiffness = 3;
  int steps = 0;

  int force(int x) const { return -stiffness * x; }
  // NOLINTNEXTLINE(readability-make-member-function-const): the form under test
  int force(int x) { return stiffness * x; }
  int step() { return ++steps; }
  friend int stiffness_of(const Spring& spring) { return spring.stiffness; }

  Ints as_constant() const {
    return mapped(device(), Ints{2}, [this](int x) { return force(x) + 10 * this->force(1); });
  }
  Ints as_variable() {
    const auto all = [this](int x) { return force(x) + 100 * stiffness_of(*this) + steps; };
    stiffness = 4;
    return mapped(device(), Ints{2}, all);
  }
  Ints stepping(const control& ctl) {
    return mapped(ctl, Ints{0}, [this](int) { return step(); });
  }
};

TEST(Members, APlainObjectComesWithItsFunctions) {
  Spring spring;
  EXPECT_EQ(spring.as_constant(), Ints{-36});
  EXPECT_EQ(spring.as_variable(), Ints{408});
  EXPECT_REFUSED(spring.stepping(device()), "cannot write to a variable");
  spring.stepping(in_mode(control::Automatic));
  EXPECT_EQ(spring.steps, 1);
}

template <class T>
struct Biased {
  T bias = 5;
};

template <class T>
struct Layer : Biased<T> {
  std::vector<T> weights;
  static T cubed(T x) { return x * x * x; }

  std::vector<T> apply() const {
    return mapped(device(), std::vector<T>{2}, [this](T x) { return cubed(x) + this->bias; });
  }
};

TEST(Members, ATemplateReachesItsDependentBase) { EXPECT_EQ(Layer<float>().apply(), Floats{13}); }

struct Mesh {
  bc::device_vector<int> heights{1, 2};
  std::string name;
  int lift = 10;
  static int doubled(int x) { return 2 * x; }
};

struct Terrain {
  Mesh mesh;
  Ints sample() const {
    return mapped(device(), Ints{0}, [this](int x) { return x + mesh.lift; });
  }
};

template <class Owner>
Ints doubled_by() {
  return mapped(device(), Ints{4}, [](int x) { return Owner::doubled(x); });
}

TEST(Members, AnyOwnerLendsThemOneByOne) {
  Mesh mesh;
  const auto raise = [&](int i) {
    mesh.heights[static_cast<std::size_t>(i)] += mesh.lift;
    return 0;
  };
  mesh.lift = 20;
  mapped(device(), Ints{1}, raise);
  EXPECT_EQ(Ints(mesh.heights), (Ints{1, 22}));
  EXPECT_EQ(Terrain().sample(), Ints{10});
  EXPECT_EQ(doubled_by<Mesh>(), Ints{8});
  const auto letter = [&mesh](int) -> int { return mesh.name[0]; };
  EXPECT_REFUSED(mapped(device(), Ints{0}, letter), "captures 'mesh.name'");
}

struct Prepared {
  static constexpr int offset = 12;
  Ints items = mapped(device(), Ints{1}, [](int x) { return x + offset; });
};

Ints given(Ints items = mapped(device(), Ints{1}, [](int x) { return 9 * x; })) { return items; }

TEST(Members, ALambdaMayStandInADefault) {
  EXPECT_EQ(Prepared().items, Ints{13});
  EXPECT_EQ(given(), Ints{9});
}

}  // namespace
