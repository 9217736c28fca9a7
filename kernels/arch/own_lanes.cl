// The sub-groups of users' own kernels. Unlike the library's, these have work-groups of any shape,
// so the last sub-group may be short, and each sub-group may take a branch of its own.
// bolt/cl/detail/shared/sub_groups.h says what `SubGroup` must have.

#if defined(BOLT_ARCH_OWN_KHRONOS)
#pragma OPENCL EXTENSION cl_khr_subgroups : enable
#elif defined(BOLT_ARCH_OWN_INTEL)
#pragma OPENCL EXTENSION cl_intel_subgroups : enable
#endif

#if defined(BOLT_ARCH_OWN_WARPS) || defined(BOLT_ARCH_OWN_KHRONOS) || defined(BOLT_ARCH_OWN_INTEL)
#define BOLT_ARCH_OWN_LANES

namespace bolt::kernels::arch {

#ifdef BOLT_ARCH_OWN_WARPS

/// A warp has 32 consecutive work-items of a `Group`.
template <class Group>
struct Lanes {
  static constexpr int widest() { return 32; }
  static int id() { return static_cast<uint>(Group::id()) / 32; }
  static int count() { return static_cast<uint>(Group::size() + 31) / 32; }
  static int lane() { return Group::id() & 31; }
  static int size() { return min(Group::size() - id() * 32, 32); }

  static uint members() { return 0xFFFFFFFFU >> (32 - size()); }

  static uint shuffle_word(uint word, int from) {
    uint moved;
    asm volatile("shfl.sync.idx.b32 %0, %1, %2, 31, %3;"
                 : "=r"(moved)
                 : "r"(word), "r"(from), "r"(members()));
    return moved;
  }

  static ulong ballot(bool vote) {
    uint votes;
    asm volatile("{ .reg .pred yes; setp.ne.u32 yes, %1, 0; vote.sync.ballot.b32 %0, yes, %2; }"
                 : "=r"(votes)
                 : "r"(uint(vote)), "r"(members()));
    return votes;
  }

  static void sync() { asm volatile("bar.warp.sync %0;" : : "r"(members()) : "memory"); }
};

#else

/// The host has checked that none has more than 64 lanes.
template <class Group>
struct Lanes {
  static int widest() { return get_max_sub_group_size(); }
  static int id() { return get_sub_group_id(); }
  static int count() { return get_num_sub_groups(); }
  static int lane() { return get_sub_group_local_id(); }
  static int size() { return get_sub_group_size(); }

  static uint shuffle_word(uint word, int from) {
#ifdef BOLT_ARCH_OWN_INTEL
    return intel_sub_group_shuffle(word, from);
#else
    return sub_group_shuffle(word, from);
#endif
  }

  static ulong ballot(bool vote) {
    const ulong bit = ulong(vote) << lane();
    const uint low = sub_group_reduce_add(uint(bit));
    return widest() <= 32 ? low : upsample(sub_group_reduce_add(uint(bit >> 32)), low);
  }

  static void sync() { sub_group_barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }
};

#endif

template <class Group>
struct SubGroup : Lanes<Group> {
  template <class T>
  static T shuffle(const T& item, int from) {
    constexpr int count = (sizeof(T) + 3) / 4;
    union {
      uint words[count];
      T item;
    } parts{};
    parts.item = item;
#pragma unroll
    for (int w = 0; w < count; ++w)
      parts.words[w] = Lanes<Group>::shuffle_word(parts.words[w], from);
    return parts.item;
  }
};

}  // namespace bolt::kernels::arch
#endif
