// A random engine and distributions for functors, lambdas and kernels. See docs/random.md.
#pragma once

#include "bolt/cl/assertion.h"
#include "bolt/cl/detail/shared/random_engine.h"
