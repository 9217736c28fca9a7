// The results of the algorithms that follow CUB's.
#include <algorithm>
#include <bit>
#include <cstdint>
#include <utility>

#include "cases/cases.h"
#include "cases/checks.h"

namespace bench {
namespace {

void add_spreading_cases(const Group& group) {
  using std::size_t;
  const Data data = group.data();
  const size_t counts = group.size() / items_per_count;
  const auto weighed = [=](auto weight) {
    return parallel_sum(counts, [&](size_t s) { return a(s) % items_per_count * weight(s); });
  };
  const auto total = once([=] { return weighed([](size_t /*s*/) { return Wide{1}; }); });
  const auto term = [](size_t i, Word item, Word previous) {
    return mix(item + 1) + (item < previous ? mix(i) : 0);
  };
  group.add("expand")
      .sums(Column::out, total, term, [=] { return weighed([](size_t s) { return mix(s + 1); }); })
      .answers([=](Wide answer) { return answer == total(); });

  const auto matches = [=, half = group.size() / 2](size_t i) {
    return i < half && data.multisets(i) == data.multisets(half + i);
  };
  group.add("inner_join")
      .lists(Column::out, matches, Data::indices)
      .lists(Column::second_out, matches, Data::indices);
}

/// The floats are whole numbers of 2^-31, so an integer holds their sum.
void add_exact_sum_cases(const Group& group) {
  const std::size_t n = group.size();
  const auto sum = once([=] {
    const auto units = static_cast<std::int64_t>(parallel_sum(n, [](std::size_t i) {
      return static_cast<Wide>(static_cast<std::int64_t>(Data::floats(i) * 0x1p31F));
    }));
    return std::bit_cast<Word>(static_cast<float>(units) * 0x1p-31F);
  });
  group.add("reproducible_sum").answers([=](Wide answer) { return answer == sum(); });
  group.add("reproducible_sum_doubles").reads(sizeof(double)).answers([=](Wide answer) {
    return answer ==
           parallel_sum(n, [](std::size_t i) { return static_cast<Wide>(Data::reals(0, i)); });
  });
}

void add_least_cases(const Group& group) {
  using std::size_t;
  const size_t n = group.size();
  const size_t k = std::min(least_of_all, n);
  // Places in stable order, of which the last has the right rank.
  const auto is_least = [=](size_t i, Word from, Word previous) {
    size_t before = 0;
    for (size_t j = 0; i + 1 == k && j < n; ++j)
      before += std::pair(a(j), j) < std::pair(a(from), size_t{from}) ? 1U : 0U;
    return stable_places(n, a)(i, from, previous) && (i + 1 < k || before == i);
  };
  group.add("top_k_by_key").writes(Column::second_out, k, is_least);

  const auto has_its_rank = [=](size_t i, Word item, Word /*previous*/) {
    const size_t first = i / least_of_segment * even_length;
    size_t less = 0;
    size_t equal = 0;
    for (size_t j = first; j < std::min(first + even_length, n); ++j) {
      less += a(j) < item ? 1U : 0U;
      equal += a(j) == item ? 1U : 0U;
    }
    return less <= i % least_of_segment && i % least_of_segment < less + equal;
  };
  group.add("segmented_top_k")
      .writes(Column::out, (n + even_length - 1) / even_length * least_of_segment, has_its_rank);
}

}  // namespace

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

    const auto starts = [=](size_t i) {
      return i == data.offset(offsets, data.segment_of(offsets, i));
    };
    group.add(each.scan).writes(out, n, inclusive_sums(a, starts));
  }
  group.add("segmented_scan_even").writes(out, n, inclusive_sums(a, [](size_t i) {
                                            return i % even_length == 0;
                                          }));
  add_spreading_cases(group);
  add_exact_sum_cases(group);
  add_least_cases(group);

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
