// BOLT_PRINT, and the values that it and BOLT_ASSERT take.
#include <limits>

#include "observe/checking.h"
#include "observe/log.h"

// clang-format off
BOLT_FUNCTOR(Chatty, struct Chatty {
  enum class Mode : signed char { back = -2 };
  cl_float4 weights;
  template <int A, int B> static int sum() { return A + B; }
  int operator()(int x) const {
    const unsigned char bytes[3] = {1, 2, 255};  // NOLINT(modernize-avoid-c-arrays): under test
    BOLT_PRINT("a \"string\", too", x > 0, Mode::back, -9223372036854775807LL, ~0ULL, 0.1f, 0.1, bytes,
               weights, sum<1, 2>());
    return x;
  }
};);

BOLT_FUNCTOR(Twice, struct Twice {
  int operator()(int x) const {
    BOLT_PRINT(x);
    BOLT_PRINT(-x);
    BOLT_ASSERT(x != 39999);
    return x;
  }
};);
// clang-format on

namespace checking {
namespace {

template <class F>
void run_over(const control& ctl, int count, F f) {
  std::vector<int> items = positions(count);
  bolt::cl::transform(ctl, items.begin(), items.end(), items.begin(), f);
}

ASSERTING_SUITE(Prints, support::every_mode());

TEST_P(Prints, ShowEveryKindOfValue) {
  testing::internal::CaptureStdout();
  run_over(ctl, 1, Chatty{{{1, -2, 0.5F, 4}}});
  const std::string text = testing::internal::GetCapturedStdout();
  EXPECT_TRUE(text.starts_with(__FILE__)) << text;
  EXPECT_EQ(text.substr(text.find("work-item")),
            "work-item 0 (0 of group 0): a \"string\", too, x > 0 = false (bool), "
            "Mode::back = -2 (char), -9223372036854775807LL = -9223372036854775807 (long), "
            "~0ULL = 18446744073709551615 (ulong), 0.1f = 0.1 (float), 0.1 = 0.1 (double), "
            "bytes = {1, 2, 255} (uchar[3]), weights = {1, -2, 0.5, 4} (float4), "
            "sum<1, 2>() = 3 (int)\n");
}

TEST_P(Prints, KeepEachWorkItemsOrder) {
  const bolt::cl::print_capture outer;
  {
    const bolt::cl::print_capture capture;
    run_over(ctl, 3000, Twice());
    const std::vector<bolt::cl::log_record>& prints = capture.prints().kept;
    ASSERT_EQ(prints.size(), 6000U);
    std::int64_t sum = 0;
    for (std::size_t i = 0; i < prints.size(); i += 2) {
      ASSERT_EQ(prints[i].line + 1, prints[i + 1].line);
      ASSERT_EQ(integer(prints[i], 0), -integer(prints[i + 1], 0));
      sum += integer(prints[i], 0);
    }
    EXPECT_EQ(sum, 2999 * 3000 / 2);
  }
  run_over(ctl, 1, Twice());
  ctl.setDebugMode(control::debug::None);
  run_over(ctl, 1, Twice());
  EXPECT_EQ(outer.prints().total(), 2U);
}

ASSERTING_SUITE(ManyPrints, support::own_strategy());

TEST_P(ManyPrints, AreCountedAndLeaveRoomForFailures) {
  const bolt::cl::print_capture capture;
  EXPECT_EQ(FAILURES_OF(run_over(ctl, 40'000, Twice())).kept.size(), 1U);
  EXPECT_EQ(capture.prints().kept.size(), 65'536U);
  EXPECT_EQ(capture.prints().total(), 80'000U);
}

TEST(LogRecords, ReadHalvesAndThreeDimensions) {
  namespace logging = bolt::cl::detail::logging;
  const std::array<std::uint16_t, 4> halves{0x3C00, 0xC100, 0x0001, 0xFC00};
  const std::array<logging::Value, 1> values{{{{"half", 4}, halves.data()}}};
  const auto record = bolt::cl::detail::make_record({7, "a.h", "ok", "h"}, "blur",
                                                    {{5, 2, 0}, {1, 0, 0}, {1, 1, 0}}, values);
  EXPECT_EQ(to_string(record),
            "a.h:7: assertion `ok` failed in blur, work-item (5, 2, 0) ((1, 0, 0) of group "
            "(1, 1, 0)): h = {1, -2.5, 5.9604645e-08, -inf} (half4)");
}

}  // namespace
}  // namespace checking
