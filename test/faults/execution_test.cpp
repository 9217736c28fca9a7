// What stands between the launchers and the driver: overlaps, arguments and tiles that do not fit.
#include <array>
#include <string>

#include "bolt/cl/device_vector.h"
#include "execution/footprint.h"
#include "faults/failing_driver.h"
#include "launchers/launchers.h"
#include "support/backends.h"

namespace bolt::cl::detail {
namespace {

TEST(Footprints, TellInPlaceFromCrossingAndApart) {
  std::array<int, 20> items{};
  const auto on_host = [&](std::size_t first, Reach reach = Reach::own_position) {
    const Range range{.use = {.count = 10, .reach = reach},
                      .host = reinterpret_cast<std::byte*>(&items.at(first))};
    return Footprint(Term{.kind = Term::Kind::range, .type = &device_type<int>(), .range = range});
  };
  EXPECT_EQ(on_host(0).with(on_host(0)), Overlap::in_place);
  EXPECT_EQ(on_host(0).with(on_host(0, Reach::anywhere)), Overlap::crossing);
  EXPECT_EQ(on_host(0).with(on_host(9)), Overlap::crossing);
  EXPECT_EQ(on_host(0).with(on_host(10)), Overlap::apart);
}

TEST(Footprints, PartTwoStretchesOfOneVector) {
  device_vector<int> items(20);
  const auto stretch = [&](Index first) {
    return describe(detail::in_place(items.begin() + first, 10));
  };
  EXPECT_TRUE(is_written_by(stretch(0), stretch(0)));
  EXPECT_TRUE(is_written_by(stretch(9), stretch(0)));
  EXPECT_FALSE(is_written_by(stretch(0), stretch(10)));
}

class Execution : public testing::Test {
 protected:
  static constexpr std::size_t local_bytes = 2048;

  Execution() {
    support::Backend{"", control::OpenCL, {Strategy::gpu, DeviceLimits{256, local_bytes, true}}}
        .apply_to(ctl);
  }

  control ctl;
  const Request request{ctl, "test", {}};
};

TEST_F(Execution, RefusesArgumentsOfAnotherKindSizeOrType) {
  Call call(request);
  const Term ints = scratch_term(call, device_type<int>(), 1);
  const auto kernel = call.program({{"copy_chunks", {&ints, &ints}}})[0];
  const auto error_of = [&](const auto&... arguments) -> std::string {
    try {
      call.launch(kernel, {1}, arguments...);
      return "";
    } catch (const Error& error) {
      return error.err() == CL_INVALID_KERNEL_ARGS ? error.what() : "another error";
    }
  };
  const Spans one{1, 1};
  cl_mem buffer = ints.range.buffer;
  EXPECT_TRUE(error_of(one, ints).starts_with(kernel->name + " was given the wrong number"));
  EXPECT_TRUE(error_of(Index{1}, ints, ints).starts_with("argument 1 "));
  EXPECT_TRUE(error_of(one, Index{0}, Index{0}, ints).starts_with("argument 2 "));
  EXPECT_TRUE(error_of(one, buffer, buffer, ints).starts_with("argument 3 "));
  EXPECT_TRUE(error_of(one, buffer, 0.0, ints).starts_with("argument 3 "));
  EXPECT_TRUE(
      error_of(one, ints, array_term(device_type<short>(), buffer)).starts_with("argument 4 "));
  EXPECT_TRUE(
      error_of(one, ints, array_term(device_type<float>(), buffer)).starts_with("argument 4 "));
  EXPECT_EQ(error_of(one, ints, ints), "");
}

TEST_F(Execution, ShowsTheDriverOnlyATileThatFitsLocalMemory) {
  Call call(request);
  const Term items = array_term(device_type<int>(), nullptr);
  static constexpr less<int> order;
  const Term by_key = device_accessor_term("ByKey", {describe(order)});
  const auto fit = [&] {
    // Tiles of 5120, 2560 and 1280 bytes, whatever the device has.
    const auto pick = [](const Target& target) {
      return TilePolicy{static_cast<Index>(target.limits.group_size), 1, 5};
    };
    return TileFitter(call).fit_surely(pick, {{"sort_tiles", {tried_policy, &items, &by_key}}});
  };
  const long builds = fault_test::driver.builds;
  const Tiled cold = fit();
  EXPECT_EQ(cold.policy.threads, 64);
  EXPECT_EQ(fault_test::driver.builds, builds + 1);

  const long calls = fault_test::driver.calls;
  EXPECT_EQ(&fit().program, &cold.program);
  EXPECT_EQ(fault_test::driver.calls, calls);
}

}  // namespace
}  // namespace bolt::cl::detail
