// Kernels: ranges, groups, atomics, lookup, plain programs and contexts.
#include <algorithm>
#include <boost/algorithm/string/replace.hpp>
#include <filesystem>
#include <fstream>
#include <random>
#include <thread>

#include "bolt/cl/vec.h"
#include "kernels/shared.h"
#include "kernels/support.h"

using bolt::cl::local_view, bolt::cl::view;

// clang-format off
// NOLINTBEGIN(modernize-avoid-c-arrays): device code
#define TILE 4  // NOLINT(modernize-macro-to-enum): the device must apply it too

BOLT_KERNEL(locate, (view<int> out) {
  size_t digits = get_work_dim();
  // PoCL 7.1 cannot link a loop over the dimensions of `get_group_id` or `get_num_groups`.
  const size_t group[] = {get_group_id(0), get_group_id(1), get_group_id(2)};
  const size_t groups[] = {get_num_groups(0), get_num_groups(1), get_num_groups(2)};
  for (unsigned d = 0; d < 3; ++d) {
    digits = digits * 10 + group[d];
    digits = digits * 10 + get_local_id(d);
    if (groups[d] * get_local_size(d) != get_global_size(d)) return;
  }
  const size_t row = get_global_id(2) * get_global_size(1) + get_global_id(1);
  out[row * get_global_size(0) + get_global_id(0)] = static_cast<int>(digits);
})

BOLT_KERNEL(transpose_tiles, (view<const int> in, view<int> out, local_view<int> spare, bool negates) {
  BOLT_LOCAL int tile[TILE][TILE];
  const size_t x = get_local_id(0);
  const size_t y = get_local_id(1);
  const size_t i = get_global_id(1) * get_global_size(0) + get_global_id(0);
  tile[y][x] = in[i];
  bolt::cl::group_barrier();
  spare[y * TILE + x] = tile[x][y];
  bolt::cl::group_barrier();
  out[i] = negates ? -spare[spare.size() - 1 - (y * TILE + x)] : spare[y * TILE + x];
})

BOLT_DEVICE_CODE(
  // Maps x to a * x + b. Composing them does not commute.
  struct Affine { unsigned a, b; bool operator==(const Affine&) const = default; };
  struct Compose { Affine operator()(Affine f, Affine g) const { return {g.a * f.a, g.a * f.b + g.b}; } };
  struct Totals { Affine all, through, before; bool operator==(const Totals&) const = default; };
)

BOLT_KERNEL(collect, (view<const Affine> in, view<Totals> out) {
  BOLT_LOCAL bolt::cl::group_scratch<Affine, 64> scratch;
  const size_t i = get_global_id(1) * get_global_size(0) + get_global_id(0);
  out[i].all = bolt::cl::group_reduce(scratch, in[i], Compose());
  out[i].through = group_inclusive_scan(scratch, in[i], Compose());
  out[i].before = group_exclusive_scan(scratch, in[i], {3, 5}, Compose());
})

BOLT_KERNEL(contend, (view<int> ints, view<float> floats) {
  using namespace bolt::cl;
  BOLT_LOCAL int in_group;
  const int i = static_cast<int>(get_global_id(0));
  if (get_local_id(0) == 0) in_group = 0;
  group_barrier();
  if (atomic_fetch_add(in_group, 1) == 7) atomic_fetch_add(ints[0], 1);
  atomic_fetch_min(ints[1], -i);
  atomic_fetch_max(ints[2], i);
  atomic_fetch_or(ints[3], 1 << i % 5);
  atomic_fetch_and(ints[4], ~(1 << i % 3));
  atomic_fetch_xor(ints[5], i + 1);
  if (atomic_compare_exchange(ints[6], 0, 9) == 0) atomic_fetch_add(ints[7], 1);
  atomic_fetch_add(ints[8], atomic_exchange(ints[9], 1));
  atomic_fetch_add(floats[0], 0.5F);
  atomic_fetch_min(floats[1], static_cast<float>(-i));
  atomic_fetch_max(floats[2], static_cast<float>(i));
  atomic_fetch_add(floats[3], atomic_exchange(floats[4], 1));
})
BOLT_KERNEL(contend_for_long, (view<std::int64_t> total) { bolt::cl::atomic_fetch_add(total[0], std::int64_t{1} << 32); })

// OpenCL has a function of this name.
BOLT_KERNEL(step, (view<const int> in, view<int> out) { out[get_global_id(0)] = in[get_global_id(0)] + 1; })

BOLT_KERNEL(diverging, (size_t odd_one, int how) {
  if (get_local_id(0) != odd_one) {
    if (how != 0) bolt::cl::group_barrier();
  } else if (how != 1) {
    bolt::cl::group_barrier();
  }
})

// An error must not unwind the work-items that wait in this.
BOLT_DEVICE_CODE(inline void meet() noexcept { bolt::cl::group_barrier(); })

BOLT_KERNEL(overrunning_between_barriers, (local_view<int> tile) {
  meet();
  tile[get_local_id(0)] = 0;
  meet();
})

BOLT_KERNEL(overrunning, (local_view<int> tile) {
  bolt::cl::group_barrier();
  tile[get_local_id(0)] = 0;
})

constexpr int asserting_line = __LINE__ + 3;
BOLT_KERNEL(asserting, (int bad) {
  const int i = static_cast<int>(get_global_id(0));
  BOLT_ASSERT(i != bad, i);
  bolt::cl::group_barrier();
})
// NOLINTEND(modernize-avoid-c-arrays)
// clang-format on

namespace kernels_test {
namespace {

using bolt::cl::find_kernel, bolt::cl::program;

MODE_SUITE(Launch);

TEST_P(Launch, NumbersWorkItemsInOneToThreeDimensions) {
  for (const nd_range& range : {nd_range(6).in_groups_of(3), nd_range(4, 6).in_groups_of(2, 3),
                                nd_range(2, 6, 4).in_groups_of(1, 3, 2)}) {
    const auto& [width, height, depth] = range.global().sizes;
    Ints expected;
    for (std::size_t i = 0; i < width * height * depth; ++i) {
      const std::array id{i % width, i / width % height, i / width / height};
      std::size_t digits = range.global().dimensions;
      for (std::size_t d = 0; d < 3; ++d) {
        digits =
            digits * 100 + id[d] / range.group().sizes[d] * 10 + id[d] % range.group().sizes[d];
      }
      expected.push_back(static_cast<int>(digits));
    }
    device_vector<int> out(expected.size());
    launch(ctl, locate, range, out);
    EXPECT_EQ(contents(out), expected);
  }
}

TEST_P(Launch, ChoosesGroupsForAnySize) {
  for (const std::size_t size : {0U, 1U, 67U, 1000U}) {
    const device_vector<int> in = on_device(iota(size));
    device_vector<int> out(size);
    launch(ctl, step, size, in, out);
    Ints expected = iota(size + 1);
    expected.erase(expected.begin());
    EXPECT_EQ(contents(out), expected);
  }
}

TEST_P(Launch, SharesLocalMemoryAcrossBarriers) {
  const device_vector<int> in = on_device(iota(96));
  device_vector<int> out(96);
  launch(ctl, transpose_tiles, nd_range(12, 8).in_groups_of(4, 4), in, out, local_view<int>(16),
         true);
  for (int y = 0; y < 8; ++y) {
    for (int x = 0; x < 12; ++x) {
      const int from = (y / 4 * 4 + 3 - x % 4) * 12 + x / 4 * 4 + 3 - y % 4;
      EXPECT_EQ(out[static_cast<std::size_t>(y * 12 + x)], -from);
    }
  }
}

TEST_P(Launch, ReducesAndScansGroupsInOrder) {
  for (const auto& [width, height] : {std::pair(1U, 1U), {7U, 3U}, {64U, 1U}}) {
    std::vector<Affine> items;
    std::vector<Totals> expected;
    for (unsigned group = 0; group < 3; ++group) {
      Affine total{1, 0};
      for (unsigned i = 0; i < width * height; ++i) {
        const Affine before = Compose()({3, 5}, total);
        total = Compose()(total, items.emplace_back(2 * i + 3, i + group));
        expected.push_back({{}, total, before});
      }
      for (std::size_t i = expected.size() - std::size_t{width} * height; i < expected.size(); ++i)
        expected[i].all = total;
    }
    const device_vector<Affine> in(items.begin(), items.end());
    device_vector<Totals> out(items.size());
    launch(ctl, collect, nd_range(width, 3 * height).in_groups_of(width, height), in, out);
    EXPECT_EQ(contents(out), expected);
  }
}

TEST_P(Launch, ChoosesGroupsThatSuitLocalMemory) {
  const device_vector<Affine> in(8192, Affine{1, 1});
  device_vector<Totals> out(in.size());
  launch(ctl, collect, in.size(), in, out);
  EXPECT_EQ(std::ranges::count(contents(out), (Affine{1, 64}), &Totals::all), 8192);
}

TEST_P(Launch, HasAtomics) {
  device_vector<int> ints = on_device({0, 0, 0, 0, 255, 0, 0, 0, 0, 0});
  device_vector<float> floats(5);
  launch(ctl, contend, nd_range(400).in_groups_of(8), ints, floats);
  EXPECT_EQ(contents(ints), (Ints{50, -399, 399, 31, 248, 400, 9, 1, 399, 1}));
  EXPECT_EQ(contents(floats), (std::vector<float>{200, -399, 399, 399, 1}));
}

TEST_P(Launch, HasAtomicsOf64BitsOrSaysThatTheDeviceLacksThem) {
  device_vector<std::int64_t> total(1);
  if (GetParam() == control::OpenCL && !device_of(ctl).offers("cl_khr_int64_base_atomics")) {
    EXPECT_REFUSED(launch(ctl, contend_for_long, 400, total), "no atomics of 64 bits");
    return;
  }
  launch(ctl, contend_for_long, nd_range(400).in_groups_of(8), total);
  EXPECT_EQ(total[0], std::int64_t{400} << 32);
}

TEST_P(Launch, RefusesBadRangesAndViews) {
  device_vector<int> out(4, 9);
  EXPECT_REFUSED(launch(ctl, locate, -1, out), "-1 is no number of work-items");
  EXPECT_REFUSED(launch(ctl, locate, {1LL << 40, 1LL << 40}, out), "is no number");
  EXPECT_REFUSED(launch(ctl, locate, nd_range(4).in_groups_of(3), out), "do not tile");
  EXPECT_REFUSED(launch(ctl, locate, nd_range(4).in_groups_of(0), out), "do not tile");
  EXPECT_REFUSED(launch(ctl, locate, nd_range(2, 2).in_groups_of(2), out), "range of 2 x 2");
  EXPECT_REFUSED(launch(ctl, locate, nd_range(1 << 20).in_groups_of(1 << 20), out), "the limit");
  const view<int> whole(out);
  out.pop_back();
  EXPECT_REFUSED(launch(ctl, locate, 4, whole), "longer than its device_vector");
  EXPECT_EQ(contents(out), Ints(3, 9));
}

TEST_P(Launch, ReportsAFailedAssertAndStrandsNobody) {
  ctl.setDebugMode(control::debug::Assert);
  launch(ctl, asserting, nd_range(8).in_groups_of(4), -1);
  EXPECT_REFUSED(launch(ctl, asserting, nd_range(8).in_groups_of(4), 6),
                 "launch_test.cpp:" + std::to_string(asserting_line));
}

TEST_P(Launch, RunsInOrderInAContext) {
  device_vector<int> even = on_device(iota(1000));
  device_vector<int> odd(1000);
  const auto map = std::as_const(even).data();
  bolt::cl::compute_context context(ctl);
  for (int round = 0; round < 20; ++round) {
    context.launch(step, 1000, even, odd);
    if (round == 10) odd[5] = odd[5] + 100;
    context.launch(step, 1000, odd, even);
  }
  context.wait();
  EXPECT_EQ(map[5], 145);
  EXPECT_EQ(map[999], 1039);
}

TEST(Context, IsAwaitedByOtherQueuesAndOutlivesItsVectors) {
  for (const bool out_of_order : {false, true}) {
    const cl_command_queue_properties properties =
        out_of_order ? CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE : 0;
    constexpr std::size_t size = 1 << 16;
    bolt::cl::compute_context context{control(runtime_test::second_queue(properties))};
    device_vector<int> items(size);
    for (int round = 0; round < 50; ++round) context.launch(step, size, items, items);
    {
      device_vector<int> brief(size);
      context.launch(step, size, items, brief);
    }
    launch(device(), step, size, items, items);
    EXPECT_EQ(contents(items), Ints(size, 51));
  }
}

TEST(Threads, MayLaunchOneKernelAtOnce) {
  const auto work = [](int thread) {
    device_vector<int> items(100, thread);
    const control ctl = in_mode(thread % 2 == 0 ? control::OpenCL : control::MultiCoreCpu);
    for (int round = 0; round < 30; ++round) launch(ctl, step, 100, items, items);
    EXPECT_EQ(contents(items), Ints(100, thread + 30));
  };
  const std::array threads{std::jthread(work, 0), std::jthread(work, 1), std::jthread(work, 2),
                           std::jthread(work, 3)};
}

TEST(HostBackEnd, ReportsDivergenceInsteadOfHanging) {
  for (const auto mode : {control::SerialCpu, control::MultiCoreCpu}) {
    for (const std::size_t odd_one : {0U, 2U}) {
      for (const int how : {0, 1, 2}) {
        EXPECT_REFUSED(launch(in_mode(mode), diverging, nd_range(8).in_groups_of(4), odd_one, how),
                       "the same barriers");
      }
    }
    launch(in_mode(mode), diverging, nd_range(8).in_groups_of(4), 4, 1);
  }
}

TEST(HostBackEnd, ChecksBounds) {
  const control ctl = in_mode(control::SerialCpu);
  device_vector<int> items(5);
  EXPECT_REFUSED(launch(ctl, step, 6, items, items),
                 "step, in work-item (5): index 5 is out of range for a view of 5 items");
  EXPECT_REFUSED(launch(ctl, overrunning, nd_range(4).in_groups_of(4), local_view<int>(3)),
                 "work-item (3): index 3");
  EXPECT_REFUSED(
      launch(ctl, overrunning_between_barriers, nd_range(4).in_groups_of(4), local_view<int>(0)),
      "work-item (0): index 0");
  device_vector<Affine> in(65);
  device_vector<Totals> out(65);
  EXPECT_REFUSED(launch(ctl, collect, nd_range(65).in_groups_of(65), in, out), "a group of 65");
  EXPECT_REFUSED(get_global_id(0), "only inside a kernel");
}

TEST(Device, ChecksBoundsUnderAsserts) {
  control ctl = device();
  ctl.setDebugMode(control::debug::Assert);
  device_vector<int> items(5);
  EXPECT_REFUSED(launch(ctl, step, 6, items, items), "index < view_size");
  EXPECT_REFUSED(launch(ctl, step, 1 << 20, items, items), "index < view_size");
  device_vector<int> none;
  EXPECT_REFUSED(launch(ctl, step, 1, none, none), "index < view_size");
}

TEST(Device, RefusesTooMuchLocalMemory) {
  EXPECT_REFUSED(launch(device(), overrunning, 1, local_view<int>(1 << 30)), "local memory");
}

TEST(Lookup, ChecksNamesAndParameters) {
  device_vector<int> items = on_device({1, 2});
  launch(in_mode(control::SerialCpu), find_kernel<view<int>, int>("elsewhere::scale"), 2, items, 3);
  EXPECT_EQ(contents(items), (Ints{3, 6}));
  EXPECT_EQ(find_kernel<view<int>>("shared::math::in_header").name(), "shared::math::in_header");
  EXPECT_EQ(std::ranges::count(bolt::cl::kernel_names(), "shared::math::in_header"), 1);
  EXPECT_REFUSED(find_kernel<>("scale"), "elsewhere::scale");
  EXPECT_REFUSED(find_kernel<view<int>>("elsewhere::scale"), "takes (bolt::cl::view<int>, int)");
  EXPECT_REFUSED((find_kernel<view<int>, float>("elsewhere::scale")),
                 "not (bolt::cl::view<int>, float)");
}

TEST(Lookup, GivesSourceAndBinary) {
  EXPECT_TRUE(contains(step.source(), "__kernel void step_kernel("));
  EXPECT_TRUE(contains(step.binary(), "step_kernel"));
}

struct Limits {
  int low, high;
};

const std::string plain_text = R"(// Plain OpenCL C, as a user would have it.
#include "offset.h"

#define MIRROR(i) \
  (get_local_size(0) - 1 - (i))

typedef struct {
  int low, high;
} Limits;

__kernel void reverse_groups(__global const int* in, __global int* out, __local int* tile,
                             Limits limits, uint shift) {
  tile[get_local_id(0)] = clamp(in[get_global_id(0)], limits.low, limits.high);
  barrier(CLK_LOCAL_MEM_FENCE);
  out[get_global_id(0)] = (tile[MIRROR(get_local_id(0))] << shift) + OFFSET;
}

__kernel void spread(__constant float* in, __global float4* out) { out[0] = (float4)(in[0]); }
)";

auto reverse_groups(const program& text) {
  return find_kernel<view<const int>, view<int>, local_view<int>, Limits, unsigned>(
      text, "reverse_groups");
}

TEST(Program, LoadsFilesHoweverTheyWereSaved) {
  const std::filesystem::path folder =
      testing::TempDir() + "bolt kernels " + std::to_string(std::random_device()());
  std::filesystem::create_directory(folder);
  std::ofstream(folder / "offset.h") << "#define OFFSET 100\n";
  const std::string from_windows =
      "\xEF\xBB\xBF" + boost::replace_all_copy(plain_text, "\n", "\r\n");
  for (const std::string& text : {plain_text, from_windows}) {
    std::ofstream(folder / "plain.cl", std::ios::binary) << text;
    const program loaded = program::from_file((folder / "plain.cl").string());
    const device_vector<int> in = on_device(iota(6));
    device_vector<int> out(6);
    launch(device(), reverse_groups(loaded), nd_range(6).in_groups_of(3), in, out,
           local_view<int>(3), {1, 4}, 1);
    EXPECT_EQ(contents(out), (Ints{104, 102, 102, 108, 108, 106}));
  }
  std::filesystem::remove_all(folder);
}

TEST(Program, ChecksNamesAndParameters) {
  const program text(
      boost::replace_all_copy(plain_text, "#include \"offset.h\"", "#define OFFSET 100"));
  const auto spread = find_kernel<view<const float>, view<bolt::cl::float4>>(text, "spread");
  find_kernel<view<float>, view<cl_float4>>(text, "spread");
  EXPECT_REFUSED(find_kernel<>(text, "absent"), "it has reverse_groups, spread");
  EXPECT_REFUSED(find_kernel<view<float>>(text, "spread"), "global float4*)");
  EXPECT_REFUSED((find_kernel<view<int>, view<cl_float4>>(text, "spread")), "takes");
  EXPECT_REFUSED((find_kernel<view<float>, view<bolt::cl::int4>>(text, "spread")), "takes");
  EXPECT_REFUSED((find_kernel<view<float>, view<const cl_float4>>(text, "spread")), "takes");
  EXPECT_REFUSED((find_kernel<float, view<cl_float4>>(text, "spread")), "takes");

  device_vector<float> in(2, 1.5F);
  device_vector<bolt::cl::float4> out(1);
  EXPECT_REFUSED(launch(in_mode(control::SerialCpu), spread, 1, in, out), "only as device code");
  EXPECT_REFUSED(launch(device(), spread, 1, view(in).subview(1, 1), out), "must start where");
  launch(device(), spread, 1, in, out);
  EXPECT_EQ(contents(out)[0], bolt::cl::float4(1.5F));
}

#if __has_builtin(__builtin_clear_padding)
TEST(Program, ChecksWhereAStructsMembersLie) {
  struct Tagged {
    int value;
    char tag;
  };
  const program text("typedef struct { char tag; int value; } S; kernel void k(global S* s) {}");
  EXPECT_REFUSED(find_kernel<view<Tagged>>(text, "k"), "takes (global");
}
#endif

TEST(GroupScratch, RefusesALargerGroupOnTheDevice) {
  const device_vector<Affine> in(128);
  device_vector<Totals> out(128);
  EXPECT_REFUSED(launch(device(), collect, nd_range(128).in_groups_of(128), in, out),
                 "a group_scratch for 64 work-items cannot serve a group of 128");
}

TEST(Program, FailsAtItsOwnLine) {
  EXPECT_REFUSED(program::from_file("absent.cl"), "absent.cl");
  EXPECT_REFUSED(find_kernel<>(program("\r\nkernel void k() {\r\n  int x = ;\r\n}", "k.cl"), "k"),
                 "k.cl:3");
  EXPECT_REFUSED(find_kernel<>(program(""), "k"), "it has none");
}

template <class... Arguments>
concept StepTakes = requires(Arguments... arguments) { launch(step, 1, arguments...); };
static_assert(StepTakes<const device_vector<int>, device_vector<int>>);
static_assert(!StepTakes<device_vector<int>, const device_vector<int>>);
static_assert(!StepTakes<device_vector<int>, device_vector<float>>);
static_assert(!StepTakes<device_vector<int>>);

}  // namespace
}  // namespace kernels_test
