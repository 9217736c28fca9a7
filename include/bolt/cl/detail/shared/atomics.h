// Atomic operations on items in global or local memory. Compiled by the host compiler and by the
// front end. Each gives the old value, and orders no other access.
#pragma once

#include <bit>
#include <cstdint>
#include <type_traits>

#include "bolt/cl/work_items.h"

namespace bolt::cl {

namespace detail {

/// The type of an atomic operation's operands, which takes no part in deduction.
template <class T>
struct AtomicValue {
  static_assert(std::is_arithmetic_v<T> && (sizeof(T) == 4 || sizeof(T) == 8),
                "an atomic operation takes a number of 32 or 64 bits");
  using type = T;
};

/// Floating-point items go through their bits.
template <class Atomics = Atomic, class T, class Change>
T update_atomically(T& target, Change change) {
  using Word = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
  Word& word = *reinterpret_cast<Word*>(&target);
  for (Word old = Atomics::fetch_add(word, Word(0));;) {
    const Word next = std::bit_cast<Word>(change(std::bit_cast<T>(old)));
    const Word seen = Atomics::compare_exchange(word, old, next);
    if (seen == old) return std::bit_cast<T>(old);
    old = seen;
  }
}

}  // namespace detail

template <class T>
T atomic_fetch_add(T& target, typename detail::AtomicValue<T>::type value) {
  if constexpr (std::is_integral_v<T>) {
    return detail::Atomic::fetch_add(target, value);
  } else {
    return detail::update_atomically(target, [=](T old) { return old + value; });
  }
}

template <class T>
T atomic_fetch_min(T& target, typename detail::AtomicValue<T>::type value) {
  if constexpr (std::is_integral_v<T>) {
    return detail::Atomic::fetch_min(target, value);
  } else {
    return detail::update_atomically(target, [=](T old) { return value < old ? value : old; });
  }
}

template <class T>
T atomic_fetch_max(T& target, typename detail::AtomicValue<T>::type value) {
  if constexpr (std::is_integral_v<T>) {
    return detail::Atomic::fetch_max(target, value);
  } else {
    return detail::update_atomically(target, [=](T old) { return old < value ? value : old; });
  }
}

template <class T>
T atomic_exchange(T& target, typename detail::AtomicValue<T>::type value) {
  if constexpr (std::is_integral_v<T>) {
    return detail::Atomic::exchange(target, value);
  } else {
    return detail::update_atomically(target, [=](T /*old*/) { return value; });
  }
}

// The rest take integers only.

template <class T>
T atomic_fetch_and(T& target, typename detail::AtomicValue<T>::type value) {
  return detail::Atomic::fetch_and(target, value);
}

template <class T>
T atomic_fetch_or(T& target, typename detail::AtomicValue<T>::type value) {
  return detail::Atomic::fetch_or(target, value);
}

template <class T>
T atomic_fetch_xor(T& target, typename detail::AtomicValue<T>::type value) {
  return detail::Atomic::fetch_xor(target, value);
}

/// Stores `desired` if the old value is `expected`.
template <class T>
T atomic_compare_exchange(T& target, typename detail::AtomicValue<T>::type expected,
                          typename detail::AtomicValue<T>::type desired) {
  return detail::Atomic::compare_exchange(target, expected, desired);
}

}  // namespace bolt::cl
