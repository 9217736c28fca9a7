// Device code that the tests' own translation unit does not see.
#include "bolt/cl/sort.h"
#include "bolt/cl/transform.h"
#include "functors/both_units.h"
#include "functors/every_macro.h"

std::string prepare_in_second_unit() {
  BOLT_ADD_DEPENDENCY(UsesAll, TripleTag)
  BOLT_ADD_DEPENDENCY(UsesAll, HalveTag);
  return ClCode<UsesAll>::get();
}

// clang-format off
// NOLINTBEGIN(misc-use-anonymous-namespace,readability-named-parameter): ways to be private
namespace units {
namespace {
BOLT_DEVICE_CODE(
  constexpr int bias = 1000;
  struct Private { int operator()(int v) const { return v * bias; } };
  struct HostsHere { int operator()(int) const { return -1; } };
)
}  // namespace
BOLT_DEVICE_CODE(static int helper(int v) { return v + bias; })
BOLT_DEVICE_CODE([[maybe_unused]] constexpr int only_there = 3;)
BOLT_DEVICE_CODE(inline int width(int) { return 4; })
BOLT_DEVICE_CODE(int declared_in_block(int v) { return helper(v) + width(v); })
BOLT_DEVICE_CODE(int declared_outside(int v) { return Private()(v); })
BOLT_DEVICE_CODE(bool operator<(Grade a, Grade b) { return static_cast<int>(a) > static_cast<int>(b); })
BOLT_DEVICE_CODE(int Cell::doubled() const { return 2 * v; })
// NOLINTEND(misc-use-anonymous-namespace,readability-named-parameter)
// clang-format on

bool operator<(Shade a, Shade b) { return static_cast<int>(a) > static_cast<int>(b); }

int private_there(int v) {
  bolt::cl::control ctl;
  ctl.setForceRunMode(bolt::cl::control::OpenCL);
  bolt::cl::transform(ctl, &v, &v + 1, &v, Private());
  return v;
}

std::vector<Shade> sorted_there(std::vector<Shade> shades) {
  bolt::cl::control ctl;
  ctl.setForceRunMode(bolt::cl::control::Automatic);
  bolt::cl::device_vector<Shade> on_device(shades.begin(), shades.end());
  bolt::cl::sort(ctl, on_device.begin(), on_device.end());
  for (std::size_t i = 0; i < shades.size(); ++i) shades[i] = on_device[i];
  return shades;
}

}  // namespace units
