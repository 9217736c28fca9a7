#include "bolt/cl/histogram.h"
#include "bolt/cl/reduce_by_key.h"
#include "bolt/cl/segmented.h"
#include "contenders/bolt_calls.h"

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
  }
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
