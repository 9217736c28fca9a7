#include "bolt/cl/binary_search.h"
#include "bolt/cl/equal.h"
#include "bolt/cl/find.h"
#include "bolt/cl/is_sorted.h"
#include "bolt/cl/logical.h"
#include "bolt/cl/min_element.h"
#include "bolt/cl/search.h"
#include "contenders/bolt_calls.h"

// clang-format off
BOLT_FUNCTOR(IsLarge, struct IsLarge {
  bool operator()(unsigned a) const { return a >> 31 != 0; }
};);
// clang-format on

namespace bench {

void add_query_calls(Contender& c, const SharedControl& ctl) {
  namespace bc = bolt::cl;
  using enum Column;
  const DeviceColumns at(*c.memory);
  const Data data = c.memory->data();
  const auto n = static_cast<std::ptrdiff_t>(data.size());

  c.add("find", [=] { return bc::find(*ctl, at(indices), at(indices) + n, ~0U) - at(indices); });
  c.add("find_early", [=] {
    return bc::find(*ctl, at(indices), at(indices) + n, static_cast<Word>(n / 101)) - at(indices);
  });
  c.add("find_if",
        [=] { return bc::find_if(*ctl, at(indices), at(indices) + n, IsLarge()) - at(indices); });
  c.add("find_if_not",
        [=] { return bc::find_if_not(*ctl, at(equal), at(equal) + n, IsOdd()) - at(equal); });
  c.add("find_end", [=] {
    return bc::find_end(*ctl, at(indices), at(indices) + n, at(equal), at(equal) + 4) - at(indices);
  });
  c.add("find_first_of", [=] {
    return bc::find_first_of(*ctl, at(equal), at(equal) + n, at(indices), at(indices) + 4) -
           at(equal);
  });
  c.add("adjacent_find",
        [=] { return bc::adjacent_find(*ctl, at(indices), at(indices) + n) - at(indices); });
  c.add("search", [=] {
    return bc::search(*ctl, at(indices), at(indices) + n, at(equal), at(equal) + 4) - at(indices);
  });
  c.add("search_n",
        [=] { return bc::search_n(*ctl, at(indices), at(indices) + n, 4, 1U) - at(indices); });
  c.add("all_of", [=] { return bc::all_of(*ctl, at(equal), at(equal) + n, IsOdd()); });
  c.add("any_of", [=] { return bc::any_of(*ctl, at(indices), at(indices) + n, IsLarge()); });
  c.add("none_of", [=] { return bc::none_of(*ctl, at(indices), at(indices) + n, IsLarge()); });
  c.add("equal", [=] { return bc::equal(*ctl, at(equal), at(equal) + n / 2, at(equal) + n / 2); });
  c.add("mismatch", [=] {
    return bc::mismatch(*ctl, at(equal), at(equal) + n / 2, at(equal) + n / 2).first - at(equal);
  });
  c.add("lexicographical_compare", [=] {
    return bc::lexicographical_compare(*ctl, at(equal), at(equal) + n / 2, at(equal) + n / 2,
                                       at(equal) + n);
  });
  c.add("is_sorted", [=] { return bc::is_sorted(*ctl, at(indices), at(indices) + n); });
  c.add("is_sorted_until",
        [=] { return bc::is_sorted_until(*ctl, at(indices), at(indices) + n) - at(indices); });
  c.add("is_heap_until", [=] {
    return bc::is_heap_until(*ctl, at(descending), at(descending) + n) - at(descending);
  });
  c.add("is_partitioned",
        [=] { return bc::is_partitioned(*ctl, at(descending), at(descending) + n, IsLarge()); });
  c.add("partition_point",
        [=] { return bc::partition_point(*ctl, at(equal), at(equal) + n, IsOdd()) - at(equal); });
  c.add("minmax_element", [=] {
    const auto found = bc::minmax_element(*ctl, at(words), at(words) + n);
    return (found.first - at(words)) << 32 | (found.second - at(words));
  });
}

}  // namespace bench
