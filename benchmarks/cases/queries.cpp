// The answers of the algorithms that can stop early. Only `find_early` lets them.
#include "cases/cases.h"
#include "cases/checks.h"

namespace bench {

void add_query_cases(const Group& group) {
  using std::size_t;
  const size_t n = group.size();
  for (const char* name :
       {"find", "find_if", "find_if_not", "find_end", "find_first_of", "adjacent_find", "search",
        "search_n", "is_sorted_until", "is_heap_until"}) {
    group.add(name).answers(exactly(n));
  }
  group.add("find_early").answers(exactly(n / 101));
  for (const char* name : {"all_of", "none_of", "is_sorted", "is_partitioned"})
    group.add(name).answers(exactly(1));
  group.add("any_of").answers(exactly(0));
  // These compare the two halves of a column.
  group.add("equal").answers(exactly(1));
  group.add("mismatch").answers(exactly(n / 2));
  group.add("lexicographical_compare").answers(exactly(0));
  group.add("partition_point").answers(exactly(n));

  const auto are_extremes = [=](Wide both) {
    const Word least = a(both >> 32);
    const Word greatest = a(both & 0xFFFFFFFF);
    return count_of(n, [&](size_t i) { return a(i) < least || a(i) > greatest; })(0);
  };
  group.add("minmax_element").answers(are_extremes);
}

}  // namespace bench
