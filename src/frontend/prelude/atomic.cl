// The memory orders. What they do depends on the device, so kernels/user/atomic_ref.cl has the
// rest.

#pragma provides memory_order memory_order_relaxed memory_order_consume memory_order_acquire
#pragma provides memory_order_release memory_order_acq_rel memory_order_seq_cst
#pragma provides atomic_ref atomic_thread_fence

namespace std {

enum class memory_order { relaxed, consume, acquire, release, acq_rel, seq_cst };

constexpr memory_order memory_order_relaxed = memory_order::relaxed;
constexpr memory_order memory_order_consume = memory_order::consume;
constexpr memory_order memory_order_acquire = memory_order::acquire;
constexpr memory_order memory_order_release = memory_order::release;
constexpr memory_order memory_order_acq_rel = memory_order::acq_rel;
constexpr memory_order memory_order_seq_cst = memory_order::seq_cst;

template <class T>
class atomic_ref;
void atomic_thread_fence(memory_order order);

}  // namespace std
