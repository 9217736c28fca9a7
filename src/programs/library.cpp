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

}  // namespace bolt::cl::detail
