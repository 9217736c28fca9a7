// A control whose device the fault layer passes off as another.
#pragma once

#include "faults/failing_driver.h"
#include "support/backends.h"

namespace fault_test {

/// Sets a switch of the driver while it lives.
class Pose {
 public:
  explicit Pose(std::atomic<bool>& setting) : setting_(setting) { setting_ = true; }
  Pose(const Pose&) = delete;
  Pose& operator=(const Pose&) = delete;
  ~Pose() { setting_ = false; }

 private:
  std::atomic<bool>& setting_;
};

/// In `OpenCL` mode and a new context, so that the library asks about the device again.
inline support::control fresh_control(bolt::cl::detail::Strategy strategy) {
  support::control ctl(support::control::getDefaultCommandQueue());
  bolt::cl::detail::set_overrides(ctl, {strategy, {}});
  return ctl;
}

}  // namespace fault_test
