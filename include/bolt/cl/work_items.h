// What a kernel's work-items call on the host. kernels/user/work_items.cl is the device's side.
#pragma once

#include <algorithm>
#include <array>
#include <atomic>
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

/// Relaxed, as OpenCL's are.
struct Atomic {
  template <class T>
  static T fetch_add(T& target, T value) {
    return std::atomic_ref(target).fetch_add(value, std::memory_order_relaxed);
  }
  template <class T>
  static T fetch_and(T& target, T value) {
    return std::atomic_ref(target).fetch_and(value, std::memory_order_relaxed);
  }
  template <class T>
  static T fetch_or(T& target, T value) {
    return std::atomic_ref(target).fetch_or(value, std::memory_order_relaxed);
  }
  template <class T>
  static T fetch_xor(T& target, T value) {
    return std::atomic_ref(target).fetch_xor(value, std::memory_order_relaxed);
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
    return std::atomic_ref(target).exchange(value, std::memory_order_relaxed);
  }
  template <class T>
  static T compare_exchange(T& target, T expected, T desired) {
    std::atomic_ref(target).compare_exchange_strong(expected, desired, std::memory_order_relaxed);
    return expected;
  }

 private:
  template <class T, class Change>
  static T update(T& target, Change change) {
    for (T old = std::atomic_ref(target).load(std::memory_order_relaxed);;) {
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
