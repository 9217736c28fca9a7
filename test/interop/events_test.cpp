// Calls on a program's own queue, and after its own events.
#include <chrono>
#include <future>
#include <thread>

#include "bolt/cl/build_ahead.h"
#include "bolt/cl/copy.h"
#include "bolt/cl/math.h"
#include "bolt/cl/reduce.h"
#include "bolt/cl/scan.h"
#include "runtime/support.h"

namespace interop_test {
namespace {

using namespace runtime_test;
using bolt::cl::after_events;
using bolt::cl::no_wait;

constexpr int item_count = 3000;
constexpr int sum_of_iota = item_count * (item_count - 1) / 2;

/// A buffer of zeros, which another queue fills with 0, 1, 2... once the gate opens.
class AfterEvents : public testing::Test {
 protected:
  AfterEvents() {
    const std::vector<cl::Event> closed{gate};
    other.enqueueWriteBuffer(items.getBuffer(), CL_FALSE, 0, bytes, numbers.data(), &closed,
                             &written);
  }
  ~AfterEvents() override {
    if (opener.valid()) opener.wait();
    clSetUserEventStatus(gate(), CL_COMPLETE);
    clFinish(other());
  }

  /// Late enough for a call that does not wait to see the zeros.
  void open_soon() {
    opener = std::async(std::launch::async, [this] {
      std::this_thread::sleep_for(std::chrono::milliseconds(50));
      gate.setStatus(CL_COMPLETE);
    });
  }

  static constexpr std::size_t bytes = item_count * sizeof(int);
  const Ints numbers = iota(item_count);
  control ctl{second_queue()};
  cl::CommandQueue other = second_queue();
  device_vector<int> items{item_count, 0, CL_MEM_READ_WRITE, true, ctl};
  device_vector<int> total{1, -1, CL_MEM_READ_WRITE, true, ctl};
  cl::UserEvent gate{ctl.getContext()};
  cl::Event written;
  std::future<void> opener;
};

// NOLINTNEXTLINE(misc-multiple-inheritance): GoogleTest's way to give a fixture parameters
class AfterEventsIn : public AfterEvents, public testing::WithParamInterface<control::e_RunMode> {
 protected:
  // A build would outlast the gate.
  AfterEventsIn() {
    ctl.setForceRunMode(GetParam());
    bolt::cl::reduce(ctl, total.begin(), total.end());
  }
};

TEST_P(AfterEventsIn, ABlockingCallSeesWhatTheyWrote) {
  open_soon();
  EXPECT_EQ(bolt::cl::reduce(after_events(ctl, written()), items.begin(), items.end()),
            sum_of_iota);
}

TEST_P(AfterEventsIn, ACallThatDoesNotWaitSeesItToo) {
  open_soon();
  bolt::cl::reduce(no_wait(after_events(ctl, written)).into(total[0]), items.begin(), items.end());
  EXPECT_EQ(total[0], sum_of_iota);
}

TEST_P(AfterEventsIn, AHostRangeIsReadAfterThem) {
  Ints host(item_count);
  cl::Event read;
  other.enqueueReadBuffer(items.getBuffer(), CL_FALSE, 0, bytes, host.data(), nullptr, &read);
  open_soon();
  bolt::cl::reduce(no_wait(after_events(ctl, read)).into(total[0]), host.begin(), host.end());
  EXPECT_EQ(total[0], sum_of_iota);
}

TEST_P(AfterEventsIn, AnElementThatIsAnArgumentIsReadAfterThem) {
  control third(second_queue());
  third.setForceRunMode(GetParam());
  const device_vector<int> one(1, 1, CL_MEM_READ_WRITE, true, ctl);
  open_soon();
  bolt::cl::reduce(no_wait(after_events(third, written)).into(total[0]), one.begin(), one.end(),
                   items[7]);
  EXPECT_EQ(total[0], 8);
}

TEST_P(AfterEventsIn, AFailedOneIsThrown) {
  cl::UserEvent failed(ctl.getContext());
  failed.setStatus(CL_OUT_OF_RESOURCES);
  const after_events after(ctl, failed);
  EXPECT_REFUSED(bolt::cl::reduce(after, total.begin(), total.end()), "was to wait for has failed");
  EXPECT_REFUSED(
      bolt::cl::copy(no_wait(after), numbers.begin(), numbers.begin() + 1, total.begin()),
      "was to wait for has failed");
  EXPECT_EQ(total[0], -1);
}

INSTANTIATE_TEST_SUITE_P(EachMode, AfterEventsIn,
                         testing::Values(control::OpenCL, control::Automatic, control::SerialCpu));

TEST_F(AfterEvents, TheCallerGoesOnWhileTheyArePending) {
  const control third(second_queue());
  device_vector<int> sums(item_count, 0, CL_MEM_READ_WRITE, true, ctl);
  const no_wait later(after_events(ctl, std::vector{written, cl::Event()}, bolt::cl::event()));
  const bolt::cl::event none = bolt::cl::copy(later, items.begin(), items.begin(), sums.begin());
  const bolt::cl::event scanned =
      bolt::cl::inclusive_scan(later, items.begin(), items.end(), sums.begin());
  const bolt::cl::event summed = bolt::cl::reduce(later.into(total[0]), items.begin(), items.end());
  EXPECT_FALSE(none.is_done() || scanned.is_done() || summed.is_done());

  gate.setStatus(CL_COMPLETE);
  const after_events both(third, scanned, summed);
  EXPECT_EQ(bolt::cl::reduce(both, sums.end() - 1, sums.end()), sum_of_iota);
  EXPECT_TRUE(summed.is_done());
  EXPECT_EQ(total[0], sum_of_iota);
}

TEST_F(AfterEvents, ThoseOfAnotherContextCount) {
  const control foreign(foreign_queue());
  const device_vector<int> one(1, 1, CL_MEM_READ_WRITE, true, foreign);
  device_vector<int> copy(1, 0, CL_MEM_READ_WRITE, true, foreign);
  open_soon();
  bolt::cl::copy(no_wait(after_events(foreign, written)), one.begin(), one.end(), copy.begin());
  EXPECT_EQ(written.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(), CL_COMPLETE);
  EXPECT_EQ(copy[0], 1);
}

TEST_F(AfterEvents, VectorMathAndConstructorsTakeThem) {
  open_soon();
  const device_vector<int> shared(items.getBuffer(), after_events(ctl, written));
  EXPECT_EQ(shared[7], 7);
  const std::vector<float> halves(4, 0.5F);
  EXPECT_EQ(bolt::cl::math::glsum(after_events(gate), halves), 2);
}

TEST_F(AfterEvents, BuildingAheadDoesNotWaitForThem) {
  bolt::cl::build_ahead([&] {
    bolt::cl::reduce(after_events(ctl, written), total.begin(), total.end());
  }).get();
  EXPECT_GT(written.getInfo<CL_EVENT_COMMAND_EXECUTION_STATUS>(), CL_COMPLETE);
}

TEST(RawQueue, TheControlHoldsAReferenceOfItsOwn) {
  cl::CommandQueue queue = second_queue();
  const control ctl(queue());
  EXPECT_EQ(ctl.getCommandQueue()(), queue());
  EXPECT_EQ(ctl.getForceRunMode(), control::OpenCL);
  queue = cl::CommandQueue();
  const Ints numbers = iota(item_count);
  EXPECT_EQ(bolt::cl::reduce(ctl, numbers.begin(), numbers.end()), sum_of_iota);
}

}  // namespace
}  // namespace interop_test
