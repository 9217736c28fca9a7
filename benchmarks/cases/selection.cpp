// The results of the algorithms that select, partition or rank items.
#include <compare>

#include "cases/cases.h"
#include "cases/checks.h"

namespace bench {

void add_selection_cases(const Group& group) {
  using enum Column;
  using std::size_t;
  const size_t n = group.size();
  const auto is_odd = [](size_t i) { return a(i) % 2 == 1; };
  const auto is_even = [](size_t i) { return a(i) % 2 == 0; };
  const auto starts_run = [](size_t i) { return i % run_length == 0; };
  const auto few = [](size_t i) { return Data::few_valued(i); };
  const auto differs = [=](size_t i) { return i == 0 || few(i) != few(i - 1); };
  const auto is_not_first = [](size_t i) { return a(i) != a(0); };

  group.add("copy_if").lists(out, is_odd, a);
  group.add("copy_if_stencil").lists(out, [](size_t i) { return b(i) % 2 == 1; }, a).reads(8);
  group.add("remove").lists(out, is_not_first, a, words);
  group.add("remove_if").lists(out, is_even, a, words);
  group.add("remove_copy").lists(out, is_not_first, a);
  group.add("remove_copy_if").lists(out, is_even, a);
  group.add("unique").lists(out, differs, few, few_valued);
  group.add("unique_long_runs").lists(out, starts_run, Data::runs, runs);
  group.add("unique_copy").lists(out, differs, few);
  group.add("unique_count").answers(count_of(n, differs));
  group.add("unique_by_key")
      .lists(out, differs, few, few_valued)
      .lists(second_out, differs, b, other)
      .reads(8);
  group.add("unique_by_key_copy").lists(out, differs, few).lists(second_out, differs, b).reads(8);

  const auto odd_after_even = [](size_t /*i*/, Word item, Word previous) {
    return item % 2 > previous % 2;
  };
  group.add("partition").permutes(out, a, odd_after_even, words).answers(count_of(n, is_odd));
  group.add("stable_partition")
      .permutes(out, a, odd_after_even, words)
      .lists(out, is_odd, a, words);
  group.add("partition_copy").lists(second_out, is_even, a).lists(out, is_odd, a);

  // The keys are a permutation of the positions, so each rank is known.
  const auto key = [data = group.data()](size_t i) { return data.permutation(i); };
  const auto is_on_wrong_side = [=](size_t i, Word item, Word /*previous*/) {
    return (i <=> n / 2) != (item <=> n / 2);
  };
  const auto is_not_in_front = [=](size_t i, Word item, Word /*previous*/) {
    return i < n / 64 && item != i;
  };
  group.add("nth_element").permutes(out, key, is_on_wrong_side, permutation);
  group.add("partial_sort").permutes(out, key, is_not_in_front, permutation);
  group.add("partial_sort_copy").writes(out, n / 64, equals(Data::indices));
}

}  // namespace bench
