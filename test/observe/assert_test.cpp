// BOLT_ASSERT in the algorithms' functors.
#include <algorithm>
#include <future>
#include <set>

#include "observe/checking.h"

// clang-format off
constexpr int below_line = __LINE__ + 7;
BOLT_FUNCTOR(Below, struct Below {
  int limit;
  int operator()(int x) const {
    BOLT_ASSERT(x >= 0);
    return checked(x) + 1;
  }
  constexpr int checked(int x) const { BOLT_ASSERT(x < limit, x, 2 * x, 0.5f * static_cast<float>(x)); return x; }
};);

// Holds only for what the tests put in, so it fails if a kernel hands it padding or stale memory.
BOLT_FUNCTOR(CheckedMaximum, struct CheckedMaximum {
  int forbidden;
  int operator()(int a, int b) const {
    BOLT_ASSERT(a >= 1000000 && a < 2000000 && b >= 1000000 && b < 2000000, a, b);
    BOLT_ASSERT(b != forbidden && a != forbidden);
    return a < b ? b : a;
  }
};);

BOLT_FUNCTOR(CheckedLess, struct CheckedLess {
  CheckedMaximum maximum;
  bool operator()(int a, int b) const { return maximum(a, b) != a; }
};);
// clang-format on

struct Odd {
  bool operator()(int x) const { return x % 2 != 0; }
};

namespace checking {
namespace {

static_assert(Below{3}.checked(2) == 2, "an assert may stand in a constant expression");

/// Fails for the last `failures` of `count` items.
bolt::cl::log_records transform_failing(const control& ctl, int count, int failures) {
  std::vector<int> items = positions(count);
  return FAILURES_OF(
      bolt::cl::transform(ctl, items.begin(), items.end(), items.begin(), Below{count - failures}));
}

ASSERTING_SUITE(Asserts, support::every_strategy());

TEST_P(Asserts, GiveTheUsersOwnPlaceAndTypedValues) {
  const bolt::cl::log_records failures = transform_failing(ctl, 5000, 1);
  ASSERT_EQ(failures.total(), 1U);
  const bolt::cl::log_record& record = failures.kept.at(0);
  EXPECT_EQ(record.file, __FILE__);
  EXPECT_EQ(record.line, below_line);
  EXPECT_EQ(record.condition, "x < limit");
  EXPECT_TRUE(to_string(record).ends_with(
      ": x = 4999 (int), 2 * x = 9998 (int), 0.5f * static_cast<float>(x) = 2499.5 (float)"))
      << to_string(record);
}

TEST_P(Asserts, CountEveryFailureAndKeepWholeRecords) {
  const bolt::cl::log_records failures = transform_failing(ctl, 100'000, 70'001);
  EXPECT_EQ(failures.kept.size(), 1024U);
  EXPECT_EQ(failures.dropped, 70'001U - 1024);
  std::set<std::int64_t> seen;
  for (const bolt::cl::log_record& record : failures.kept) {
    ASSERT_EQ(integer(record, 1), 2 * integer(record, 0));
    ASSERT_TRUE(seen.insert(integer(record, 0)).second);
  }
  EXPECT_TRUE(std::ranges::is_sorted(failures.kept, {},
                                     [](const auto& record) { return record.item.global_id[0]; }));
  EXPECT_EQ(transform_failing(ctl, 100'000, 0).total(), 0U) << "the next call starts afresh";
}

TEST_P(Asserts, LetTheCallFinish) {
  std::vector<int> items = positions(3000);
  EXPECT_REFUSAL(bolt::cl::transform(ctl, items.begin(), items.end(), items.begin(), Below{10}),
                 "; 2990 failures in transform");
  EXPECT_TRUE(std::equal(items.begin(), items.end(), bolt::cl::counting_iterator<int>(1)));
}

TEST_P(Asserts, SeeOnlyRealItemsAndStrandNobody) {
  for (const int count : {2, 33, 1000, 70'001}) {
    std::vector<int> rising = positions(count);
    for (int& item : rising) item += 1'000'000;
    const std::vector<int> falling(rising.rbegin(), rising.rend());
    for (const int forbidden : {0, rising[rising.size() / 2]}) {
      SCOPED_TRACE(testing::Message() << count << " items, " << forbidden << " forbidden");
      const auto expect_failures = [&](const bolt::cl::log_records& failures) {
        EXPECT_EQ(failures.total() > 0, forbidden != 0);
        for (const auto& record : failures.kept)
          ASSERT_TRUE(record.values.empty()) << to_string(record);
      };
      const CheckedMaximum maximum{forbidden};
      std::vector<int> out(rising.size());
      expect_failures(
          FAILURES_OF(bolt::cl::reduce(ctl, rising.begin(), rising.end(), 1'000'000, maximum)));
      expect_failures(FAILURES_OF(
          bolt::cl::inclusive_scan(ctl, rising.begin(), rising.end(), out.begin(), maximum)));
      EXPECT_EQ(out, rising);
      out = falling;
      expect_failures(
          FAILURES_OF(bolt::cl::sort(ctl, out.begin(), out.end(), CheckedLess{maximum})));
      EXPECT_EQ(out, rising);
    }
  }
}

ASSERTING_SUITE(AssertModes, support::every_mode());

#define POSITIVE(x) BOLT_ASSERT((x) > 0, x)

TEST_P(AssertModes, WorkInLambdasAndInTheHostsMacros) {
  std::vector<int> items{1, -2, 3};
  const int limit = 3;
  const int line = __LINE__ + 3;
  // clang-format off
  const auto checked = BOLT_LAMBDA((limit), (int x) {
    POSITIVE(x);
    BOLT_ASSERT(x < limit, limit);
    return x;
  });
  // clang-format on
  const auto failures =
      FAILURES_OF(bolt::cl::transform(ctl, items.begin(), items.end(), items.begin(), checked));
  ASSERT_EQ(failures.total(), 2U);
  EXPECT_EQ(failures.kept[0].line, line);
  EXPECT_EQ(integer(failures.kept[0], 0), -2);
  EXPECT_EQ(failures.kept[1].line, line + 1);

  ctl.setDebugMode(control::debug::None);
  EXPECT_NO_THROW(bolt::cl::transform(ctl, items.begin(), items.end(), items.begin(), checked));
}

TEST_P(AssertModes, EvaluateNothingWhenOff) {
  const auto counted = BOLT_LAMBDA((), (int x) {
    BOLT_ASSERT((x = 0) != 0, x += 10);
    return x;
  });
  std::vector<int> items{1};
  ctl.setDebugMode(control::debug::None);
  bolt::cl::transform(ctl, items.begin(), items.end(), items.begin(), counted);
  EXPECT_EQ(items[0], 1);
  EXPECT_EQ(counted(1), 1) << "outside any call";
}

TEST_P(AssertModes, KeepThreadsApart) {
  const auto fail = [&](int count) {
    return std::async(std::launch::async, [&, count] {
      for (int round = 0; round < 20; ++round) {
        if (transform_failing(ctl, 70'000, count).total() != static_cast<std::uint64_t>(count))
          return false;
      }
      return true;
    });
  };
  for (auto& thread : std::array{fail(0), fail(3), fail(50)}) EXPECT_TRUE(thread.get());
}

ASSERTING_SUITE(HostAsserts, support::host_modes());

TEST_P(HostAsserts, OutrankTheErrorThatFollows) {
  const std::vector<int> table(5);
  std::vector<int> items = positions(70'000);
  const auto look_up = [&](int i) {
    BOLT_ASSERT(i < 5, i);
    return table.at(static_cast<std::size_t>(i));
  };
  EXPECT_THROW(bolt::cl::transform(ctl, items.begin(), items.end(), items.begin(), look_up),
               bolt::cl::assertion_error);
}

ASSERTING_SUITE(AssertsInText, support::own_strategy());

TEST_P(AssertsInText, NameTheFunctionsLineAndWorkItem) {
  const bolt::cl::function<int()> next("next", R"(int next() {
      BOLT_ASSERT(get_global_id(0) != 700, get_local_id(0), get_group_id(0));
      return 0; })");
  Ints items(1000, 0, CL_MEM_READ_WRITE, true, ctl);
  const auto failures = FAILURES_OF(bolt::cl::generate(ctl, items.begin(), items.end(), next));
  ASSERT_EQ(failures.total(), 1U);
  const bolt::cl::log_record& record = failures.kept[0];
  EXPECT_TRUE(to_string(record).starts_with(
      "function next:2: assertion `get_global_id(0) != 700` failed in bolt_copy"))
      << to_string(record);
  EXPECT_EQ(record.item.global_id, (std::array<std::size_t, 3>{700, 0, 0}));
  EXPECT_EQ(record.values[0].text, std::to_string(record.item.local_id[0]));
  EXPECT_EQ(record.values[1].text, std::to_string(record.item.group_id[0]));
}

TEST_P(AssertsInText, WorkInClCode) {
  const std::vector<int> items{1, 2, 3};
  EXPECT_REFUSAL(bolt::cl::count_if(ctl, items.begin(), items.end(), Odd(), R"(struct Odd {
                   bool operator()(int x) const { BOLT_ASSERT(x != 2, x); return x % 2; } };)"),
                 "cl_code:2: assertion `x != 2` failed");
}

}  // namespace
}  // namespace checking
