// Bolt and the standard library behind one interface, so that a test writes each call once.
#pragma once

#include "bolt/cl/algorithm.h"
#include "support/references.h"

// clang-format off
#define FOR_EACH_ALGORITHM(X) \
  X(adjacent_difference) X(adjacent_find) X(all_of) X(any_of) X(binary_search) X(copy) \
  X(copy_if) X(copy_n) X(count) X(count_if) X(equal) X(equal_range) X(exclusive_scan) \
  X(exclusive_scan_by_key) X(fill) X(fill_n) X(find) X(find_end) X(find_first_of) X(find_if) \
  X(find_if_not) X(for_each) X(for_each_n) X(gather) X(gather_if) X(generate) X(generate_n) \
  X(includes) X(inclusive_scan) X(inclusive_scan_by_key) X(inner_product) X(inplace_merge) \
  X(is_heap) X(is_heap_until) X(is_partitioned) X(is_sorted) X(is_sorted_until) \
  X(lexicographical_compare) X(lower_bound) X(max_element) X(merge) X(merge_by_key) \
  X(min_element) X(minmax_element) X(mismatch) X(move) X(none_of) X(nth_element) X(partial_sort) \
  X(partial_sort_copy) X(partition) X(partition_copy) X(partition_point) X(reduce) \
  X(reduce_by_key) X(remove) X(remove_copy) X(remove_copy_if) X(remove_if) X(replace) \
  X(replace_copy) X(replace_copy_if) X(replace_if) X(reverse) X(reverse_copy) X(rotate) \
  X(rotate_copy) X(run_length_encode) X(scatter) X(scatter_if) X(search) X(search_n) \
  X(segmented_reduce) X(segmented_sort) X(segmented_sort_by_key) X(set_difference) \
  X(set_difference_by_key) X(set_intersection) X(set_intersection_by_key) \
  X(set_symmetric_difference) X(set_symmetric_difference_by_key) X(set_union) \
  X(set_union_by_key) X(shift_left) X(shift_right) X(sort) X(sort_by_key) X(stable_partition) \
  X(stable_sort) X(stable_sort_by_key) X(swap_ranges) X(transform) X(transform_exclusive_scan) \
  X(transform_if) X(transform_inclusive_scan) X(transform_reduce) X(unique) X(unique_by_key) \
  X(unique_by_key_copy) X(unique_copy) X(unique_count) X(upper_bound)
// clang-format on

namespace support {

/// `caller(algorithm, arguments...)` adds the optional arguments.
template <class Caller>
struct Bolt {
  Caller caller;

#define FORWARD_TO_BOLT(name)                                                         \
  auto name(auto... arguments) const {                                                \
    return caller([](auto&... all) { return bolt::cl::name(all...); }, arguments...); \
  }
  FOR_EACH_ALGORITHM(FORWARD_TO_BOLT)
#undef FORWARD_TO_BOLT
};

struct WithControl {
  bolt::cl::control& ctl;
  auto operator()(auto algorithm, auto&... arguments) const { return algorithm(ctl, arguments...); }
};

struct Standard {
#define FORWARD_TO_REFERENCE(name) \
  static auto name(auto... arguments) { return reference::name(arguments...); }
  FOR_EACH_ALGORITHM(FORWARD_TO_REFERENCE)
#undef FORWARD_TO_REFERENCE
};

}  // namespace support

#undef FOR_EACH_ALGORITHM
