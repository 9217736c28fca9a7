#include "bolt/cl/binary_search.h"
#include "bolt/cl/merge.h"
#include "bolt/cl/set_operations.h"
#include "contenders/bolt_calls.h"

namespace bench {

void add_sorted_calls(Contender& c, const SharedControl& ctl) {
  namespace bc = bolt::cl;
  using enum Column;
  const DeviceColumns at(*c.memory);
  const Data data = c.memory->data();
  const auto n = static_cast<std::ptrdiff_t>(data.size());

  const auto sought = static_cast<std::ptrdiff_t>(data.size() / items_per_needle);
  c.add("partition_point",
        [=] { return bc::partition_point(*ctl, at(equal), at(equal) + n, IsOdd()) - at(equal); });
  c.add("lower_bound", [=] {
    return bc::lower_bound(*ctl, at(indices), at(indices) + n, static_cast<Word>(n / 3)) -
           at(indices);
  });
  c.add("upper_bound", [=] {
    return bc::upper_bound(*ctl, at(indices), at(indices) + n, static_cast<Word>(n / 3)) -
           at(indices);
  });
  c.add("equal_range", [=] {
    return bc::equal_range(*ctl, at(indices), at(indices) + n, static_cast<Word>(n / 3)).second -
           at(indices);
  });
  c.add("lower_bound_many", [=] {
    bc::lower_bound(*ctl, at(ascending), at(ascending) + n, at(words), at(words) + sought, at(out));
  });
  c.add("upper_bound_many", [=] {
    bc::upper_bound(*ctl, at(ascending), at(ascending) + n, at(words), at(words) + sought, at(out));
  });
  c.add("binary_search_many", [=] {
    bc::binary_search(*ctl, at(ascending), at(ascending) + n, at(words), at(words) + sought,
                      at(out));
  });
  c.add("merge_by_key", [=] {
    bc::merge_by_key(*ctl, at(halves), at(halves) + n / 2, at(halves) + n / 2, at(halves) + n,
                     at(indices), at(indices) + n / 2, at(out), at(second_out));
  });
  c.add("set_union_by_key", [=] {
    return bc::set_union_by_key(*ctl, at(multisets), at(multisets) + n / 2, at(multisets) + n / 2,
                                at(multisets) + n, at(indices), at(indices) + n / 2, at(out),
                                at(second_out))
               .first -
           at(out);
  });
  c.add("set_intersection_by_key", [=] {
    return bc::set_intersection_by_key(*ctl, at(multisets), at(multisets) + n / 2,
                                       at(multisets) + n / 2, at(multisets) + n, at(indices),
                                       at(out), at(second_out))
               .first -
           at(out);
  });
  c.add("set_difference_by_key", [=] {
    return bc::set_difference_by_key(*ctl, at(multisets), at(multisets) + n / 2,
                                     at(multisets) + n / 2, at(multisets) + n, at(indices),
                                     at(indices) + n / 2, at(out), at(second_out))
               .first -
           at(out);
  });
  c.add("set_symmetric_difference_by_key", [=] {
    return bc::set_symmetric_difference_by_key(
               *ctl, at(multisets), at(multisets) + n / 2, at(multisets) + n / 2, at(multisets) + n,
               at(indices), at(indices) + n / 2, at(out), at(second_out))
               .first -
           at(out);
  });
}

}  // namespace bench
