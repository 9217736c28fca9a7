// The long tiles of the single-pass kernels, and the short ones at their ends. Only a GPU gets
// them.
#include "faults/posing.h"
#include "support/compare.h"

namespace fault_test {
namespace {

using namespace support;

class LongTiles : public testing::Test {
 protected:
  // The vectors of a sweep belong to the context of the default control.
  void SetUp() override { control::getDefault().setCommandQueue(ctl.getCommandQueue()); }
  void TearDown() override { control::getDefault().setCommandQueue(usual_queue); }

  const cl::CommandQueue usual_queue = control::getDefault().getCommandQueue();
  const Pose gpu{driver.poses_as_gpu};
  control ctl = fresh_control(bolt::cl::detail::Strategy::gpu);
};

TEST_F(LongTiles, Scan) {
  const auto scan = [](auto lib, auto in, auto out) { lib.inclusive_scan(WHOLE(in), out.begin()); };
  sweep(ctl, {Engine::scan}, scan, random_ints, room<int>);
}

}  // namespace
}  // namespace fault_test
