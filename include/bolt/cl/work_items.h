// What a kernel's work-items call on the host. kernels/user/work_items.cl is the device's side.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>

#include "bolt/cl/assertion.h"

namespace bolt::cl {

namespace detail {

using Extents = std::array<std::size_t, 3>;

/// Where a work-item of the host back end stands.
struct Position {
  unsigned dimensions;
  Extents global_size;
  Extents local_size;
  Extents group_count;
  work_item item;
};

/// Throws unless this thread is running a work-item.
const Position& current_position();

/// `site` tells one barrier of the source from another.
void await_group(const void* site);

/// Throws if a work-group of `size` is too large for a `group_scratch` of `capacity`.
void require_group_size(int size, int capacity);

/// Relaxed, as OpenCL's are. The built-ins, unlike `std::atomic_ref`, are in every C++20 library.
struct Atomic {
  template <class T>
  static T fetch_add(T& target, T value) {
    return __atomic_fetch_add(&target, value, __ATOMIC_RELAXED);
  }
  template <class T>
  static T fetch_and(T& target, T value) {
    return __atomic_fetch_and(&target, value, __ATOMIC_RELAXED);
  }
  template <class T>
  static T fetch_or(T& target, T value) {
    return __atomic_fetch_or(&target, value, __ATOMIC_RELAXED);
  }
  template <class T>
  static T fetch_xor(T& target, T value) {
    return __atomic_fetch_xor(&target, value, __ATOMIC_RELAXED);
  }
  template <class T>
  static T fetch_min(T& target, T value) {
    return update(target, [=](T old) { return std::min(old, value); });
  }
  template <class T>
  static T fetch_max(T& target, T value) {
    return update(target, [=](T old) { return std::max(old, value); });
  }
  template <class T>
  static T exchange(T& target, T value) {
    return __atomic_exchange_n(&target, value, __ATOMIC_RELAXED);
  }
  template <class T>
  static T compare_exchange(T& target, T expected, T desired) {
    __atomic_compare_exchange_n(&target, &expected, desired, false, __ATOMIC_RELAXED,
                                __ATOMIC_RELAXED);
    return expected;
  }

 private:
  template <class T, class Change>
  static T update(T& target, Change change) {
    for (T old = __atomic_load_n(&target, __ATOMIC_RELAXED);;) {
      const T seen = compare_exchange(target, old, change(old));
      if (seen == old) return old;
      old = seen;
    }
  }
};

}  // namespace detail

// OpenCL's work-item functions. As templates they yield to a program's own of the same name.
#define BOLT_DETAIL_WORK_ITEM_FUNCTION(name, member, beyond)                        \
  template <class = void>                                                           \
  std::size_t name(unsigned dimension) {                                            \
    return dimension < 3 ? detail::current_position().member[dimension] : (beyond); \
  }
BOLT_DETAIL_WORK_ITEM_FUNCTION(get_global_id, item.global_id, 0)
BOLT_DETAIL_WORK_ITEM_FUNCTION(get_local_id, item.local_id, 0)
BOLT_DETAIL_WORK_ITEM_FUNCTION(get_group_id, item.group_id, 0)
BOLT_DETAIL_WORK_ITEM_FUNCTION(get_global_size, global_size, 1)
BOLT_DETAIL_WORK_ITEM_FUNCTION(get_local_size, local_size, 1)
BOLT_DETAIL_WORK_ITEM_FUNCTION(get_num_groups, group_count, 1)
#undef BOLT_DETAIL_WORK_ITEM_FUNCTION

template <class = void>
unsigned get_work_dim() {
  return detail::current_position().dimensions;
}

/// Waits for the whole work-group, whose writes are then visible. All of it must reach this call.
template <class Site = decltype([] {})>
void group_barrier() {
  static char site;
  detail::await_group(&site);
}

}  // namespace bolt::cl

// NOLINTBEGIN(misc-unused-using-decls): global, as on the device
using bolt::cl::get_global_id, bolt::cl::get_global_size, bolt::cl::get_group_id,
    bolt::cl::get_local_id, bolt::cl::get_local_size, bolt::cl::get_num_groups,
    bolt::cl::get_work_dim;
// NOLINTEND(misc-unused-using-decls)
