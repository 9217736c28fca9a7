// The results of the algorithms on sorted ranges.
#include <functional>
#include <string>

#include "cases/cases.h"
#include "cases/checks.h"

namespace bench {

void add_sorted_cases(const Group& group) {
  using enum Column;
  using std::size_t;
  const size_t n = group.size();
  const Data data = group.data();
  const auto sorted_halves = [=](size_t i) { return data.halves(i); };
  const size_t sought = n / items_per_needle;
  const auto is_bound = [=](bool upper) {
    return [=](size_t i, Word place, Word /*previous*/) {
      const auto goes_before = [&](size_t k) {
        return upper ? data.ascending(k) <= a(i) : data.ascending(k) < a(i);
      };
      return place <= n && (place == 0 || goes_before(place - 1)) &&
             (place == n || !goes_before(place));
    };
  };
  const auto is_present = [=](size_t i) -> Word {
    return data.ascending(a(i) >> (32 - data.log2_size())) == a(i) ? 1 : 0;
  };
  group.add("lower_bound").answers(exactly(n / 3));
  group.add("upper_bound").answers(exactly(n / 3 + 1));
  group.add("equal_range").answers(exactly(n / 3 + 1));
  group.add("lower_bound_many").writes(out, sought, is_bound(false));
  group.add("upper_bound_many").writes(out, sought, is_bound(true));
  group.add("binary_search_many").writes(out, sought, equals(is_present));

  // The values are the keys' old indices, so they show that pairs stay together.
  const auto follows = stable_places(n, sorted_halves);
  group.add("merge_by_key").orders(out, sorted_halves).writes(second_out, n, follows).reads(8);
  group.add("inplace_merge").orders(out, sorted_halves, halves);
  group.add("includes").answers(exactly(1));

  const auto in_a = [=](size_t key) { return data.multisets(key / 2) == key; };
  const auto in_b = [=](size_t key) { return data.multisets(n / 2 + key / 2) == key; };
  const auto origin = [=](size_t key) {
    return static_cast<Word>(key / 2 + (in_a(key) ? 0 : n / 2));
  };
  const auto add_sets = [&](const std::string& name, auto rule) {
    const auto gives = [=](size_t key) { return rule(in_a(key), in_b(key)); };
    group.add(name).lists(out, gives, Data::indices);
    group.add(name + "_by_key")
        .lists(out, gives, Data::indices)
        .lists(second_out, gives, origin)
        .reads(8);
  };
  add_sets("set_union", std::logical_or<>());
  add_sets("set_intersection", std::logical_and<>());
  add_sets("set_difference", std::greater<>());
  add_sets("set_symmetric_difference", std::not_equal_to<>());
}

}  // namespace bench
