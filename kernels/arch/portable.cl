// Plain OpenCL C 1.2. Lanes meet only in local memory, between barriers of the whole group.

#if !defined(BOLT_ARCH_NVIDIA) && !defined(BOLT_ARCH_SUBGROUP_WIDTH)
#define LANE_ATTRIBUTES

namespace bolt::kernels::arch {

constexpr int width = 1;
constexpr bool has_shuffle = false;

inline int thread_id() { return static_cast<int>(get_local_id(0)); }

inline uint load_relaxed(global uint* word) { return atomic_or(word, 0U); }
inline void fence() {
  mem_fence(CLK_GLOBAL_MEM_FENCE);
  // NVIDIA's compiler takes only this one to reach beyond the group.
  write_mem_fence(CLK_GLOBAL_MEM_FENCE);
}

inline void prefetch_line(global const uchar* /*at*/) {}

}  // namespace bolt::kernels::arch
#endif
