// Asserts, prints and profiles in users' own kernels, on the device and on the host back end.
#include "bolt/cl/vec.h"
#include "observe/checking.h"

// clang-format off
constexpr int shared_line = __LINE__ + 4;
BOLT_DEVICE_CODE(
  inline int halved(int x) { return x / 2; }
  inline int not_seven(int x) {
    BOLT_ASSERT(x != 7, halved(x), bolt::cl::half(0.5F), bolt::cl::vec<float, 3>(1, -2, 3));
    return x;
  }
)

constexpr int kernel_line = __LINE__ + 5;
BOLT_KERNEL(mirror_groups, (bolt::cl::view<int> cells, bolt::cl::local_view<int> shared) {
  const size_t i = get_global_id(1) * get_global_size(0) + get_global_id(0);
  const size_t own = get_local_id(1) * get_local_size(0) + get_local_id(0);
  shared[own] = not_seven(cells[i]);
  BOLT_PRINT("before", i);
  bolt::cl::group_barrier();
  BOLT_PRINT("after", i);
  cells[i] = shared[shared.size() - 1 - own];
})
// clang-format on

namespace checking {
namespace {

using Id = std::array<std::size_t, 3>;

class KernelLogs : public AssertingTest {
 protected:
  void launch() {
    bolt::cl::launch(ctl, mirror_groups, range, cells, bolt::cl::local_view<int>(4));
  }

  bolt::cl::nd_range range = bolt::cl::nd_range(4, 2).in_groups_of(2, 2);
  std::vector<int> start = positions(8);
  Ints cells{start.begin(), start.end(), CL_MEM_READ_WRITE, ctl};
  bolt::cl::print_capture capture;
};

INSTANTIATE_TEST_SUITE_P(, KernelLogs, testing::ValuesIn(support::every_mode()),
                         testing::PrintToStringParamName());

TEST_P(KernelLogs, NameTheFailingItemWhichStillMeetsTheBarrier) {
  const bolt::cl::log_records failures = FAILURES_OF(launch());
  ASSERT_EQ(failures.total(), 1U);
  const bolt::cl::log_record& record = failures.kept[0];
  EXPECT_EQ(record.file, __FILE__);
  EXPECT_EQ(record.line, shared_line);
  EXPECT_EQ(record.kernel, "mirror_groups");
  EXPECT_EQ(record.item.global_id, (Id{3, 1, 0}));
  EXPECT_EQ(record.item.local_id, (Id{1, 1, 0}));
  EXPECT_EQ(record.item.group_id, (Id{1, 0, 0}));
  ASSERT_EQ(record.values.size(), 3U);
  EXPECT_EQ(record.values[1].type + record.values[1].text, "half0.5");
  EXPECT_EQ(record.values[2].type + record.values[2].text, "float3{1, -2, 3}");
  EXPECT_EQ(std::vector<int>(cells.begin(), cells.end()), (std::vector{5, 4, 7, 6, 1, 0, 3, 2}));
}

TEST_P(KernelLogs, ListPrintsByWorkItem) {
  cells[7] = 0;
  launch();
  const std::vector<bolt::cl::log_record>& prints = capture.prints().kept;
  ASSERT_EQ(prints.size(), 16U);
  for (std::size_t i = 0; i < prints.size(); ++i) {
    EXPECT_EQ(prints[i].line, kernel_line + (i % 2 == 0 ? 0 : 2));
    EXPECT_EQ(prints[i].values.at(1).text, std::to_string(i / 2));
  }
}

TEST_P(KernelLogs, ThrowFromAComputeContext) {
  bolt::cl::compute_context context(ctl);
  EXPECT_EQ(FAILURES_OF(context.launch(mirror_groups, range, cells, bolt::cl::local_view<int>(4)))
                .total(),
            1U);
}

TEST_P(KernelLogs, AreAbsentWhenOffAndTheLaunchIsProfiled) {
  EXPECT_NE(mirror_groups.source(ctl).find("bolt_log"), std::string::npos);
  ctl.setDebugMode(control::debug::None);
  EXPECT_EQ(mirror_groups.source(ctl).find("bolt_log"), std::string::npos);

  const bolt::cl::profile profile;
  launch();
  EXPECT_EQ(capture.prints().total(), 0U);
  const std::vector<bolt::cl::activity> all = profile.activities();
  for (const auto kind : {bolt::cl::activity_kind::path, bolt::cl::activity_kind::kernel}) {
    const auto found = std::ranges::find(all, kind, &bolt::cl::activity::kind);
    ASSERT_NE(found, all.end());
    EXPECT_EQ(found->call, "mirror_groups");
  }
}

}  // namespace
}  // namespace checking
