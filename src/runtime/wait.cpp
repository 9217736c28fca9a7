// The wait modes.
#include <chrono>
#include <thread>

#include "runtime/query.h"
#include "runtime/target.h"
#include "runtime/transfer.h"

namespace bolt::cl::detail {
namespace {

using Clock = std::chrono::steady_clock;

/// About what it costs to sleep and be woken.
constexpr std::chrono::microseconds short_spin{50};

void spin_until(const ::cl::Event& event, Clock::time_point deadline) {
  // A failed event's status is negative, so it ends the loop too.
  while (status_of(event) > CL_COMPLETE && Clock::now() < deadline) std::this_thread::yield();
}

}  // namespace

void wait_for(const control& ctl, const ::cl::Event& event) {
  cl_command_queue queue = flush_queue_of(event);

  switch (ctl.getWaitMode()) {
    case control::BusyWait:
      // On a CPU device a long spin would take a core from the kernel.
      if (has_device(ctl) && !runs_on(ctl.getCommandQueue(), CL_DEVICE_TYPE_CPU)) {
        spin_until(event, Clock::time_point::max());
        break;
      }
      [[fallthrough]];
    case control::BalancedWait:
      spin_until(event, Clock::now() + short_spin);
      break;
    case control::ClFinish:
      if (queue != nullptr) check(clFinish(queue), "finishing the queue");
      break;
    case control::NiceWait:
      break;
  }
  // Only this call, and no poll, promises that the command's writes are visible.
  await(event, "waiting for the device");
}

}  // namespace bolt::cl::detail
