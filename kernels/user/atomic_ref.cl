// `std::atomic_ref` and `std::atomic_thread_fence`. An ordered access is a relaxed one with a fence
// before it, to release, or after it, to acquire.

// clang-format off
#include "kernels/user/user.cl"
#include "kernels/arch/ordering.cl"
// clang-format on

namespace bolt::cl::detail {

using Ordering = kernels::arch::Ordering<Atomic>;

constexpr bool releases(std::memory_order order) { return order >= std::memory_order_release; }
constexpr bool acquires(std::memory_order order) {
  return order != std::memory_order_relaxed && order != std::memory_order_release;
}

}  // namespace bolt::cl::detail

namespace std {

inline void atomic_thread_fence(memory_order order) {
  if (order != memory_order_relaxed)
    bolt::cl::detail::Ordering::fence(order == memory_order_seq_cst);
}

template <class T>
class atomic_ref {
  static_assert((is_arithmetic_v<T> || is_enum_v<T>) && (sizeof(T) == 4 || sizeof(T) == 8),
                "std::atomic_ref takes a number or an enumeration of 32 or 64 bits in device code");
  using Ordering = bolt::cl::detail::Ordering;
  using Word = bolt::kernels::arch::WordOf<T>;
  static constexpr memory_order strictest = memory_order_seq_cst;

 public:
  using value_type = T;
  using difference_type = T;
  static constexpr bool is_always_lock_free = true;
  static constexpr size_t required_alignment = sizeof(T);

  explicit atomic_ref(T& item) : item_(&item) { BOLT_NEEDS_DEVICE_SCOPE(T); }
  atomic_ref(const atomic_ref&) = default;
  atomic_ref& operator=(const atomic_ref&) = delete;

  bool is_lock_free() const { return true; }

  T load(memory_order order = strictest) const {
    return ordered(order, [this] { return Ordering::load(*item_); });
  }
  void store(T value, memory_order order = strictest) const {
    release(order);
    Ordering::store(*item_, value);
  }
  operator T() const { return load(); }
  T operator=(T value) const {
    store(value);
    return value;
  }

  bool compare_exchange_strong(T& expected, T desired, memory_order success,
                               memory_order failure) const {
    const Word wanted = bit_cast<Word>(expected);
    release(failure == strictest ? failure : success);
    const Word seen = Ordering::compare_exchange(word(), wanted, bit_cast<Word>(desired));
    acquire(seen == wanted ? success : failure);
    if (seen != wanted) expected = bit_cast<T>(seen);
    return seen == wanted;
  }
  bool compare_exchange_strong(T& expected, T desired, memory_order order = strictest) const {
    return compare_exchange_strong(expected, desired, order, order);
  }
  template <class... Orders>
  bool compare_exchange_weak(T& expected, T desired, Orders... orders) const {
    return compare_exchange_strong(expected, desired, orders...);
  }

  T fetch_add(T value, memory_order order = strictest) const {
    return ordered(order, [&] {
      if constexpr (is_integral_v<T>) {
        return T(Ordering::fetch_add(word(), Word(value)));
      } else {
        return bolt::cl::detail::update_atomically<Ordering>(*item_,
                                                             [=](T old) { return old + value; });
      }
    });
  }
  T fetch_sub(T value, memory_order order = strictest) const {
    return fetch_add(T(-Wrapping(value)), order);
  }

#define BOLT_ON_WORD(operation)                                                                  \
  T operation(T value, memory_order order = strictest) const {                                   \
    return ordered(                                                                              \
        order, [&] { return bit_cast<T>(Ordering::operation(word(), bit_cast<Word>(value))); }); \
  }
  BOLT_ON_WORD(exchange)
  BOLT_ON_WORD(fetch_and)
  BOLT_ON_WORD(fetch_or)
  BOLT_ON_WORD(fetch_xor)

  T operator+=(T value) const { return T(Wrapping(fetch_add(value)) + Wrapping(value)); }
  T operator-=(T value) const { return T(Wrapping(fetch_sub(value)) - Wrapping(value)); }
  T operator&=(T value) const { return fetch_and(value) & value; }
  T operator|=(T value) const { return fetch_or(value) | value; }
  T operator^=(T value) const { return fetch_xor(value) ^ value; }
  T operator++() const { return *this += 1; }
  T operator--() const { return *this -= 1; }
  T operator++(int) const { return fetch_add(1); }
  T operator--(int) const { return fetch_sub(1); }

 private:
  /// Atomic integers wrap around, even if they are signed.
  using Wrapping = conditional_t<is_integral_v<T>, Word, T>;

  static void release(memory_order order) {
    if (bolt::cl::detail::releases(order)) Ordering::fence(order == strictest);
  }
  static void acquire(memory_order order) {
    if (bolt::cl::detail::acquires(order)) Ordering::fence(false);
  }
  template <class Access>
  static T ordered(memory_order order, Access access) {
    release(order);
    const T old = access();
    acquire(order);
    return old;
  }

  Word& word() const { return bolt::kernels::arch::word_of(*item_); }

  T* item_;
};

}  // namespace std
