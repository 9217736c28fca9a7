// llvmpipe keeps a launch's buffers in the compiled kernel, which all queues share. So it corrupts
// its memory if two queues run one kernel at once.
#pragma once

#include <span>

#include "programs/program.h"

namespace bolt::cl::detail {

/// Tells a call's launches from all others that may still be running.
struct TurnTaker {
  const void* call;
  cl_command_queue queue;
  bool operator==(const TurnTaker&) const = default;
};

/// Acts as `clEnqueueNDRangeKernel`, but the launch also waits for the kernel's last one.
cl_int launch_in_turn(TurnTaker by, const Kernel& kernel, std::span<const std::size_t> global,
                      const std::size_t* local, cl_uint waits, const cl_event* wait_list,
                      cl_event* done);

/// Lets go of launches that have ended, sooner than the driver's callback would.
void forget_turns(TurnTaker by);

}  // namespace bolt::cl::detail
