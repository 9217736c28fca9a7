// What `Automatic` makes of generators, of functors that hold views, and of types without code.
#include <string>

#include "bolt/cl/profile.h"
#include "bolt/cl/view.h"
#include "support/compare.h"
#include "support/items.h"

// clang-format off
BOLT_DEVICE_CODE(
  struct Ticket {
    int next = 0;
    int operator()() { return next++; }
  };

  // As in Bolt 1.x programs, its operator is not const though it changes nothing.
  struct Always {
    int item;
    int operator()() { return item; }  // NOLINT(readability-make-member-function-const)
  };

  struct Marks {
    int mark;
    struct Target { bolt::cl::view<int> items; } target;
    void operator()(int i) const { target.items.begin()[i] = mark; }
  };
);

BOLT_FUNCTOR(Cursor, struct Cursor {
  bolt::cl::view<const int> table;
  mutable unsigned next = 0;
  int operator()() const { return table[next++]; }
};);
// clang-format on

namespace support {
namespace {

namespace bc = bolt::cl;

BACKEND_SUITE(Generators, host_modes());
BACKEND_SUITE(GeneratorsOnDevice, own_strategy());

struct Codeless {
  int operator()(int item) const { return -item; }
};

class Automatic : public testing::Test {
 protected:
  Automatic() { ctl.setForceRunMode(control::Automatic); }

  static std::string choice_of(const std::function<void()>& call) {
    const bc::profile profile;
    call();
    std::string choice;
    for (const bc::activity& each : profile.activities()) {
      if (each.kind == bc::activity_kind::path) choice = each.name + ", " + each.reason;
    }
    return choice;
  }

  control ctl;
};

TEST_P(Generators, GiveTheStandardsSequence) {
  Device<int> items(100'003);
  bc::generate(ctl, WHOLE(items), Ticket());
  EXPECT_TRUE(holds(items, indices(items.size())));

  int next = 0;
  bc::generate(ctl, WHOLE(items), [&] { return next++; });
  EXPECT_TRUE(holds(items, indices(items.size())));

  Device<int> counter(1, 0);
  const bc::view<int> count(counter);
  bc::generate(ctl, WHOLE(items), BOLT_LAMBDA((count), () { return count[0]++; }));
  EXPECT_TRUE(holds(items, indices(items.size())));
}

TEST_P(GeneratorsOnDevice, AreRefusedOnlyIfTheyChange) {
  Device<int> items(3, 7);
  EXPECT_REFUSAL(bc::generate(ctl, WHOLE(items), Ticket()), "Ticket keeps state");
  const Device<int> table{1, 2, 3};
  EXPECT_REFUSAL(bc::generate(ctl, WHOLE(items), Cursor{table}), "Cursor keeps state");
  EXPECT_EQ(items, Ints(3, 7));
  bc::generate(ctl, WHOLE(items), Always{4});
  EXPECT_EQ(items, Ints(3, 4));
}

TEST_F(Automatic, TakesAViewInAFunctorForDeviceData) {
  Device<int> items(3);
  const bc::view<int> all(items);
  const bc::counting_iterator<int> zero(0);
  EXPECT_EQ(choice_of([&] { bc::for_each_n(ctl, zero, 3, Marks{5, {all}}); }),
            "opencl, the data is there");
  EXPECT_EQ(items, Ints(3, 5));

  const std::array<long, 3> no_view{1, 2, 3};
  EXPECT_EQ(choice_of([&] {
              bc::for_each_n(ctl, zero, 3,
                             BOLT_LAMBDA((no_view), (int i) { return no_view[0] + i; }));
            }),
            "serial, there is little work");
}

TEST_F(Automatic, SaysOnceThatDeviceDataGoesToTheHost) {
  Ints on_host(3, 1);
  Device<int> items = on_host;
  testing::internal::CaptureStderr();
  bc::transform(ctl, WHOLE(on_host), on_host.begin(), Codeless());
  EXPECT_EQ(testing::internal::GetCapturedStderr(), "");

  testing::internal::CaptureStderr();
  const std::string choice =
      choice_of([&] { bc::transform(ctl, WHOLE(items), items.begin(), Codeless()); });
  bc::count_if(ctl, WHOLE(items), Codeless());
  const std::string said = testing::internal::GetCapturedStderr();
  EXPECT_EQ(items, Ints(3, -1));
  EXPECT_TRUE(choice.starts_with("serial") &&
              choice.find("Codeless has no device code") < choice.size())
      << choice;
  EXPECT_EQ(std::ranges::count(said, '\n'), 1) << said;
  EXPECT_TRUE(said.find("Codeless") < said.find("BOLT_FUNCTOR") && said.ends_with("BOLT_LAMBDA\n"))
      << said;
}

TEST_F(Automatic, SaysSoOfAPlainLambdaWithAViewToo) {
  Device<int> items(3);
  testing::internal::CaptureStderr();
  bc::for_each_n(ctl, bc::counting_iterator<short>(0), 3,
                 [all = bc::view(items)](short i) { all.begin()[i] = i; });
  EXPECT_NE(testing::internal::GetCapturedStderr().find("BOLT_LAMBDA"), std::string::npos);
  EXPECT_EQ(items, indices(3));
}

}  // namespace
}  // namespace support
