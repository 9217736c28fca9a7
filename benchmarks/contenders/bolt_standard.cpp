#include "bolt/cl/algorithm.h"

namespace bench {
namespace library = bolt::cl;
}

#include "contenders/standard_calls.h"

namespace bench {

void add_standard_calls(Contender& c, const SharedControl& ctl) {
  const auto on = [ctl]() -> bolt::cl::control& { return *ctl; };
  if (c.memory->is_device()) return add_standard_calls(c, on, DeviceColumns(*c.memory));
  add_standard_calls(c, on, Pointers(*c.memory));
}

}  // namespace bench
