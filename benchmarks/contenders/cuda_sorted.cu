#include <thrust/binary_search.h>
#include <thrust/execution_policy.h>
#include <thrust/merge.h>
#include <thrust/set_operations.h>

#include "contenders/cuda_calls.h"

namespace bench {

void add_thrust_sorted_calls(Contender& c) {
  namespace t = thrust;
  const Pointers at(*c.memory);
  const std::size_t n = c.memory->data().size();
  const auto on = cached_device();

  const std::size_t needles = n / items_per_needle;
  c.add("lower_bound", [=] {
    return t::lower_bound(on, at(C::indices), at(C::indices) + n, static_cast<Word>(n / 3)) -
           at(C::indices);
  });
  c.add("upper_bound", [=] {
    return t::upper_bound(on, at(C::indices), at(C::indices) + n, static_cast<Word>(n / 3)) -
           at(C::indices);
  });
  c.add("equal_range", [=] {
    return t::equal_range(on, at(C::indices), at(C::indices) + n, static_cast<Word>(n / 3)).second -
           at(C::indices);
  });
  c.add("lower_bound_many", [=] {
    t::lower_bound(on, at(C::ascending), at(C::ascending) + n, at(C::words), at(C::words) + needles,
                   at(C::out));
  });
  c.add("upper_bound_many", [=] {
    t::upper_bound(on, at(C::ascending), at(C::ascending) + n, at(C::words), at(C::words) + needles,
                   at(C::out));
  });
  c.add("binary_search_many", [=] {
    t::binary_search(on, at(C::ascending), at(C::ascending) + n, at(C::words),
                     at(C::words) + needles, at(C::out));
  });
  c.add("merge_by_key", [=] {
    t::merge_by_key(on, at(C::halves), at(C::halves) + n / 2, at(C::halves) + n / 2,
                    at(C::halves) + n, at(C::indices), at(C::indices) + n / 2, at(C::out),
                    at(C::second_out));
  });
  c.add("set_union", [=] {
    return t::set_union(on, at(C::multisets), at(C::multisets) + n / 2, at(C::multisets) + n / 2,
                        at(C::multisets) + n, at(C::out)) -
           at(C::out);
  });
  c.add("set_union_by_key", [=] {
    return t::set_union_by_key(on, at(C::multisets), at(C::multisets) + n / 2,
                               at(C::multisets) + n / 2, at(C::multisets) + n, at(C::indices),
                               at(C::indices) + n / 2, at(C::out), at(C::second_out))
               .first -
           at(C::out);
  });
  c.add("set_intersection", [=] {
    return t::set_intersection(on, at(C::multisets), at(C::multisets) + n / 2,
                               at(C::multisets) + n / 2, at(C::multisets) + n, at(C::out)) -
           at(C::out);
  });
  c.add("set_intersection_by_key", [=] {
    return t::set_intersection_by_key(on, at(C::multisets), at(C::multisets) + n / 2,
                                      at(C::multisets) + n / 2, at(C::multisets) + n,
                                      at(C::indices), at(C::out), at(C::second_out))
               .first -
           at(C::out);
  });
  c.add("set_difference", [=] {
    return t::set_difference(on, at(C::multisets), at(C::multisets) + n / 2,
                             at(C::multisets) + n / 2, at(C::multisets) + n, at(C::out)) -
           at(C::out);
  });
  c.add("set_difference_by_key", [=] {
    return t::set_difference_by_key(on, at(C::multisets), at(C::multisets) + n / 2,
                                    at(C::multisets) + n / 2, at(C::multisets) + n, at(C::indices),
                                    at(C::indices) + n / 2, at(C::out), at(C::second_out))
               .first -
           at(C::out);
  });
  c.add("set_symmetric_difference", [=] {
    return t::set_symmetric_difference(on, at(C::multisets), at(C::multisets) + n / 2,
                                       at(C::multisets) + n / 2, at(C::multisets) + n, at(C::out)) -
           at(C::out);
  });
  c.add("set_symmetric_difference_by_key", [=] {
    return t::set_symmetric_difference_by_key(on, at(C::multisets), at(C::multisets) + n / 2,
                                              at(C::multisets) + n / 2, at(C::multisets) + n,
                                              at(C::indices), at(C::indices) + n / 2, at(C::out),
                                              at(C::second_out))
               .first -
           at(C::out);
  });
}

}  // namespace bench
