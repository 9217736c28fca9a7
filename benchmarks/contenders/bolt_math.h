#pragma once

#include <memory>

#include "bolt/cl/control.h"
#include "harness/contender.h"

namespace bench {

/// The vector math, on an OpenCL device.
void add_math_calls(Contender& c, const std::shared_ptr<bolt::cl::control>& ctl);

}  // namespace bench
