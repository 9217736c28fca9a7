#include <thrust/equal.h>
#include <thrust/execution_policy.h>
#include <thrust/extrema.h>
#include <thrust/find.h>
#include <thrust/logical.h>
#include <thrust/mismatch.h>
#include <thrust/partition.h>
#include <thrust/sort.h>

#include "contenders/cuda_calls.h"

namespace bench {

void add_thrust_query_calls(Contender& c) {
  namespace t = thrust;
  const Pointers at(*c.memory);
  const std::size_t n = c.memory->data().size();
  const auto on = cached_device();

  c.add("find",
        [=] { return t::find(on, at(C::indices), at(C::indices) + n, ~0U) - at(C::indices); });
  c.add("find_early", [=] {
    return t::find(on, at(C::indices), at(C::indices) + n, static_cast<Word>(n / 101)) -
           at(C::indices);
  });
  c.add("find_if", [=] {
    return t::find_if(on, at(C::indices), at(C::indices) + n, IsLarge()) - at(C::indices);
  });
  c.add("find_if_not",
        [=] { return t::find_if_not(on, at(C::equal), at(C::equal) + n, IsOdd()) - at(C::equal); });
  c.add("all_of", [=] { return t::all_of(on, at(C::equal), at(C::equal) + n, IsOdd()); });
  c.add("any_of", [=] { return t::any_of(on, at(C::indices), at(C::indices) + n, IsLarge()); });
  c.add("none_of", [=] { return t::none_of(on, at(C::indices), at(C::indices) + n, IsLarge()); });
  c.add("equal",
        [=] { return t::equal(on, at(C::equal), at(C::equal) + n / 2, at(C::equal) + n / 2); });
  c.add("mismatch", [=] {
    return t::mismatch(on, at(C::equal), at(C::equal) + n / 2, at(C::equal) + n / 2).first -
           at(C::equal);
  });
  c.add("is_sorted", [=] { return t::is_sorted(on, at(C::indices), at(C::indices) + n); });
  c.add("is_sorted_until", [=] {
    return t::is_sorted_until(on, at(C::indices), at(C::indices) + n) - at(C::indices);
  });
  c.add("is_partitioned",
        [=] { return t::is_partitioned(on, at(C::descending), at(C::descending) + n, IsLarge()); });
  c.add("partition_point", [=] {
    return t::partition_point(on, at(C::equal), at(C::equal) + n, IsOdd()) - at(C::equal);
  });
  c.add("minmax_element", [=] {
    const auto found = t::minmax_element(on, at(C::words), at(C::words) + n);
    return (found.first - at(C::words)) << 32 | (found.second - at(C::words));
  });
}

}  // namespace bench
