// The results of calls as applications make them.
#include <algorithm>
#include <cstdint>
#include <string>
#include <utility>

#include "cases/cases.h"
#include "cases/checks.h"

namespace bench {
namespace application {
namespace {

using std::size_t;

constexpr auto place = [](size_t i) { return Data::indices(i); };
constexpr auto small = [](size_t i) { return Data::small_keys(i); };
constexpr auto letter = [](size_t i) { return Data::text(i); };
constexpr auto share = [](size_t i) { return Data::shares(i); };
constexpr auto moment = [](size_t i) { return Data::timestamps(i); };
constexpr auto edge = [](size_t i) { return Data::edges(i); };
constexpr auto order = [](size_t i) { return Data::orders(i); };
constexpr auto one = [](size_t /*i*/) { return Word{1}; };
constexpr auto points_back = [](size_t i) { return b(i) < a(i); };

constexpr auto short_key = [](size_t i) { return short_run_keys.key(i); };
constexpr auto long_key = [](size_t i) { return long_run_keys.key(i); };
constexpr auto even_key = [](size_t i) { return Data::runs(i); };
constexpr auto row_of = [](size_t i) { return static_cast<Word>(i / row_length); };

auto changes(auto key) {
  return [=](size_t i) { return i == 0 || key(i) != key(i - 1); };
}

template <size_t N>
Record<N> added(Record<N> sum, const Record<N>& item) {
  for (size_t k = 0; k < N; ++k) sum[k] += item[k];
  return sum;
}

void add_maps(const Group& group) {
  using enum Column;
  const size_t n = group.size();
  const auto staggered = equals([](size_t i) { return a(i + 1) + b(i + 3); });
  const auto capital = [](size_t i) { return letter(i) == ' ' ? ' ' : letter(i) - 'a' + 'A'; };
  const auto picked = [data = group.data()](size_t i) { return order(data.picks(i)); };
  group.add("transform_at_offsets", within(2, n - 3, staggered)).reads(8);
  group.add("transform_bytes").writes<Byte>(out, n, equals(capital)).reads(1);
  group.add("transform_edges", equals([](size_t i) { return b(i) - a(i); })).reads(12);
  group.add("transform_zip", equals([](size_t i) { return a(i) * b(i); })).reads(8);
  group.add("gather_orders").writes<Record<4>>(records_out, n, equals(picked)).reads(20);

  const auto is_bound = [=](size_t i, Word at, Word /*previous*/) {
    return at <= n && (at == 0 || Data::haystack(at - 1) < Data::needles(i)) &&
           (at == n || Data::haystack(at) >= Data::needles(i));
  };
  group.add("lower_bound_sorted_needles").writes(out, n / items_per_sorted_needle, is_bound);
}

void add_reductions(const Group& group) {
  const size_t n = group.size();
  const auto wide_total = [=](auto term) {
    return [=](Wide answer) { return answer == parallel_sum(n, term); };
  };
  const auto step = [](size_t i) {
    return static_cast<Wide>(i == 0 ? 0 : static_cast<std::int64_t>(Data::steps(i)));
  };
  const auto fields = [](size_t i) {
    const auto [id, customer, day, price] = order(i);
    return id + customer + day + price;
  };
  const auto is_earliest = [=](Wide found) {
    return found < n && count_of(n, [=](size_t i) { return moment(i) < moment(found); })(0);
  };
  group.add("reduce_bytes").answers(wide_total(letter)).reads(1);
  group.add("reduce_floats_at_offset").answers(wide_total(step));
  group.add("reduce_orders").answers(total_of(n, fields)).reads(16);
  group.add("min_timestamp").answers(is_earliest).reads(8);
  group.add("count_edges").answers(count_of(n, points_back)).reads(12);

  // The counts are weighed by their bins, so that one pass over the input checks them all.
  const auto weighed = [](size_t bin, Word count, Word /*previous*/) {
    return mix(bin + 1) * count;
  };
  const auto weights = [=] {
    return parallel_sum(n, [](size_t i) { return mix(Wide{letter(i)} + 1); });
  };
  group.add("histogram_bytes")
      .sums(
          Column::out, [] { return Wide{histogram_bins}; }, weighed, weights)
      .reads(1);
}

void add_scans(const Group& group) {
  using enum Column;
  const size_t n = group.size();
  const auto from_fourth = exclusive_sums([](size_t i) { return a(i + 3); }, is_first);
  const auto adds_edge = [](size_t i, Record<3> item, Record<3> previous) {
    return item == (i == 0 ? edge(i) : added(previous, edge(i)));
  };
  group.add("scan_at_offsets", within(1, n - 3, from_fourth));
  group.add("scan_64bit_in_place")
      .writes<Wide>(wide_out, n, inclusive_sums(moment, is_first), timestamps)
      .reads(8);
  group.add("scan_bytes_to_words", exclusive_sums(letter, is_first)).reads(1);
  group.add("scan_edges").writes<Record<3>>(records_out, n, adds_edge).reads(12);
  group.add("scan_short_runs", inclusive_sums(a, changes(short_key))).reads(8);
  group.add("scan_computed_keys", inclusive_sums(a, changes(row_of)));
  group.add("scan_constant_values", inclusive_sums(one, changes(long_key)));
}

void add_run_reductions(const Group& group) {
  using enum Column;
  const size_t n = group.size();
  const auto add_keys = [&](const char* name, auto key) -> Case& {
    const size_t count = key(n - 1) + 1;
    return group.add(name).writes(out, count, equals(place)).answers(exactly(count));
  };
  // The totals are weighed by their runs. None is large enough to wrap.
  const auto add_totals = [&](const char* name, auto key, auto value) -> Case& {
    const auto weighed = [](size_t run, Word total, Word /*previous*/) {
      return mix(run + 1) * total;
    };
    const auto weights = [=] {
      return parallel_sum(n, [&](size_t i) { return weighed(key(i), value(i), 0); });
    };
    return add_keys(name, key).sums(second_out, [=] { return key(n - 1) + 1; }, weighed, weights);
  };
  add_totals("reduce_short_runs", short_key, small).reads(8);
  add_totals("reduce_long_runs", long_key, small).reads(8);
  add_totals("reduce_computed_keys", row_of, small);
  add_totals("reduce_constant_values", even_key, one);

  const auto total = [=](size_t run) {
    Record<4> sum{};
    for (size_t i = run * run_length; i < std::min(n, (run + 1) * run_length); ++i) {
      sum = added(sum, order(i));
    }
    return sum;
  };
  add_keys("reduce_runs_of_orders", even_key)
      .writes<Record<4>>(records_out, group.data().run_count(), equals(total))
      .reads(20);
}

void add_selections(const Group& group) {
  using enum Column;
  const auto points_on = [](size_t i) { return !points_back(i); };
  group.add("copy_few_at_offset").lists(out, [](size_t i) { return i > 0 && a(i) < 1U << 25; }, a);
  group.add("copy_if_bytes").lists(out, [](size_t i) { return letter(i) != ' '; }, letter).reads(1);
  group.add("copy_if_indices").lists(out, [](size_t i) { return a(i) < 1U << 30; }, place);
  group.add("copy_if_orders")
      .lists(
          records_out, [](size_t i) { return order(i)[2] < 100; }, order)
      .reads(16);
  group.add("remove_if_edges").lists(records_out, points_on, edge, edges).reads(12);
  group.add("remove_if_zip")
      .lists(out, points_on, a, words)
      .lists(second_out, points_on, b, other)
      .reads(8);
  group.add("unique_short_runs").lists(out, changes(short_key), short_key, short_runs);

  const auto even_after_odd = [](size_t /*i*/, Wide item, Wide previous) {
    return item % 2 < previous % 2;
  };
  group.add("partition_timestamps")
      .permutes(wide_out, moment, even_after_odd)
      .lists(
          wide_out, [](size_t i) { return moment(i) % 2 == 0; }, moment, timestamps)
      .reads(8);
}

/// The records are whole, and stand in the stable order of their places' keys.
auto stable_records(size_t n, auto record, auto key) {
  return [=, follows = stable_places(n, key)](size_t i, auto item, auto previous) {
    return follows(i, item[0], previous[0]) && item == record(item[0]);
  };
}

void add_sorts(const Group& group) {
  using enum Column;
  const size_t n = group.size();
  group.add("sort_shares").orders(out, share, shares);
  group.add("sort_timestamps").orders(wide_out, moment, timestamps).reads(8);
  group.add("sort_clusters")
      .orders(
          wide_out, [](size_t i) { return Data::clusters(i); }, clusters)
      .reads(8);
  group.add("sort_bytes").orders(out, letter, text).reads(1);
  const auto rises = [](size_t i, Word item, Word previous) {
    return i == 0 ? item != a(0) : i > 1 && item > previous;
  };
  group.add("sort_descending_at_offset").permutes(out, a, rises, words);

  const auto add_pairs = [&](const char* name, Column keys_out, auto key, Column keys) {
    group.add(name)
        .orders(keys_out, key, keys)
        .writes(second_out, n, stable_places(n, key), indices)
        .reads(item_bytes(keys) + sizeof(Word));
  };
  add_pairs("sort_pairs_equal_keys", out, small, small_keys);
  add_pairs("sort_pairs_timestamps", wide_out, moment, timestamps);
  group.add("sort_pairs_edges")
      .orders(out, a, words)
      .writes<Record<3>>(records_out, n, stable_records(n, edge, a), edges)
      .reads(16);
  group.add("sort_pairs_orders")
      .orders(out, a, words)
      .writes<Record<4>>(records_out, n, stable_records(n, order, a), orders)
      .reads(20);

  const auto customer_and_day = [](size_t i) { return std::pair(order(i)[1], order(i)[2]); };
  group.add("sort_orders")
      .writes<Record<4>>(records_out, n, stable_records(n, order, customer_and_day), orders)
      .reads(16);
  const auto price = [](size_t i) { return order(i)[3]; };
  group.add("sort_orders_by_price")
      .writes<Record<4>>(records_out, n, stable_records(n, order, price), orders)
      .reads(16);
  add_pairs("sort_zip", out, a, words);
}

/// Whether the output is the `k` least shares in order. Its last item is their bound: the items
/// below that are the input's, and the input has enough that equal it.
bool holds_least(Memory& memory, size_t k) {
  const size_t n = memory.data().size();
  const float bound = *memory.read<float>(Column::out, k - 1, 1);
  const auto term = [=](size_t i, float item, float previous) {
    return (item < bound ? fingerprint(item) : 0) + (item >= previous ? 0 : mix(i + 1));
  };
  return sum_over<float>(memory, Column::out, k, term) ==
             parallel_sum(n, [&](size_t i) { return term(i, share(i), 0); }) &&
         parallel_sum(n, [&](size_t i) -> Wide { return share(i) <= bound ? 1 : 0; }) >= k;
}

void add_top_ks(const Group& group) {
  for (const TopK& each : top_ks) {
    const auto is_right = [k = each.count(group.size())](Memory& memory) {
      return holds_least(memory, k);
    };
    group.add(each.name).outputs.push_back({Column::out, {}, is_right});
  }
}

}  // namespace
}  // namespace application

std::vector<Case> application_cases(const Data& data) {
  std::vector<Case> cases;
  const Group group("application", data, cases);
  application::add_maps(group);
  application::add_reductions(group);
  application::add_scans(group);
  application::add_run_reductions(group);
  application::add_selections(group);
  application::add_sorts(group);
  application::add_top_ks(group);
  return cases;
}

}  // namespace bench
