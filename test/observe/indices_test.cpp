// Gather and scatter check their indices when asserts are on.
#include "observe/checking.h"

namespace checking {
namespace {

using Indices = std::vector<std::int64_t>;

Indices wrong_indices(const bolt::cl::log_records& failures) {
  Indices wrong;
  for (const bolt::cl::log_record& record : failures.kept) wrong.push_back(integer(record, 1));
  return wrong;
}

ASSERTING_SUITE(IndexChecks, support::every_mode());

TEST_P(IndexChecks, StopAGatherBeforeItWrites) {
  const std::vector<int> items = positions(10);
  const Ints in(items.begin(), items.end(), CL_MEM_READ_WRITE, ctl);
  const std::vector<int> map{0, 7, 8, -2, -3, 2'000'000'000};
  std::vector<int> out(map.size(), -1);
  const auto gather_from = [&](auto first) {
    return wrong_indices(
        FAILURES_OF(bolt::cl::gather(ctl, map.begin(), map.end(), first, out.begin())));
  };
  EXPECT_EQ(gather_from(in.begin() + 2), (Indices{8, -3, 2'000'000'000}));
  EXPECT_EQ(gather_from(in.rbegin() + 2), (Indices{8, -3, 2'000'000'000}));
  EXPECT_EQ(gather_from(bolt::cl::make_transform_iterator(in.begin() + 3, bolt::cl::negate<int>())),
            (Indices{7, 8, 2'000'000'000}));
  EXPECT_EQ(gather_from(items.begin()), (Indices{-2, -3})) << "a host range has no known end";
  EXPECT_EQ(out, std::vector<int>(map.size(), -1));

  EXPECT_REFUSAL(bolt::cl::gather(ctl, map.begin(), map.begin() + 3, in.begin() + 2, out.begin()),
                 "position = 2 (long), index = 8 (long), valid.first = -2 (long), valid.last = 8");
  bolt::cl::gather(ctl, map.begin(), map.begin() + 2, in.begin() + 2, out.begin());
  EXPECT_EQ(out, (std::vector<int>{2, 9, -1, -1, -1, -1}));
}

TEST_P(IndexChecks, StopAScatterAndSkipWhatTheStencilRejects) {
  const std::vector<int> in{10, 20, 30};
  const std::vector<int> map{2, 3, 0};
  const std::vector<int> stencil{1, 0, 1};
  Ints out(3, 0, CL_MEM_READ_WRITE, true, ctl);
  EXPECT_EQ(wrong_indices(FAILURES_OF(
                bolt::cl::scatter(ctl, in.begin(), in.end(), map.begin(), out.begin()))),
            Indices{3});
  EXPECT_EQ(wrong_indices(FAILURES_OF(bolt::cl::scatter_if(ctl, in.begin(), in.end(), map.begin(),
                                                           in.begin(), out.begin()))),
            Indices{3});
  std::vector<int> back(3);
  EXPECT_EQ(wrong_indices(FAILURES_OF(bolt::cl::gather_if(ctl, map.begin(), map.end(), in.begin(),
                                                          out.begin(), back.begin()))),
            Indices{3});
  EXPECT_EQ(std::vector<int>(out.begin(), out.end()), (std::vector<int>{0, 0, 0}));

  bolt::cl::scatter_if(ctl, in.begin(), in.end(), map.begin(), stencil.begin(), out.begin());
  EXPECT_EQ(std::vector<int>(out.begin(), out.end()), (std::vector<int>{30, 0, 10}));
}

}  // namespace
}  // namespace checking
