// The algorithms on ranges, with projections. See docs/reference/ranges.md.
#pragma once

#include "bolt/cl/adjacent_difference.h"
#include "bolt/cl/binary_search.h"
#include "bolt/cl/copy.h"
#include "bolt/cl/count.h"
#include "bolt/cl/detail/ranges/algorithm.h"
#include "bolt/cl/equal.h"
#include "bolt/cl/expand.h"
#include "bolt/cl/fill.h"
#include "bolt/cl/find.h"
#include "bolt/cl/for_each.h"
#include "bolt/cl/gather.h"
#include "bolt/cl/generate.h"
#include "bolt/cl/histogram.h"
#include "bolt/cl/inner_product.h"
#include "bolt/cl/is_sorted.h"
#include "bolt/cl/join.h"
#include "bolt/cl/logical.h"
#include "bolt/cl/memory.h"
#include "bolt/cl/merge.h"
#include "bolt/cl/min_element.h"
#include "bolt/cl/move.h"
#include "bolt/cl/partial_sort.h"
#include "bolt/cl/partition.h"
#include "bolt/cl/reduce.h"
#include "bolt/cl/reduce_by_key.h"
#include "bolt/cl/remove.h"
#include "bolt/cl/replace.h"
#include "bolt/cl/reproducible_sum.h"
#include "bolt/cl/reverse.h"
#include "bolt/cl/rotate.h"
#include "bolt/cl/scan.h"
#include "bolt/cl/scan_by_key.h"
#include "bolt/cl/scatter.h"
#include "bolt/cl/search.h"
#include "bolt/cl/segmented.h"
#include "bolt/cl/sequence.h"
#include "bolt/cl/set_operations.h"
#include "bolt/cl/shuffle.h"
#include "bolt/cl/sort.h"
#include "bolt/cl/sort_by_key.h"
#include "bolt/cl/transform.h"
#include "bolt/cl/transform_reduce.h"
#include "bolt/cl/transform_scan.h"
#include "bolt/cl/unique.h"

// In these, `N` arguments come between the first range and the projections.
namespace bolt::cl::detail::on_ranges {

using Less = std::ranges::less;
using Equal = std::ranges::equal_to;

template <std::size_t N, class Default = Omitted>
using Reading = Projections<Into::ranges, N, Default>;
using Transforming = Reading<2, std::identity>;
using Visiting = Projections<Into::visitor, 1, std::identity>;

template <std::size_t N, class Default = Less>
using Comparing = Projections<Into::test, N, Default>;
template <std::size_t N>
using ComparingTwo = Projections<Into::test_of_two, N, Less>;

/// The predicate or the value is followed by `Skipped` arguments.
template <std::size_t N, std::size_t Skipped = 0>
using Testing = Projections<Into::test, N, std::identity, Skipped>;
template <std::size_t N, std::size_t Skipped = 0>
using Matching = Projections<Into::value, N, Omitted, Skipped>;

}  // namespace bolt::cl::detail::on_ranges

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are a name and template arguments

/// Publishes `bolt::cl::NAME` as `bolt::cl::ranges::NAME`.
#define BOLT_DETAIL_RANGES(NAME, LETTERS, RESULT, ...)                                        \
  namespace bolt::cl::detail::on_ranges {                                                     \
  struct NAME##_form {                                                                        \
    static constexpr std::string_view name = #NAME;                                           \
    using type = Algorithm<NAME##_form, LETTERS, returns::RESULT __VA_OPT__(, ) __VA_ARGS__>; \
    static auto call(const auto& how, auto&... arguments) {                                   \
      return bolt::cl::NAME(how, arguments...);                                               \
    }                                                                                         \
  };                                                                                          \
  }                                                                                           \
  namespace bolt::cl::ranges {                                                                \
  inline constexpr detail::on_ranges::NAME##_form::type NAME{};                               \
  }

// NOLINTEND(bugprone-macro-parentheses)

// Element-wise
BOLT_DETAIL_RANGES(for_each, "R", InFun, Visiting)
BOLT_DETAIL_RANGES(copy, "RA", InOut)
BOLT_DETAIL_RANGES(move, "RA", InOut)
BOLT_DETAIL_RANGES(reverse_copy, "RA", InOut)
BOLT_DETAIL_RANGES(fill, "R", End)
BOLT_DETAIL_RANGES(generate, "R", End)
BOLT_DETAIL_RANGES(iota, "R", End)
BOLT_DETAIL_RANGES(sequence, "R", End)
BOLT_DETAIL_RANGES(tabulate, "R", End)
BOLT_DETAIL_RANGES(reverse, "R", End)
BOLT_DETAIL_RANGES(shuffle, "R", End)
BOLT_DETAIL_RANGES(shuffle_copy, "RA", InOut)
BOLT_DETAIL_RANGES(transform, "RSAAAA", InOut, Transforming)
BOLT_DETAIL_RANGES(transform_if, "RAAA", InOut)
BOLT_DETAIL_RANGES(adjacent_difference, "RA", InOut)
BOLT_DETAIL_RANGES(replace, "R", End, Matching<2, 1>)
BOLT_DETAIL_RANGES(replace_if, "RA", End, Testing<2, 1>)
BOLT_DETAIL_RANGES(replace_copy, "RA", InOut, Matching<3, 1>)
BOLT_DETAIL_RANGES(replace_copy_if, "RAA", InOut, Testing<3, 1>)
BOLT_DETAIL_RANGES(swap_ranges, "RS", InIn)
BOLT_DETAIL_RANGES(rotate, "RM", Tail)
BOLT_DETAIL_RANGES(rotate_copy, "RMA", InOut)
BOLT_DETAIL_RANGES(shift_left, "R", Head)
BOLT_DETAIL_RANGES(shift_right, "R", Tail)
BOLT_DETAIL_RANGES(gather, "ROA", Same)
BOLT_DETAIL_RANGES(gather_if, "RAOA", Same)
BOLT_DETAIL_RANGES(scatter, "RAO", Same)
BOLT_DETAIL_RANGES(scatter_if, "RAAO", Same)
BOLT_DETAIL_RANGES(expand, "RAO", Same)
BOLT_DETAIL_RANGES(load_balanced_search, "RO", Same)
BOLT_DETAIL_RANGES(for_each_rank, "R", Same)

// Aggregates
BOLT_DETAIL_RANGES(reduce, "R", Same)
BOLT_DETAIL_RANGES(unique_count, "R", Same)
BOLT_DETAIL_RANGES(transform_reduce, "RA", Same)
BOLT_DETAIL_RANGES(inner_product, "RA", Same)
BOLT_DETAIL_RANGES(inclusive_scan, "RA", Same)
BOLT_DETAIL_RANGES(exclusive_scan, "RA", Same)
BOLT_DETAIL_RANGES(transform_inclusive_scan, "RA", Same)
BOLT_DETAIL_RANGES(transform_exclusive_scan, "RA", Same)
BOLT_DETAIL_RANGES(inclusive_scan_by_key, "RAA", Same)
BOLT_DETAIL_RANGES(exclusive_scan_by_key, "RAA", Same)
BOLT_DETAIL_RANGES(reduce_by_key, "RAOO", Same)
BOLT_DETAIL_RANGES(run_length_encode, "ROO", Same)
BOLT_DETAIL_RANGES(segmented_reduce, "RRO", Same)
BOLT_DETAIL_RANGES(segmented_inclusive_scan, "RRA", Same)
BOLT_DETAIL_RANGES(segmented_exclusive_scan, "RRA", Same)
BOLT_DETAIL_RANGES(reproducible_sum, "R", Same)
BOLT_DETAIL_RANGES(histogram, "RRO", Same)

// Queries
BOLT_DETAIL_RANGES(count, "R", Same, Reading<1>)
BOLT_DETAIL_RANGES(count_if, "R", Same, Reading<1>)
BOLT_DETAIL_RANGES(find, "R", Same, Reading<1>)
BOLT_DETAIL_RANGES(find_if, "R", Same, Reading<1>)
BOLT_DETAIL_RANGES(find_if_not, "R", Same, Reading<1>)
BOLT_DETAIL_RANGES(all_of, "R", Same, Reading<1>)
BOLT_DETAIL_RANGES(any_of, "R", Same, Reading<1>)
BOLT_DETAIL_RANGES(none_of, "R", Same, Reading<1>)
BOLT_DETAIL_RANGES(is_partitioned, "R", Same, Reading<1>)
BOLT_DETAIL_RANGES(partition_point, "R", Same, Reading<1>)
BOLT_DETAIL_RANGES(min_element, "R", Same, Reading<1, Less>)
BOLT_DETAIL_RANGES(max_element, "R", Same, Reading<1, Less>)
BOLT_DETAIL_RANGES(is_sorted, "R", Same, Reading<1, Less>)
BOLT_DETAIL_RANGES(is_sorted_until, "R", Same, Reading<1, Less>)
BOLT_DETAIL_RANGES(is_heap, "R", Same, Reading<1, Less>)
BOLT_DETAIL_RANGES(is_heap_until, "R", Same, Reading<1, Less>)
BOLT_DETAIL_RANGES(minmax_element, "R", MinMax, Reading<1, Less>)
BOLT_DETAIL_RANGES(adjacent_find, "R", Same, Reading<1, Equal>)
BOLT_DETAIL_RANGES(find_first_of, "RR", Same, Reading<2, Equal>)
BOLT_DETAIL_RANGES(equal, "RR", Same, Reading<2, Equal>)
BOLT_DETAIL_RANGES(mismatch, "RR", InIn, Reading<2, Equal>)
BOLT_DETAIL_RANGES(search, "RR", Match, Reading<2, Equal>)
BOLT_DETAIL_RANGES(find_end, "RR", Match, Reading<2, Equal>)
BOLT_DETAIL_RANGES(search_n, "R", Match, Reading<3, Equal>)
BOLT_DETAIL_RANGES(lexicographical_compare, "RR", Same, Reading<2, Less>)
BOLT_DETAIL_RANGES(includes, "RR", Same, Reading<2, Less>)

// Selection
BOLT_DETAIL_RANGES(copy_if, "ROO", InOut, Testing<2>)
BOLT_DETAIL_RANGES(remove_copy_if, "ROO", InOut, Testing<2>)
BOLT_DETAIL_RANGES(remove, "R", Tail, Matching<1>)
BOLT_DETAIL_RANGES(remove_copy, "RO", InOut, Matching<2>)
BOLT_DETAIL_RANGES(remove_if, "RA", Tail, Testing<1>)
BOLT_DETAIL_RANGES(partition, "RA", Tail, Testing<1>)
BOLT_DETAIL_RANGES(stable_partition, "RA", Tail, Testing<1>)
BOLT_DETAIL_RANGES(partition_copy, "ROOO", InOut, Testing<3>)
BOLT_DETAIL_RANGES(stable_partition_copy, "ROOO", InOut, Testing<3>)
BOLT_DETAIL_RANGES(unique, "R", Tail, Comparing<1, Equal>)
BOLT_DETAIL_RANGES(unique_copy, "RO", InOut, Comparing<2, Equal>)
BOLT_DETAIL_RANGES(unique_by_key, "RA", Same, Comparing<2, Equal>)
BOLT_DETAIL_RANGES(unique_by_key_copy, "RAOO", Same, Comparing<4, Equal>)

// Order
BOLT_DETAIL_RANGES(sort, "R", End, Comparing<1>)
BOLT_DETAIL_RANGES(stable_sort, "R", End, Comparing<1>)
BOLT_DETAIL_RANGES(sort_by_key, "RA", End, Comparing<2>)
BOLT_DETAIL_RANGES(stable_sort_by_key, "RA", End, Comparing<2>)
BOLT_DETAIL_RANGES(segmented_sort, "RR", End, Comparing<2>)
BOLT_DETAIL_RANGES(segmented_sort_by_key, "RAR", End, Comparing<3>)
BOLT_DETAIL_RANGES(nth_element, "RM", End, Comparing<2>)
BOLT_DETAIL_RANGES(partial_sort, "RM", End, Comparing<2>)
BOLT_DETAIL_RANGES(inplace_merge, "RM", End, Comparing<2>)
// The standard has the second projection give the same order, so only the first is used.
BOLT_DETAIL_RANGES(partial_sort_copy, "RR", InOut, Comparing<2>)
BOLT_DETAIL_RANGES(top_k_by_key, "RAOOO", Same)
BOLT_DETAIL_RANGES(segmented_top_k, "RROO", Same)
BOLT_DETAIL_RANGES(inner_join, "RROO", Same)
BOLT_DETAIL_RANGES(inner_join_size, "RR", Same)
BOLT_DETAIL_RANGES(binary_search, "RVO", Same, Reading<2, Less>)
BOLT_DETAIL_RANGES(lower_bound, "RVO", Same, Reading<2, Less>)
BOLT_DETAIL_RANGES(upper_bound, "RVO", Same, Reading<2, Less>)
BOLT_DETAIL_RANGES(equal_range, "RVOO", Bounds, Reading<2, Less>)
BOLT_DETAIL_RANGES(merge, "RRO", InInOut, ComparingTwo<3>)
BOLT_DETAIL_RANGES(set_union, "RRO", InInOut, ComparingTwo<3>)
BOLT_DETAIL_RANGES(set_intersection, "RRO", InInOut, ComparingTwo<3>)
BOLT_DETAIL_RANGES(set_symmetric_difference, "RRO", InInOut, ComparingTwo<3>)
BOLT_DETAIL_RANGES(set_difference, "RRO", InOut, ComparingTwo<3>)
BOLT_DETAIL_RANGES(merge_by_key, "RRAOOO", Same)
BOLT_DETAIL_RANGES(set_union_by_key, "RRAOOO", Same)
BOLT_DETAIL_RANGES(set_difference_by_key, "RRAOOO", Same)
BOLT_DETAIL_RANGES(set_symmetric_difference_by_key, "RRAOOO", Same)
BOLT_DETAIL_RANGES(set_intersection_by_key, "RRAOO", Same)

#undef BOLT_DETAIL_RANGES
