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

/// Sets the answer to one of the questions about a device or a platform while it lives.
class PosedText {
 public:
  PosedText(cl_uint question, const char* text) {
    driver.posed_question = question;
    driver.posed_text = text;
  }
  PosedText(const PosedText&) = delete;
  PosedText& operator=(const PosedText&) = delete;
  ~PosedText() { driver.posed_text = nullptr; }
};

/// In `OpenCL` mode and a new context, so that the library asks about the device again.
inline support::control fresh_control(bolt::cl::detail::Strategy strategy) {
  support::control ctl(support::control::getDefaultCommandQueue());
  bolt::cl::detail::set_overrides(ctl, {strategy, {}});
  return ctl;
}

}  // namespace fault_test
