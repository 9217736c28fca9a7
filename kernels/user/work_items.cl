// The device's side of bolt/cl/work_items.h.

namespace bolt::cl {

using ::get_global_id, ::get_global_size, ::get_group_id, ::get_local_id, ::get_local_size,
    ::get_num_groups, ::get_work_dim;

inline void group_barrier() { barrier(CLK_LOCAL_MEM_FENCE | CLK_GLOBAL_MEM_FENCE); }

namespace detail {

inline void require_group_size(int group_size, int scratch_capacity) {
  BOLT_ASSERT(group_size <= scratch_capacity, group_size, scratch_capacity);
}

#ifdef BOLT_ARCH_NO_LONG_ATOMICS
constexpr size_t widest_atomic = 4;
#else
constexpr size_t widest_atomic = 8;
#endif

// OpenCL spells its atomic functions for 64 bits differently.
#define BOLT_ATOMIC(name, operation)                                                     \
  template <class T, class... Values>                                                    \
  static T name(T& target, Values... values) {                                           \
    if constexpr (sizeof(T) == 8) {                                                      \
      static_assert(sizeof(T) <= widest_atomic, "the device has no atomics of 64 bits"); \
      return atom_##operation(&target, values...);                                       \
    } else {                                                                             \
      return atomic_##operation(&target, values...);                                     \
    }                                                                                    \
  }

struct Atomic {
  BOLT_ATOMIC(fetch_add, add)
  BOLT_ATOMIC(fetch_and, and)
  BOLT_ATOMIC(fetch_or, or)
  BOLT_ATOMIC(fetch_xor, xor)
  BOLT_ATOMIC(fetch_min, min)
  BOLT_ATOMIC(fetch_max, max)
  BOLT_ATOMIC(exchange, xchg)
  BOLT_ATOMIC(compare_exchange, cmpxchg)
};

}  // namespace detail
}  // namespace bolt::cl
