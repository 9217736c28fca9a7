// std::span over each address space. test/dialect compares its members with the host's.
#include <numeric>
#include <span>

#include "bolt/cl/lambda.h"
#include "kernels/support.h"

namespace kernels_test::spans {

using bolt::cl::local_view, bolt::cl::view;

// clang-format off
// NOLINTBEGIN(modernize-avoid-c-arrays): device code
BOLT_DEVICE_CODE(
  inline int total(std::span<const int> items) { return std::accumulate(items.begin(), items.end(), 0); }
  inline void count_from(int first, std::span<int> items) { std::iota(items.begin(), items.end(), first); }
)

BOLT_KERNEL(totals, (view<const int> in, local_view<int> shared, view<int> out) {
  BOLT_LOCAL int tile[3];
  int own[2];
  count_from(10, shared);
  count_from(20, tile);
  count_from(30, own);
  count_from(40, out.subview(5, 2));
  const std::span<int> results = out;
  results[0] = total(in);
  results[1] = total(in.subview(1, 2));
  results[2] = total(shared);
  results[3] = total(tile);
  results[4] = total(own);
})
// NOLINTEND(modernize-avoid-c-arrays)
// clang-format on

namespace {

MODE_SUITE(Span);

TEST_P(Span, ServesEveryAddressSpace) {
  const device_vector<int> in{1, 2, 4, 8};
  device_vector<int> out(7);
  launch(ctl, totals, 1, in, local_view<int>(4), out);
  EXPECT_EQ(contents(out), (Ints{15, 6, 46, 63, 61, 40, 41}));
}

TEST(SpanOfTheHost, DoesNotReachTheDevice) {
  const Ints table{5, 6};
  const std::span<const int> items = table;
  const auto look_up = BOLT_LAMBDA((items), (int i) { return items[static_cast<size_t>(i)]; });
  EXPECT_REFUSED(functors_test::mapped(device(), Ints{1}, look_up), "pointer");
}

}  // namespace
}  // namespace kernels_test::spans
