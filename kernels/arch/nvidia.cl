// NVIDIA's warps, in PTX for compute capability 7.0 or more.

#ifdef BOLT_ARCH_NVIDIA
#define LANE_ATTRIBUTES

namespace bolt::kernels::arch {

constexpr int width = 32;
constexpr bool has_shuffle = true;

inline int thread_id() { return static_cast<int>(get_local_id(0)); }

inline uint shuffle(uint word, int lane) {
  uint moved;
  asm volatile("shfl.sync.idx.b32 %0, %1, %2, 31, 0xffffffff;"
               : "=r"(moved)
               : "r"(word), "r"(lane));
  return moved;
}

inline uint load_relaxed(global uint* word) {
  uint loaded;
  asm volatile("ld.relaxed.gpu.global.u32 %0, [%1];" : "=r"(loaded) : "l"(word) : "memory");
  return loaded;
}

inline void fence() { asm volatile("fence.acq_rel.gpu;" : : : "memory"); }

inline void prefetch_line(global const uchar* at) {
  asm volatile("prefetch.global.L2 [%0];" : : "l"(at));
}

}  // namespace bolt::kernels::arch
#endif
