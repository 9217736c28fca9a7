// What the lanes of a sub-group do together, for users' kernels. Compiled by the host compiler and
// by the front end. Every lane of a sub-group must make each call that takes a value or a vote.
#pragma once

#include <cstdint>
#include <type_traits>

#include "bolt/cl/detail/shared/collectives.h"

namespace bolt::cl {

namespace detail {

#ifdef BOLT_ARCH_OWN_LANES
using SubGroup = kernels::arch::SubGroup<AnyGroup>;
#else
/// Where work-items have no lanes, each is a sub-group of its own.
struct SubGroup {
  /// No sub-group of the launch is larger.
  static constexpr int widest() { return 1; }
  static int id() { return AnyGroup::id(); }
  static int count() { return AnyGroup::size(); }
  static int lane() { return 0; }
  static int size() { return 1; }
  template <class T>
  static T shuffle(const T& item, int /*from*/) {
    return item;
  }
  static std::uint64_t ballot(bool vote) { return vote ? 1 : 0; }
  static void sync() {}
};
#endif

}  // namespace detail

/// How many lanes this sub-group has, from 1 to 64. A work-group's last may have fewer than others.
inline int sub_group_size() { return detail::SubGroup::size(); }
inline int sub_group_lane() { return detail::SubGroup::lane(); }

/// This sub-group's number in its work-group, and how many that has.
inline int sub_group_id() { return detail::SubGroup::id(); }
inline int sub_group_count() { return detail::SubGroup::count(); }

/// Waits for the whole sub-group, whose writes are then visible.
inline void sub_group_barrier() { detail::SubGroup::sync(); }

/// The `value` of the lane `from`, which may differ from lane to lane.
template <class T>
T sub_group_shuffle(const T& value, int from) {
  BOLT_ASSERT(from >= 0 && from < cl::sub_group_size(), from, cl::sub_group_size());
  return detail::SubGroup::shuffle(value, from);
}

/// The `value` of one lane, for all.
template <class T>
T sub_group_broadcast(const T& value, int from = 0) {
  return cl::sub_group_shuffle(value, from);
}

/// Bit `i` is the vote of lane `i`.
inline std::uint64_t sub_group_ballot(bool vote) { return detail::SubGroup::ballot(vote); }
inline bool sub_group_any(bool vote) { return cl::sub_group_ballot(vote) != 0; }
inline bool sub_group_all(bool vote) { return cl::sub_group_ballot(!vote) == 0; }

/// The total of `value` over the lanes up to and including this one. `op` need not commute.
template <class T, class Op>
T sub_group_inclusive_scan(T value, Op op) {
  const int lane = cl::sub_group_lane();
  for (int distance = 1; distance < detail::SubGroup::widest(); distance *= 2) {
    const T below = detail::SubGroup::shuffle(value, lane >= distance ? lane - distance : lane);
    if (lane >= distance) value = static_cast<T>(op(below, value));
  }
  return value;
}

/// The total of `init` and of `value` over the lanes before this one.
template <class T, class Op>
T sub_group_exclusive_scan(const T& value, const std::type_identity_t<T>& init, Op op) {
  const int lane = cl::sub_group_lane();
  const T before =
      detail::SubGroup::shuffle(cl::sub_group_inclusive_scan(value, op), lane > 0 ? lane - 1 : 0);
  if (lane == 0) return init;
  return static_cast<T>(op(init, before));
}

/// The total of `value` over the sub-group, for every lane.
template <class T, class Op>
T sub_group_reduce(const T& value, Op op) {
  return detail::SubGroup::shuffle(cl::sub_group_inclusive_scan(value, op),
                                   cl::sub_group_size() - 1);
}

}  // namespace bolt::cl
