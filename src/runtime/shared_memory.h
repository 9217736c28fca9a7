// What the runtime asks about shared virtual memory.
#pragma once

#include "bolt/cl/detail/opencl.h"

namespace bolt::cl::detail {

bool is_over_svm(const ::cl::Buffer& buffer);

}  // namespace bolt::cl::detail
