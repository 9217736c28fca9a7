// The calls of four groups that have the same shape in Bolt and in the standard library. The file
// that includes this says which is `bench::library`. `on()` is the control or the policy.
#pragma once

#include <cstddef>

#include "contenders/bolt_calls.h"

// clang-format off
BOLT_FUNCTOR(Increment, struct Increment {
  void operator()(unsigned& a) const { ++a; }
};);
BOLT_FUNCTOR(IsLarge, struct IsLarge {
  bool operator()(unsigned a) const { return a >> 31 != 0; }
};);
// clang-format on

namespace bench {

template <class On, class At>
void add_standard_elements(Contender& c, On on, At at, std::ptrdiff_t n) {
  using enum Column;
  c.add("for_each", [=] { library::for_each(on(), at(out), at(out) + n, Increment()); });
  c.add("replace",
        [=] { library::replace(on(), at(out), at(out) + n, Data::words(0), Word{constant}); });
  c.add("replace_if",
        [=] { library::replace_if(on(), at(out), at(out) + n, IsOdd(), Word{constant}); });
  c.add("replace_copy", [=] {
    library::replace_copy(on(), at(words), at(words) + n, at(out), Data::words(0), Word{constant});
  });
  c.add("replace_copy_if", [=] {
    library::replace_copy_if(on(), at(words), at(words) + n, at(out), IsOdd(), Word{constant});
  });
  c.add("move", [=] { library::move(on(), at(words), at(words) + n, at(out)); });
  c.add("swap_ranges", [=] { library::swap_ranges(on(), at(out), at(out) + n, at(second_out)); });
  c.add("reverse", [=] { library::reverse(on(), at(out), at(out) + n); });
  c.add("reverse_copy", [=] { library::reverse_copy(on(), at(words), at(words) + n, at(out)); });
  c.add("rotate", [=] { library::rotate(on(), at(out), at(out) + n / 3, at(out) + n); });
  c.add("rotate_copy",
        [=] { library::rotate_copy(on(), at(words), at(words) + n / 3, at(words) + n, at(out)); });
  c.add("adjacent_difference",
        [=] { library::adjacent_difference(on(), at(words), at(words) + n, at(out)); });
}

template <class On, class At>
void add_standard_queries(Contender& c, On on, At at, std::ptrdiff_t n) {
  using enum Column;
  c.add("find",
        [=] { return library::find(on(), at(indices), at(indices) + n, ~0U) - at(indices); });
  c.add("find_early", [=] {
    return library::find(on(), at(indices), at(indices) + n, static_cast<Word>(n / 101)) -
           at(indices);
  });
  c.add("find_if", [=] {
    return library::find_if(on(), at(indices), at(indices) + n, IsLarge()) - at(indices);
  });
  c.add("find_if_not",
        [=] { return library::find_if_not(on(), at(equal), at(equal) + n, IsOdd()) - at(equal); });
  c.add("find_end", [=] {
    return library::find_end(on(), at(indices), at(indices) + n, at(equal), at(equal) + 4) -
           at(indices);
  });
  c.add("find_first_of", [=] {
    return library::find_first_of(on(), at(equal), at(equal) + n, at(indices), at(indices) + 4) -
           at(equal);
  });
  c.add("adjacent_find",
        [=] { return library::adjacent_find(on(), at(indices), at(indices) + n) - at(indices); });
  c.add("search", [=] {
    return library::search(on(), at(indices), at(indices) + n, at(equal), at(equal) + 4) -
           at(indices);
  });
  c.add("search_n",
        [=] { return library::search_n(on(), at(indices), at(indices) + n, 4, 1U) - at(indices); });
  c.add("all_of", [=] { return library::all_of(on(), at(equal), at(equal) + n, IsOdd()); });
  c.add("any_of", [=] { return library::any_of(on(), at(indices), at(indices) + n, IsLarge()); });
  c.add("none_of", [=] { return library::none_of(on(), at(indices), at(indices) + n, IsLarge()); });
  c.add("equal",
        [=] { return library::equal(on(), at(equal), at(equal) + n / 2, at(equal) + n / 2); });
  c.add("mismatch", [=] {
    return library::mismatch(on(), at(equal), at(equal) + n / 2, at(equal) + n / 2).first -
           at(equal);
  });
  c.add("lexicographical_compare", [=] {
    return library::lexicographical_compare(on(), at(equal), at(equal) + n / 2, at(equal) + n / 2,
                                            at(equal) + n);
  });
  c.add("is_sorted", [=] { return library::is_sorted(on(), at(indices), at(indices) + n); });
  c.add("is_sorted_until",
        [=] { return library::is_sorted_until(on(), at(indices), at(indices) + n) - at(indices); });
  c.add("is_heap_until", [=] {
    return library::is_heap_until(on(), at(descending), at(descending) + n) - at(descending);
  });
  c.add("is_partitioned", [=] {
    return library::is_partitioned(on(), at(descending), at(descending) + n, IsLarge());
  });
  c.add("minmax_element", [=] {
    const auto found = library::minmax_element(on(), at(words), at(words) + n);
    return (found.first - at(words)) << 32 | (found.second - at(words));
  });
}

template <class On, class At>
void add_standard_selections(Contender& c, On on, At at, std::ptrdiff_t n) {
  using enum Column;
  c.add("copy_if", [=] {
    return library::copy_if(on(), at(words), at(words) + n, at(out), IsOdd()) - at(out);
  });
  c.add("remove",
        [=] { return library::remove(on(), at(out), at(out) + n, Data::words(0)) - at(out); });
  c.add("remove_if",
        [=] { return library::remove_if(on(), at(out), at(out) + n, IsOdd()) - at(out); });
  c.add("remove_copy", [=] {
    return library::remove_copy(on(), at(words), at(words) + n, at(out), Data::words(0)) - at(out);
  });
  c.add("remove_copy_if", [=] {
    return library::remove_copy_if(on(), at(words), at(words) + n, at(out), IsOdd()) - at(out);
  });
  c.add("unique", [=] { return library::unique(on(), at(out), at(out) + n) - at(out); });
  c.add("unique_long_runs", [=] { return library::unique(on(), at(out), at(out) + n) - at(out); });
  c.add("unique_copy", [=] {
    return library::unique_copy(on(), at(few_valued), at(few_valued) + n, at(out)) - at(out);
  });
  c.add("partition",
        [=] { return library::partition(on(), at(out), at(out) + n, IsOdd()) - at(out); });
  c.add("stable_partition",
        [=] { return library::stable_partition(on(), at(out), at(out) + n, IsOdd()) - at(out); });
  c.add("partition_copy", [=] {
    return library::partition_copy(on(), at(words), at(words) + n, at(out), at(second_out), IsOdd())
               .first -
           at(out);
  });
  c.add("nth_element", [=] { library::nth_element(on(), at(out), at(out) + n / 2, at(out) + n); });
  c.add("partial_sort",
        [=] { library::partial_sort(on(), at(out), at(out) + n / 64, at(out) + n); });
  c.add("partial_sort_copy", [=] {
    library::partial_sort_copy(on(), at(permutation), at(permutation) + n, at(out),
                               at(out) + n / 64);
  });
}

template <class On, class At>
void add_standard_sorted(Contender& c, On on, At at, std::ptrdiff_t n) {
  using enum Column;
  c.add("inplace_merge",
        [=] { library::inplace_merge(on(), at(out), at(out) + n / 2, at(out) + n); });
  c.add("includes", [=] {
    return library::includes(on(), at(indices), at(indices) + n / 2, at(indices),
                             at(indices) + n / 2);
  });
  c.add("set_union", [=] {
    return library::set_union(on(), at(multisets), at(multisets) + n / 2, at(multisets) + n / 2,
                              at(multisets) + n, at(out)) -
           at(out);
  });
  c.add("set_intersection", [=] {
    return library::set_intersection(on(), at(multisets), at(multisets) + n / 2,
                                     at(multisets) + n / 2, at(multisets) + n, at(out)) -
           at(out);
  });
  c.add("set_difference", [=] {
    return library::set_difference(on(), at(multisets), at(multisets) + n / 2,
                                   at(multisets) + n / 2, at(multisets) + n, at(out)) -
           at(out);
  });
  c.add("set_symmetric_difference", [=] {
    return library::set_symmetric_difference(on(), at(multisets), at(multisets) + n / 2,
                                             at(multisets) + n / 2, at(multisets) + n, at(out)) -
           at(out);
  });
}

template <class On, class At>
void add_standard_calls(Contender& c, On on, At at) {
  const auto n = static_cast<std::ptrdiff_t>(c.memory->data().size());
  add_standard_elements(c, on, at, n);
  add_standard_queries(c, on, at, n);
  add_standard_selections(c, on, at, n);
  add_standard_sorted(c, on, at, n);
}

}  // namespace bench
