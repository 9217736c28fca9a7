// What a target can do. One of the files below defines, in `bolt::kernels::arch`:
//
//   width                how many lanes make a sub-group: a power of two from 4 to 64, or 1
//   thread_id()          a work-item's number in its group; a sub-group's are consecutive
//   has_shuffle          whether there is shuffle(word, lane)
//   load_relaxed(word)   a load that sees other groups' atomics, and orders nothing
//   fence()              orders a work-item's accesses to global memory, as other groups see them
//   prefetch_line(at)    a hint that a line of global memory is about to be read
//
// It also defines LANE_ATTRIBUTES, which a kernel needs if it is to have lanes of that width. So
// only tile kernels may shuffle, and every work-item of a group must make each such call.

#include "bolt/cl/detail/shared/accessors.h"
#include "kernels/arch/nvidia.cl"
#include "kernels/arch/portable.cl"
#include "kernels/arch/subgroups.cl"

/// Starts a kernel whose work-groups have the size that the `TilePolicy` P gives.
#define TILE_KERNEL(P) \
  kernel __attribute__((reqd_work_group_size(P::threads, 1, 1))) LANE_ATTRIBUTES void

namespace bolt::kernels {

using arch::thread_id;

inline int lane_id() { return thread_id() & (arch::width - 1); }
inline int subgroup_id() { return static_cast<uint>(thread_id()) / arch::width; }
inline Index group_id() { return static_cast<Index>(get_group_id(0)); }
inline Index group_count() { return static_cast<Index>(get_num_groups(0)); }

inline void sync_group() { barrier(CLK_LOCAL_MEM_FENCE); }
/// Also orders the group's own accesses to global memory.
inline void sync_group_globally() { barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }

}  // namespace bolt::kernels
