// Runs an algorithm before and after `main`, or while a module is loaded and unloaded.
#include <cstdlib>

#include "bolt/cl/transform.h"

BOLT_FUNCTOR(Triple, struct Triple {
  int operator()(int x) const { return 3 * x;
}
}
;);

namespace {

struct StaticUser {
  StaticUser() { triple(3); }
  StaticUser(const StaticUser&) = delete;
  StaticUser& operator=(const StaticUser&) = delete;
  ~StaticUser() { triple(9); }

  /// Runs on the device and on several cores, and aborts unless each gives `expected`.
  void triple(int expected) {
    std::vector<int> on_host(items.begin(), items.end());
    ctl.setForceRunMode(bolt::cl::control::OpenCL);
    bolt::cl::transform(ctl, items.begin(), items.end(), items.begin(), Triple());
    ctl.setForceRunMode(bolt::cl::control::MultiCoreCpu);
    bolt::cl::transform(ctl, on_host.begin(), on_host.end(), on_host.begin(), Triple());
    if (items.back() != expected || on_host.back() != expected) std::abort();
  }

  bolt::cl::control ctl;
  bolt::cl::device_vector<int> items = bolt::cl::device_vector<int>(10'000, 1);
};

StaticUser user;  // NOLINT(bugprone-throwing-static-initialization): a throw fails the test

}  // namespace
