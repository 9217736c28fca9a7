#include "runtime/process.h"

#include <atomic>
#include <cstdlib>
#include <mutex>

#include "bolt/cl/detail/error.h"
#include "system/system.h"

namespace bolt::cl::detail {
namespace {

constinit std::atomic<bool> has_forked = false;
constinit std::atomic<bool> has_begun_exit = false;

}  // namespace

void note_driver_use() {
  static std::once_flag once;
  std::call_once(once, os::on_fork, [] { has_forked = true; });
  // Handlers run in reverse, so this one runs before the destructors of all that the driver has
  // made so far, and after those of the program's later objects.
  std::atexit([] { has_begun_exit = true; });
}

bool is_forked() { return has_forked; }

void require_driver() {
  if (!has_forked) return;
  throw Error(CL_DEVICE_NOT_AVAILABLE,
              "OpenCL does not work in the child of a fork once the parent has used it; fork "
              "before the first use, call exec, or keep the child's data in host ranges");
}

bool is_exiting() { return has_begun_exit; }

void require_compiler() {
  if (!has_begun_exit) return;
  throw Error(CL_COMPILER_NOT_AVAILABLE,
              "the process is exiting, so the driver can compile no new kernel; make this call "
              "before main returns, or in the Automatic run mode");
}

}  // namespace bolt::cl::detail
