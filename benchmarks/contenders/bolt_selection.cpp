#include "bolt/cl/partial_sort.h"
#include "bolt/cl/partition.h"
#include "bolt/cl/remove.h"
#include "bolt/cl/unique.h"
#include "contenders/bolt_calls.h"

namespace bench {

void add_selection_calls(Contender& c, const SharedControl& ctl) {
  namespace bc = bolt::cl;
  using enum Column;
  const DeviceColumns at(*c.memory);
  const Data data = c.memory->data();
  const auto n = static_cast<std::ptrdiff_t>(data.size());

  c.add("copy_if",
        [=] { return bc::copy_if(*ctl, at(words), at(words) + n, at(out), IsOdd()) - at(out); });
  c.add("copy_if_stencil", [=] {
    return bc::copy_if(*ctl, at(words), at(words) + n, at(other), at(out), IsOdd()) - at(out);
  });
  c.add("remove", [=] { return bc::remove(*ctl, at(out), at(out) + n, Data::words(0)) - at(out); });
  c.add("remove_if", [=] { return bc::remove_if(*ctl, at(out), at(out) + n, IsOdd()) - at(out); });
  c.add("remove_copy", [=] {
    return bc::remove_copy(*ctl, at(words), at(words) + n, at(out), Data::words(0)) - at(out);
  });
  c.add("remove_copy_if", [=] {
    return bc::remove_copy_if(*ctl, at(words), at(words) + n, at(out), IsOdd()) - at(out);
  });
  c.add("unique", [=] { return bc::unique(*ctl, at(out), at(out) + n) - at(out); });
  c.add("unique_long_runs", [=] { return bc::unique(*ctl, at(out), at(out) + n) - at(out); });
  c.add("unique_copy", [=] {
    return bc::unique_copy(*ctl, at(few_valued), at(few_valued) + n, at(out)) - at(out);
  });
  c.add("unique_count", [=] { return bc::unique_count(*ctl, at(few_valued), at(few_valued) + n); });
  c.add("unique_by_key", [=] {
    return bc::unique_by_key(*ctl, at(out), at(out) + n, at(second_out)).first - at(out);
  });
  c.add("unique_by_key_copy", [=] {
    return bc::unique_by_key_copy(*ctl, at(few_valued), at(few_valued) + n, at(other), at(out),
                                  at(second_out))
               .first -
           at(out);
  });
  c.add("partition", [=] { return bc::partition(*ctl, at(out), at(out) + n, IsOdd()) - at(out); });
  c.add("stable_partition",
        [=] { return bc::stable_partition(*ctl, at(out), at(out) + n, IsOdd()) - at(out); });
  c.add("partition_copy", [=] {
    return bc::partition_copy(*ctl, at(words), at(words) + n, at(out), at(second_out), IsOdd())
               .first -
           at(out);
  });
  c.add("nth_element", [=] { bc::nth_element(*ctl, at(out), at(out) + n / 2, at(out) + n); });
  c.add("partial_sort", [=] { bc::partial_sort(*ctl, at(out), at(out) + n / 64, at(out) + n); });
  c.add("partial_sort_copy", [=] {
    bc::partial_sort_copy(*ctl, at(permutation), at(permutation) + n, at(out), at(out) + n / 64);
  });
}

}  // namespace bench
