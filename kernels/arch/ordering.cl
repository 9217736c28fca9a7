// Atomics and fences whose effect every work-item of the device sees, whatever the strategy.
// OpenCL C 1.2 promises that only within a work-group. `Ordering` has:
//
//   fence(is_sequential)   acquires and releases; all sequential ones also have one order
//   load(item), store(item, value)
//   fetch_add, fetch_and, fetch_or, fetch_xor, exchange (word, value)
//   compare_exchange(word, expected, desired)
//
// All but the fence are relaxed. An item is a number of 32 or 64 bits, and a word an unsigned one.

#ifdef BOLT_ARCH_GROUP_SCOPE_ONLY
#define BOLT_NEEDS_DEVICE_SCOPE(Parameter)                                                         \
  static_assert(sizeof(Parameter) == 0,                                                            \
                "this device's driver promises no order of memory between work-groups, so it has " \
                "no std::atomic_ref or std::atomic_thread_fence; bolt::cl::atomic_fetch_add and "  \
                "its kin work")
#else
#define BOLT_NEEDS_DEVICE_SCOPE(Parameter)
#endif

namespace bolt::kernels::arch {

template <class T>
using WordOf = std::conditional_t<sizeof(T) == 4, uint, ulong>;

template <class T>
WordOf<T>& word_of(T& item) {
  return *reinterpret_cast<WordOf<T>*>(&item);
}

#ifdef BOLT_ARCH_COMPUTE_CAPABILITY

/// NVIDIA's driver offers no scope beyond the group, but in PTX the atomics of OpenCL C 1.2 and
/// volatile accesses are relaxed for the whole device. A fence also drops stale lines from L1.
template <class GroupAtomics>
struct Ordering : GroupAtomics {
  static void fence(bool is_sequential) {
    if constexpr (BOLT_ARCH_COMPUTE_CAPABILITY >= 70) {
      if (!is_sequential) {
        asm volatile("fence.acq_rel.gpu;" : : : "memory");
        return;
      }
    }
    asm volatile("membar.gl;" : : : "memory");
  }

  template <class T>
  static T load(T& item) {
    return *static_cast<volatile T*>(&item);
  }
  template <class T>
  static void store(T& item, T value) {
    *static_cast<volatile T*>(&item) = value;
  }
};

#else

#define BOLT_AT_DEVICE_SCOPE(operation)             \
  template <class Word>                             \
  static Word operation(Word& word, Word value) {   \
    return atomic_device_##operation(&word, value); \
  }

/// The atomics of OpenCL C 2.0 and 3.0, with `memory_scope_device`.
template <class GroupAtomics>
struct Ordering {
  static void fence(bool is_sequential) {
    BOLT_NEEDS_DEVICE_SCOPE(GroupAtomics);
    if (is_sequential) {
      atomic_device_fence_seq_cst();
    } else {
      atomic_device_fence_acq_rel();
    }
  }

  template <class T>
  static T load(T& item) {
    return std::bit_cast<T>(atomic_device_load(&arch::word_of(item)));
  }
  template <class T>
  static void store(T& item, T value) {
    atomic_device_store(&arch::word_of(item), std::bit_cast<WordOf<T>>(value));
  }

  BOLT_AT_DEVICE_SCOPE(fetch_add)
  BOLT_AT_DEVICE_SCOPE(fetch_and)
  BOLT_AT_DEVICE_SCOPE(fetch_or)
  BOLT_AT_DEVICE_SCOPE(fetch_xor)
  BOLT_AT_DEVICE_SCOPE(exchange)

  template <class Word>
  static Word compare_exchange(Word& word, Word expected, Word desired) {
    atomic_device_compare_exchange_strong(&word, &expected, desired);
    return expected;
  }
};

#endif

}  // namespace bolt::kernels::arch
