// The algorithms of Bolt 1.x.
#include <array>
#include <bit>
#include <string>
#include <utility>

#include "cases/cases.h"
#include "cases/checks.h"
#include "harness/columns.h"

namespace bench {
namespace {

using std::size_t;

constexpr auto a_squared = [](size_t i) { return a(i) * a(i); };
constexpr auto a_plus_b = [](size_t i) { return a(i) + b(i); };
constexpr auto always_constant = [](size_t /*i*/) { return constant; };
constexpr auto starts_run = [](size_t i) { return i % run_length == 0; };

auto unbeaten_index(size_t n, auto beats) {
  return [=](Wide found) {
    return found < n && count_of(n, [&](size_t i) { return beats(a(i), a(found)); })(0);
  };
}

Case& add_sort(const Group& group, std::string name) {
  return group.add(std::move(name)).orders(Column::out, a, Column::words);
}

// The values are the keys' old indices, so they show that pairs stay together and in order.
void add_sort_by_key(const Group& group, std::string name) {
  add_sort(group, std::move(name))
      .writes(Column::second_out, group.size(), stable_places(group.size(), a), Column::indices)
      .reads(8);
}

void add_scans(const Group& group) {
  const size_t n = group.size();
  const auto from_second = inclusive_sums([](size_t i) { return a(i + 1); }, is_first);
  const auto walk = inclusive_sums([](size_t i) { return Data::steps(i); }, is_first);
  group.add("inclusive_scan", inclusive_sums(a, is_first)).moves(8);
  group.add("exclusive_scan", exclusive_sums(a, is_first)).moves(8);
  group.add("inclusive_scan_offset", within(1, n - 1, from_second)).moves(8);
  group.add("inclusive_scan_in_place")
      .writes(Column::out, n, inclusive_sums(a, is_first), Column::words)
      .moves(8);
  group.add("inclusive_scan_deterministic").writes<float>(Column::out, n, walk).moves(8);
}

void add_wide_scans(const Group& group) {
  const auto sums = inclusive_sums([](size_t i) { return Data::wide(i); }, is_first);
  group.add("inclusive_scan_64bit").writes<Wide>(Column::wide_out, group.size(), sums).reads(8);

  const auto summarises = [](size_t i, Summary item, Summary previous) {
    const Summary before = i == 0 ? Summary{0, ~Word{0}, 0, 0} : previous;
    return item.sum == before.sum + a(4 * i) &&
           item.least == std::min(before.least, a(4 * i + 1)) &&
           item.greatest == std::max(before.greatest, a(4 * i + 2)) &&
           item.parity == (before.parity ^ a(4 * i + 3));
  };
  group.add("inclusive_scan_struct")
      .writes<Summary>(Column::out, group.size() / 4, summarises)
      .reads(16)
      .items = group.size() / 4;
}

void add_derived_reductions(const Group& group) {
  group.add("transform_reduce").answers(total_of(group.size(), a_squared));
  group.add("inner_product")
      .answers(total_of(group.size(), [](size_t i) { return a(i) * b(i); }))
      .reads(8);
  group.add("count").answers(count_of(group.size(), [](size_t i) { return a(i) == a(0); }));
  group.add("count_if").answers(count_of(group.size(), [](size_t i) { return a(i) % 2 == 1; }));
  group.add("min_element").answers(unbeaten_index(group.size(), std::less<>()));
  group.add("max_element").answers(unbeaten_index(group.size(), std::greater<>()));
}

void add_derived_scans(const Group& group) {
  group.add("transform_inclusive_scan", inclusive_sums(a_squared, is_first));
  group.add("transform_exclusive_scan", exclusive_sums(a_squared, is_first));
  group.add("inclusive_scan_by_key", inclusive_sums(a, starts_run)).reads(8);
  group.add("exclusive_scan_by_key", exclusive_sums(a, starts_run)).reads(8);

  const size_t runs = group.data().run_count();
  const auto run_total = [n = group.size()](size_t run) {
    Word total = 0;
    for (size_t i = run * run_length; i < std::min(n, (run + 1) * run_length); ++i) total += a(i);
    return total;
  };
  group.add("reduce_by_key")
      .writes(Column::out, runs, equals(Data::indices))
      .writes(Column::second_out, runs, equals(run_total))
      .answers(exactly(runs))
      .reads(8);
}

// The scatters move the indices, so each item says where it came from.
void add_derived_maps(const Group& group) {
  const auto gathered_if = [data = group.data()](size_t i) {
    return data.stencil(i) != 0 ? a(data.permutation(i)) : Memory::poison_word;
  };
  const auto scattered = [data = group.data()](size_t i, Word from, Word /*previous*/) {
    return from < data.size() && data.permutation(from) == i;
  };
  const auto scattered_if = [=](size_t i, Word from, Word previous) {
    return b(i) % 2 != 0 ? scattered(i, from, previous) : from == Memory::poison_word;
  };
  group.add("generate", equals(always_constant)).moves(4);
  group.add("gather_if", equals(gathered_if)).reads(12);
  group.add("scatter", scattered).reads(8);
  group.add("scatter_if", scattered_if).reads(12);
}

void add_derived_orders(const Group& group) {
  add_sort(group, "stable_sort");
  add_sort_by_key(group, "stable_sort_by_key");
  group.add("merge").orders(Column::out,
                            [data = group.data()](size_t i) { return data.halves(i); });
  group.add("binary_search").answers(exactly(1));
}

/// The keys are the first bytes of the column of words.
template <class Key>
void add_narrow_sort(const Group& group, std::string name) {
  constexpr size_t per_word = sizeof(Word) / sizeof(Key);
  const auto key = [](size_t i) {
    return std::bit_cast<std::array<Key, per_word>>(a(i / per_word))[i % per_word];
  };
  group.add(std::move(name)).orders(Column::out, key, Column::words).reads(sizeof(Key));
}

}  // namespace

void add_core_cases(const Group& group) {
  group.add("copy", equals(a)).moves(8);
  group.add("fill", equals(always_constant)).moves(4);
  group.add("transform", equals(a_squared)).moves(8);
  group.add("transform_binary", equals(a_plus_b)).reads(8).moves(12);
  group.add("transform_functor", equals(a_plus_b)).reads(8).moves(12).beside("transform_binary");
  group.add("gather", equals([data = group.data()](size_t i) { return a(data.permutation(i)); }))
      .reads(8);
  group.add("reduce").answers(total_of(group.size(), a));
  group.add("reduce_functor").answers(total_of(group.size(), a)).beside("reduce");
  add_scans(group);
  add_wide_scans(group);
  add_sort(group, "sort");
  group.add("sort_float")
      .orders(Column::out, [](size_t i) { return Data::floats(i); }, Column::floats);
  group.add("sort_64bit")
      .orders(
          Column::wide_out, [](size_t i) { return Data::wide(i); }, Column::wide)
      .reads(8);
  add_sort(group, "sort_comparator");
  add_sort(group, "sort_merging");
  add_sort_by_key(group, "sort_by_key");
}

void add_derived_cases(const Group& group) {
  add_derived_reductions(group);
  add_derived_scans(group);
  add_derived_maps(group);
  add_derived_orders(group);
}

void add_key_cases(const Group& group) {
  for (const Distribution& each : distributions) {
    with_items(group.data(), each.keys,
               [&](auto key) { group.add(each.name).orders(Column::out, key, each.keys); });
  }
  add_narrow_sort<std::uint8_t>(group, "sort_8bit");
  add_narrow_sort<std::int16_t>(group, "sort_16bit");
  group.add("sort_double")
      .orders(
          Column::wide_out, [](size_t i) { return Data::doubles(i); }, Column::doubles)
      .reads(8);
}

}  // namespace bench
