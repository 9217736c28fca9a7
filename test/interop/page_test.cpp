// Runs the code of docs/interop.md, in a program that uses OpenCL's C API.
#include "interop_1_top.inc"
#include "runtime/support.h"

namespace interop_test {
namespace {

TEST(InteropPage, SharesAQueueABufferAndEventsWithCLBlast) {
  constexpr std::size_t count = 5000;
  const cl::CommandQueue first = runtime_test::second_queue();
  const cl::CommandQueue second = runtime_test::second_queue();
  const cl::Buffer buffer(first.getInfo<CL_QUEUE_CONTEXT>(), CL_MEM_READ_WRITE,
                          count * sizeof(float));
  cl_command_queue queue = first();
  cl_command_queue other_queue = second();
  cl_mem memory = buffer();

#include "interop_1.inc"
  EXPECT_EQ(largest, 2.0F * (count - 1) + 1);

#include "interop_2.inc"
  std::vector<float> expected(count);
  std::iota(expected.begin(), expected.end(), 1.0F - count);
  EXPECT_EQ(host, expected);
  EXPECT_EQ(least, expected.front());
  clblast::ClearCache();
}

TEST(InteropPage, ScansSharedVirtualMemory) {
  const bolt::cl::control ctl(runtime_test::second_queue());
  if (!bolt::cl::has_svm(ctl)) GTEST_SKIP() << "the device has no shared virtual memory";
  cl_command_queue queue = ctl.getCommandQueue()();
  cl_context context = ctl.getContext()();
#include "interop_3.inc"
  EXPECT_EQ(last, 1000);
}

}  // namespace
}  // namespace interop_test
