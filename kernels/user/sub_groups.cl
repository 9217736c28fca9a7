// The sub-group functions, over the target's own lanes.

// clang-format off
#include "kernels/user/user.cl"
#include "kernels/arch/own_lanes.cl"
#include "bolt/cl/detail/shared/sub_groups.h"
// clang-format on
