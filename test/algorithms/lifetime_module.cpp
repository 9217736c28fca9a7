// A user of the library that keeps its state in static objects.
#include "bolt/cl/transform.h"

// clang-format off
BOLT_FUNCTOR(Triple, struct Triple {
  int operator()(int x) const { return 3 * x; }
};);
// clang-format on

/// Whether the device and the multi-core path both give the right answer.
extern "C" bool algorithms_work() {
  using bolt::cl::control;
  static control ctl;
  static bolt::cl::device_vector<int> items(10'000, 1);
  const int before = items.back();
  for (const auto mode : {control::OpenCL, control::MultiCoreCpu}) {
    ctl.setForceRunMode(mode);
    bolt::cl::transform(ctl, items.begin(), items.end(), items.begin(), Triple());
  }
  return items.back() == 9 * before && !bolt::cl::transform_kernels.empty();
}
