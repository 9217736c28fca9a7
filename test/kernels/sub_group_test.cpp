// The sub-group functions, against the standard's algorithms on the lanes that the device reports.
#include <algorithm>
#include <map>
#include <numeric>

#include "bolt/cl/lambda.h"
#include "kernels/support.h"
#include "support/backends.h"

namespace kernels_test::lanes {

using bolt::cl::view;

// clang-format off
BOLT_DEVICE_CODE(
  // A function `scale * x + shift`. Its six bytes are no whole number of words.
  struct Line {
    unsigned short scale, shift, mark;
    bool operator==(const Line&) const = default;
  };
  struct Then {
    Line operator()(Line f, Line g) const {
      return {static_cast<unsigned short>(1U * g.scale * f.scale), static_cast<unsigned short>(1U * g.scale * f.shift + g.shift), f.mark};
    }
  };
  inline Line line_of(size_t i) {
    return {static_cast<unsigned short>(2 * i + 3), static_cast<unsigned short>(i * i), static_cast<unsigned short>(i)};
  }
  inline bool votes(size_t i) { return i % 3 == 0 || i % 7 == 0; }

  struct Report {
    size_t group;
    int id, count, lane, size;
    Line mirrored, last, through, before, all;
    std::uint64_t ballot;
    bool any_first, all_but_first;
    size_t neighbour;
    double sum;
  };
)

BOLT_KERNEL(report_lanes, (view<Report> reports, bolt::cl::local_view<size_t> board) {
  using namespace bolt::cl;
  const size_t i = get_global_id(1) * get_global_size(0) + get_global_id(0);
  const Line own = line_of(i);
  Report& report = reports[i];
  report.group = get_group_id(1) * get_num_groups(0) + get_group_id(0);
  report.id = sub_group_id();
  report.count = sub_group_count();
  const int lane = report.lane = sub_group_lane();
  const int size = report.size = sub_group_size();
  report.mirrored = sub_group_shuffle(own, size - 1 - lane);
  report.last = sub_group_broadcast(own, size - 1);
  report.through = sub_group_inclusive_scan(own, Then());
  report.before = sub_group_exclusive_scan(own, {5, 6, 7}, Then());
  report.all = sub_group_reduce(own, Then());
  report.ballot = sub_group_ballot(votes(i));
  report.any_first = sub_group_any(i == 0);
  report.all_but_first = sub_group_all(i != 0);
  report.sum = sub_group_reduce(static_cast<double>(i), std::plus<>());

  const size_t row = sub_group_broadcast(get_local_id(1) * get_local_size(0) + get_local_id(0));
  board[row + static_cast<size_t>(lane)] = i;
  sub_group_barrier();
  report.neighbour = board[row + static_cast<size_t>((lane + 1) % size)];
})

// Sub-groups of one work-group take different numbers of rows.
BOLT_KERNEL(sum_rows, (view<int> sums) {
  using namespace bolt::cl;
  const int step = static_cast<int>(get_num_groups(0)) * sub_group_count();
  const int rows = static_cast<int>(sums.size());
  for (int row = static_cast<int>(get_group_id(0)) * sub_group_count() + sub_group_id(); row < rows; row += step) {
    int sum = 0;
    for (int column = sub_group_lane(); column < row; column += sub_group_size()) sum += column;
    sum = sub_group_reduce(sum, std::plus<>());
    if (sub_group_lane() == 0) sums[static_cast<size_t>(row)] = sum;
  }
})
// clang-format on

namespace {
  namespace detail = bolt::cl::detail;

  /// Both kinds of sub-group, where the device has them.
  support::Backends every_kind_of_lanes() {
    support::Backends backends = support::every_strategy();
    if (backends.back().overrides.strategy != detail::Strategy::subgroup) return backends;
    const detail::Device& device = *detail::target_of(control::getDefault()).device;
    if (!device.offers("cl_intel_subgroups") || !device.offers("cl_khr_subgroup_shuffle"))
      return backends;
    using enum detail::Subgroups::Kind;
    support::Backend other = backends.back();
    other.name += "_of_the_other_kind";
    other.overrides.subgroups = {device.subgroups.kind == intel ? khronos : intel, 4};
    backends.push_back(other);
    return backends;
  }

  class SubGroups : public support::BackendTest {
   protected:
    /// Checks every work-item's report, and returns the size of the largest sub-group.
    int widest_in(const nd_range& range, std::size_t items, std::size_t group_size) {
      device_vector<Report> written(items);
      launch(ctl, report_lanes, range, written, bolt::cl::local_view<std::size_t>(group_size));
      const std::vector<Report> reports = written;
      std::map<std::pair<std::size_t, int>, std::vector<std::size_t>> members;
      for (std::size_t i = 0; i < items; ++i)
        members[{reports[i].group, reports[i].id}].push_back(i);
      for (auto& [place, lanes] : members) {
        std::ranges::sort(lanes, {}, [&](std::size_t i) { return reports[i].lane; });
        expect_results_of(lanes, reports);
      }
      const auto count = static_cast<std::size_t>(reports[0].count);
      EXPECT_EQ(members.size(), (reports.back().group + 1) * count);
      EXPECT_EQ(members.rbegin()->first.second, reports.back().count - 1);
      return std::ranges::max(reports, {}, &Report::size).size;
    }

   private:
    static void expect_results_of(const std::vector<std::size_t>& lanes,
                                  const std::vector<Report>& reports) {
      const std::size_t size = lanes.size();
      ASSERT_LE(size, 64U);
      std::vector<Line> lines(size);
      std::vector<Line> through(size);
      std::vector<Line> before(size);
      std::ranges::transform(lanes, lines.begin(), line_of);
      std::inclusive_scan(lines.begin(), lines.end(), through.begin(), Then());
      std::exclusive_scan(lines.begin(), lines.end(), before.begin(), Line{5, 6, 7}, Then());
      std::uint64_t ballot = 0;
      for (std::size_t lane = 0; lane < size; ++lane)
        ballot |= votes(lanes[lane]) ? std::uint64_t{1} << lane : 0;
      const bool has_first = std::ranges::count(lanes, 0U) > 0;

      for (std::size_t lane = 0; lane < size; ++lane) {
        const Report& seen = reports[lanes[lane]];
        SCOPED_TRACE(lanes[lane]);
        ASSERT_EQ(std::pair(seen.lane, seen.size), (std::pair<int, int>(lane, size)));
        ASSERT_EQ(seen.mirrored, lines[size - 1 - lane]);
        ASSERT_EQ(seen.last, lines.back());
        ASSERT_EQ(seen.through, through[lane]);
        ASSERT_EQ(seen.before, before[lane]);
        ASSERT_EQ(seen.all, through.back());
        ASSERT_EQ(seen.ballot, ballot);
        ASSERT_EQ(std::pair(seen.any_first, seen.all_but_first), std::pair(has_first, !has_first));
        ASSERT_EQ(seen.neighbour, lanes[(lane + 1) % size]);
        ASSERT_EQ(seen.sum, std::reduce(lanes.begin(), lanes.end()));
      }
    }
  };
  INSTANTIATE_TEST_SUITE_P(, SubGroups, testing::ValuesIn(every_kind_of_lanes()),
                           testing::PrintToStringParamName());

  TEST_P(SubGroups, HaveLanesJustWhereTheStrategyDoes) {
    const int widest = widest_in(nd_range(192).in_groups_of(64), 192, 64);
    const auto strategy = GetParam().overrides.strategy;
    if (strategy == detail::Strategy::subgroup && !detail::target_of(ctl).device->is_pocl) {
      EXPECT_GT(widest, 1);
    } else {
      EXPECT_EQ(widest, strategy == detail::Strategy::nvidia ? 32 : 1);
    }
  }

  TEST_P(SubGroups, WorkInGroupsOfAnyShape) {
    widest_in(nd_range(90).in_groups_of(45), 90, 45);
    widest_in(nd_range(400).in_groups_of(200), 400, 200);
    widest_in(nd_range(12, 14).in_groups_of(6, 7), 168, 42);
    widest_in(3, 3, 3);
  }

  TEST_P(SubGroups, MayEachTakeTheirOwnPath) {
    device_vector<int> sums(101);
    launch(ctl, sum_rows, nd_range(192).in_groups_of(64), sums);
    Ints expected = iota(sums.size());
    std::exclusive_scan(expected.begin(), expected.end(), expected.begin(), 0);
    EXPECT_EQ(contents(sums), expected);
  }

  TEST_P(SubGroups, HaveOneLaneInAnAlgorithm) {
    const auto alone = BOLT_LAMBDA((), (int v) {
      return bolt::cl::sub_group_reduce(v, std::plus<>()) * bolt::cl::sub_group_size();
    });
    EXPECT_EQ(functors_test::mapped(ctl, iota(100), alone), iota(100));
  }

}  // namespace
}  // namespace kernels_test::lanes
