// What kernel authors may use. A program gets these files only if its own code may name them.

// clang-format off
#include "bolt/cl/detail/shared/half.h"
#include "bolt/cl/detail/shared/vec.h"
#include "kernels/user/view.cl"
#include "kernels/user/work_items.cl"
#include "bolt/cl/detail/shared/atomics.h"
#include "bolt/cl/detail/shared/collectives.h"
#include "bolt/cl/detail/shared/schema_place.h"
// clang-format on
