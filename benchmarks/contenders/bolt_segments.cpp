#include <bit>

#include "bolt/cl/expand.h"
#include "bolt/cl/histogram.h"
#include "bolt/cl/join.h"
#include "bolt/cl/reduce_by_key.h"
#include "bolt/cl/reproducible_sum.h"
#include "bolt/cl/segmented.h"
#include "contenders/bolt_calls.h"

// clang-format off
BOLT_FUNCTOR(Remainder, struct Remainder {
  unsigned power_of_two;
  unsigned operator()(unsigned a) const { return a & (power_of_two - 1); }
};);
// clang-format on

namespace bench {

void add_segment_calls(Contender& c, const SharedControl& ctl) {
  namespace bc = bolt::cl;
  using enum Column;
  const DeviceColumns at(*c.memory);
  const Data data = c.memory->data();
  const auto n = static_cast<std::ptrdiff_t>(data.size());

  for (const Segmentation& each : segmentations) {
    const auto count = static_cast<std::ptrdiff_t>(data.segment_count(each.offsets)) + 1;
    c.add(each.reduce, [=] {
      bc::segmented_reduce(*ctl, at(words), at(words) + n, at(each.offsets),
                           at(each.offsets) + count, at(out));
    });
    c.add(each.sort, [=] {
      bc::segmented_sort(*ctl, at(out), at(out) + n, at(each.offsets), at(each.offsets) + count);
    });
    c.add(each.scan, [=] {
      bc::segmented_inclusive_scan(*ctl, at(words), at(words) + n, at(each.offsets),
                                   at(each.offsets) + count, at(out));
    });
  }
  c.add("segmented_scan_even", [=] {
    bc::segmented_inclusive_scan(*ctl, at(words), at(words) + n, even_length, at(out));
  });
  c.add("expand", [=] {
    const auto counts = bc::make_transform_iterator(at(words), Remainder{items_per_count});
    return bc::expand(*ctl, counts, counts + n / items_per_count, at(indices), at(out)) - at(out);
  });
  c.add("inner_join", [=] {
    const auto second = at(multisets) + n / 2;
    return bc::inner_join(*ctl, at(multisets), second, second, second + n / 2, at(out),
                          at(second_out))
               .first -
           at(out);
  });
  c.add("reproducible_sum", [=] {
    return std::bit_cast<Word>(bc::reproducible_sum(*ctl, at(floats, 0.0F), at(floats, 0.0F) + n));
  });
  c.add("reproducible_sum_doubles", [=] {
    return static_cast<Wide>(bc::reproducible_sum(*ctl, at(reals, 0.0), at(reals, 0.0) + n));
  });
  c.add("top_k_by_key", [=] {
    bc::top_k_by_key(*ctl, at(words), at(words) + n, at(indices), least_of_all, at(out),
                     at(second_out));
  });
  c.add("segmented_top_k", [=] {
    bc::segmented_top_k(*ctl, at(words), at(words) + n, even_length, least_of_segment, at(out));
  });
  const auto bins = std::min<std::ptrdiff_t>(histogram_bins, n);
  c.add("histogram", [=] {
    bc::histogram(*ctl, at(small_keys), at(small_keys) + n, at(out), at(out) + bins, 0U, 65536U);
  });
  c.add("run_length_encode", [=] {
    return bc::run_length_encode(*ctl, at(runs), at(runs) + n, at(out), at(second_out)).first -
           at(out);
  });
}

}  // namespace bench
