// Khronos's or Intel's sub-groups. Intel's have the width that a kernel requires. Khronos's have
// any width that the compiler likes, so the host checks that it is a multiple of `width`, and lanes
// meet within their own part of the sub-group.

#ifdef BOLT_ARCH_SUBGROUP_WIDTH
#ifdef BOLT_ARCH_INTEL
#pragma OPENCL EXTENSION cl_intel_subgroups : enable
#define LANE_ATTRIBUTES __attribute__((intel_reqd_sub_group_size(arch::width)))
#else
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#define LANE_ATTRIBUTES
#endif

namespace bolt::kernels::arch {

constexpr int width = BOLT_ARCH_SUBGROUP_WIDTH;
constexpr bool has_shuffle = true;

/// Nothing promises that a sub-group has consecutive local ids, but all except the last are full.
/// So this numbers the work-items of any kernel, whatever its width.
inline int thread_id() {
  return static_cast<int>(get_sub_group_id() * get_max_sub_group_size() + get_sub_group_local_id());
}

inline uint shuffle(uint word, int lane) {
#ifdef BOLT_ARCH_INTEL
  return intel_sub_group_shuffle(word, lane);
#else
  return sub_group_shuffle(word, get_sub_group_local_id() / width * width + lane);
#endif
}

inline uint load_relaxed(global uint* word) { return atomic_or(word, 0U); }
inline void fence() { mem_fence(CLK_GLOBAL_MEM_FENCE); }
inline void prefetch_line(global const uchar* /*at*/) {}

}  // namespace bolt::kernels::arch
#endif
