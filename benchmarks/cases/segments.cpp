// The results of the algorithms that follow CUB's.
#include <algorithm>

#include "cases/cases.h"
#include "cases/checks.h"

namespace bench {

void add_segment_cases(const Group& group) {
  using enum Column;
  using std::size_t;
  const size_t n = group.size();
  const Data data = group.data();
  for (const Segmentation& each : segmentations) {
    const Column offsets = each.offsets;
    const auto total = [=](size_t s) {
      Word sum = 0;
      for (size_t i = data.offset(offsets, s), last = data.offset(offsets, s + 1); i < last; ++i)
        sum += a(i);
      return sum;
    };
    group.add(each.reduce).writes(out, data.segment_count(offsets), equals(total));

    // An item's fingerprint includes its segment, and a descent within one adds a stray term.
    const auto term = [=](size_t i, Word item, Word previous) {
      const size_t s = data.segment_of(offsets, i);
      return mix(s << 32 | item) + (item < previous && i != data.offset(offsets, s) ? mix(i) : 0);
    };
    const auto expected = [=] {
      return parallel_sum(n, [&](size_t i) { return term(i, a(i), 0); });
    };
    group.add(each.sort).sums(out, [=] { return n; }, term, expected, words);
  }

  // The counts are weighed by their bins, so that one pass over the input checks them all.
  const size_t bins = std::min<size_t>(histogram_bins, n);
  const auto weighed = [](size_t bin, Word count, Word /*previous*/) {
    return mix(bin + 1) * count;
  };
  const auto weights = [=] {
    return parallel_sum(n, [&](size_t i) { return mix(Data::small_keys(i) * bins / 65536 + 1); });
  };
  group.add("histogram").sums(out, [=] { return bins; }, weighed, weights);

  const auto length = [=](size_t run) { return std::min(run_length, n - run * run_length); };
  group.add("run_length_encode")
      .writes(out, data.run_count(), equals(Data::indices))
      .writes(second_out, data.run_count(), equals(length))
      .answers(exactly(data.run_count()));
}

}  // namespace bench
