// Activities as data, as a summary and as a trace.
#include <boost/property_tree/json_parser.hpp>
#include <filesystem>
#include <thread>

#include "observe/checking.h"
#include "observe/reports.h"

namespace checking {
namespace {

using bolt::cl::activity;
using bolt::cl::activity_kind;
using namespace std::chrono_literals;

std::vector<activity> of_kind(const bolt::cl::profile& profile, activity_kind kind) {
  std::vector<activity> all = profile.activities();
  std::erase_if(all, [&](const activity& each) { return each.kind != kind; });
  return all;
}

std::size_t total_bytes(const std::vector<activity>& activities) {
  std::size_t bytes = 0;
  for (const activity& each : activities) bytes += each.bytes;
  return bytes;
}

void negate_all(const control& ctl, std::vector<int> items) {
  bolt::cl::transform(ctl, items.begin(), items.end(), items.begin(), bolt::cl::negate<int>());
}

control on_new_queue(cl_command_queue_properties properties) {
  const control& usual = control::getDefault();
  return {::cl::CommandQueue(usual.getContext(), usual.getDevice(), properties)};
}

class Profiles : public testing::TestWithParam<cl_command_queue_properties> {
 protected:
  control ctl = on_new_queue(GetParam());
};

INSTANTIATE_TEST_SUITE_P(, Profiles,
                         testing::Values(0, CL_QUEUE_PROFILING_ENABLE,
                                         CL_QUEUE_PROFILING_ENABLE |
                                             CL_QUEUE_OUT_OF_ORDER_EXEC_MODE_ENABLE));

TEST_P(Profiles, HoldEachStepOfACall) {
  negate_all(ctl, positions(1));
  const bolt::cl::profile profile;
  negate_all(ctl, positions(1000));

  std::vector<activity_kind> kinds;
  const std::vector<activity> all = profile.activities();
  for (const activity& each : all) {
    kinds.push_back(each.kind);
    EXPECT_EQ(each.call, "transform");
    EXPECT_EQ(each.call_number, all[0].call_number);
    EXPECT_TRUE(std::ranges::is_sorted(
        std::array{all[0].queued, each.queued, each.submitted, each.started, each.ended}));
    EXPECT_EQ(each.device_times, GetParam() != 0 && each.kind >= activity_kind::copy);
  }
  using enum activity_kind;
  ASSERT_EQ(kinds, (std::vector{call, path, copy, kernel, copy}));
  EXPECT_EQ(all[1].name + ", " + all[1].reason, "opencl, the run mode says so");
  EXPECT_EQ(all[1].items, 1000U);
  EXPECT_EQ(all[2].bytes, 4000U);
  EXPECT_EQ(all[3].bytes, 8000U);
  EXPECT_GT(all[3].duration(), 0ns);
}

TEST_P(Profiles, HoldTheCopiesOfAVector) {
  const std::vector<int> items = positions(5000);
  const bolt::cl::profile profile;
  const Ints vector(items.begin(), items.end(), CL_MEM_READ_WRITE, ctl);
  EXPECT_EQ(Ints(vector).size(), 5000U);
  const std::vector<activity> copies = of_kind(profile, activity_kind::copy);
  ASSERT_EQ(total_bytes(copies), 40'000U);
  EXPECT_EQ(copies.back().device_times, GetParam() != 0);
  EXPECT_EQ(copies.back().call_number, 0U);
}

TEST(Profile, HoldsABuildOnce) {
  const control ctl = on_new_queue(0);
  const bolt::cl::profile profile;
  const auto thrice = BOLT_LAMBDA((), (int x) { return 3 * x; });
  std::vector<int> items = positions(10);
  for (int round = 0; round < 2; ++round) {
    bolt::cl::transform(ctl, items.begin(), items.end(), items.begin(), thrice);
  }
  const std::vector<activity> builds = of_kind(profile, activity_kind::build);
  ASSERT_EQ(builds.size(), 1U);
  EXPECT_GT(builds[0].bytes, 0U);
  EXPECT_EQ(of_kind(profile, activity_kind::kernel).size(), 2U);
}

TEST(Profile, CoversItsOwnLifeOnEveryThread) {
  control ctl;
  ctl.setForceRunMode(control::Automatic);
  const bolt::cl::profile outer;
  negate_all(ctl, positions(1));
  const bolt::cl::profile inner;
  std::thread([&] { negate_all(ctl, positions(2)); }).join();
  const std::vector<activity> paths = of_kind(outer, activity_kind::path);
  ASSERT_EQ(paths.size(), 2U);
  EXPECT_EQ(paths[0].name + ", " + paths[0].reason, "serial, there is little work");
  EXPECT_NE(paths[0].thread, paths[1].thread);
  EXPECT_EQ(of_kind(inner, activity_kind::path).size(), 1U);
}

TEST(Profile, IsPrintedInTheDebugModes) {
  control ctl = on_new_queue(0);
  const auto printed_in = [&](unsigned mode) {
    ctl.setDebugMode(mode);
    testing::internal::CaptureStderr();
    negate_all(ctl, positions(10));
    return testing::internal::GetCapturedStderr();
  };
  EXPECT_EQ(printed_in(control::debug::None), "");
  EXPECT_EQ(printed_in(control::debug::DebugKernelRun),
            "bolt: transform of 10 items: opencl, because the run mode says so\n");
  const std::string times = printed_in(control::debug::Profile);
  for (const char* part : {"bolt: bolt_copy", " us, 80 bytes\n", "bolt: transform took "}) {
    EXPECT_NE(times.find(part), std::string::npos) << times;
  }
}

activity lasting(std::chrono::microseconds time, activity_kind kind, std::string name,
                 std::size_t bytes) {
  activity made{.kind = kind, .name = std::move(name), .bytes = bytes};
  made.queued = made.started = activity::clock::time_point(5s);
  made.ended = made.started + time;
  return made;
}

TEST(Profile, SumsUpByKindAndName) {
  using enum activity_kind;
  EXPECT_EQ(bolt::cl::detail::summary_table(std::vector{lasting(1us, kernel, "quick", 0),
                                                        lasting(1us, kernel, "slow", 2000),
                                                        lasting(4us, kernel, "slow", 8000)}),
            "kind          count     total us      mean us        bytes         GB/s  name\n"
            "kernel            2          5.0          2.5        10000          2.0  slow\n"
            "kernel            1          1.0          1.0                            quick\n");
}

TEST(Profile, KeepsNamesAsTextInATrace) {
  const std::string name = "\"}],\\ \n\t\x01 </script> \xC3\xA9";
  std::istringstream json(
      bolt::cl::detail::chrome_trace(std::vector{lasting(7us, activity_kind::kernel, name, 64)}));
  boost::property_tree::ptree trace;
  boost::property_tree::read_json(json, trace);
  const auto& event = trace.get_child("traceEvents").back().second;
  EXPECT_EQ(event.get<std::string>("name"), name);
  EXPECT_EQ(event.get<double>("dur"), 7);
  EXPECT_EQ(event.get<int>("args.bytes"), 64);
}

TEST(Profile, WritesATraceFileOrSaysWhyNot) {
  const bolt::cl::profile profile;
  negate_all(on_new_queue(CL_QUEUE_PROFILING_ENABLE), positions(10));
  const std::string file = testing::TempDir() + "bolt_trace_" + std::to_string(getpid()) + ".json";
  profile.write_trace(file);
  boost::property_tree::ptree trace;
  boost::property_tree::read_json(file, trace);
  EXPECT_EQ(trace.get_child("traceEvents").size(), profile.activities().size() + 2);
  EXPECT_REFUSAL(profile.write_trace(file + "/below"), "cannot write the trace to " + file);
  std::filesystem::remove(file);
}

}  // namespace
}  // namespace checking
