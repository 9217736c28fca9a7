// Reduce and scan over a work-group, for users' kernels. Compiled by the host compiler and by the
// front end, so both group the operands alike.
#pragma once

#include "bolt/cl/detail/shared/group_scan.h"
#include "bolt/cl/work_items.h"

namespace bolt::cl {

namespace detail {

/// A work-group of any shape, with its first dimension running fastest.
struct AnyGroup {
  static int id() {
    return static_cast<int>((get_local_id(2) * get_local_size(1) + get_local_id(1)) *
                                get_local_size(0) +
                            get_local_id(0));
  }
  static int size() {
    return static_cast<int>(get_local_size(0) * get_local_size(1) * get_local_size(2));
  }
  static void sync() { group_barrier(); }
};

}  // namespace detail

/// Local memory for the functions below, in groups of at most `Capacity` work-items. Every
/// work-item of the group must make each call. `op` must be associative, and need not commute.
template <class T, int Capacity>
struct group_scratch {
  using value_type = T;

  /// Scans the group's values, and gives the total of the first `count`, or of one if that is 0.
  template <class Op>
  T bolt_total_of(int count, const T& value, Op& op) {
    const int size = detail::AnyGroup::size();
    detail::require_group_size(size, Capacity);
    bolt_scan.scan(value, size, op);
    return bolt_scan.total_of(count > 0 ? count : 1, op);
  }

  detail::accessors::BasicGroupScan<T, Capacity, detail::AnyGroup> bolt_scan;
};

/// The total of `value` over the group, for every work-item.
template <class T, int Capacity, class Op>
T group_reduce(group_scratch<T, Capacity>& scratch,
               const typename group_scratch<T, Capacity>::value_type& value, Op op) {
  return scratch.bolt_total_of(detail::AnyGroup::size(), value, op);
}

/// The total of `value` over the work-items up to and including this one.
template <class T, int Capacity, class Op>
T group_inclusive_scan(group_scratch<T, Capacity>& scratch,
                       const typename group_scratch<T, Capacity>::value_type& value, Op op) {
  return scratch.bolt_total_of(detail::AnyGroup::id() + 1, value, op);
}

/// The total of `init` and of `value` over the work-items before this one.
template <class T, int Capacity, class Op>
T group_exclusive_scan(group_scratch<T, Capacity>& scratch,
                       const typename group_scratch<T, Capacity>::value_type& value,
                       const typename group_scratch<T, Capacity>::value_type& init, Op op) {
  const int before = detail::AnyGroup::id();
  const T total = scratch.bolt_total_of(before, value, op);
  if (before == 0) return init;
  return op(init, total);
}

}  // namespace bolt::cl
