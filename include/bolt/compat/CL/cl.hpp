// Stands in for the CL/cl.hpp that Khronos no longer ships. This folder is on the include path only
// of programs that use Bolt.
#pragma once

#include "bolt/cl/detail/opencl.h"
