#include "programs/library.h"

#include <utility>

namespace bolt::cl::detail {

frontend::Unit library_unit(frontend::Target target, Strategy strategy, Subgroups subgroups) {
  frontend::Unit unit = portable_unit(std::move(target));
  if (strategy == Strategy::nvidia) unit.library_macros.push_back({"BOLT_ARCH_NVIDIA", "1"});
  if (subgroups)
    unit.library_macros.push_back({"BOLT_ARCH_SUBGROUP_WIDTH", std::to_string(subgroups.width)});
  if (subgroups.kind == Subgroups::Kind::intel)
    unit.library_macros.push_back({"BOLT_ARCH_INTEL", "1"});
  return unit;
}

void configure_own_code(frontend::Unit& unit, const Device& device, OwnLanes lanes) {
  std::vector<frontend::Macro>& macros = unit.library_macros;
  if (device.compute_capability != 0) {
    macros.push_back({"BOLT_ARCH_COMPUTE_CAPABILITY", std::to_string(device.compute_capability)});
  } else if (!device.has_device_scope) {
    macros.push_back({"BOLT_ARCH_GROUP_SCOPE_ONLY", "1"});
  }
  if (!device.offers("cl_khr_int64_base_atomics"))
    macros.push_back({"BOLT_ARCH_NO_LONG_ATOMICS", "1"});
  if (lanes == OwnLanes::warps) macros.push_back({"BOLT_ARCH_OWN_WARPS", "1"});
  if (lanes == OwnLanes::khronos) macros.push_back({"BOLT_ARCH_OWN_KHRONOS", "1"});
  if (lanes == OwnLanes::intel) macros.push_back({"BOLT_ARCH_OWN_INTEL", "1"});
}

}  // namespace bolt::cl::detail
