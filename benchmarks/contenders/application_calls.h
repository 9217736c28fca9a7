// The calls of the application group that have the same shape in Bolt and in Thrust. `on()` is the
// control or the policy, `at(column)` an iterator over words, and `at(column, T())` one over `T`.
#pragma once

#include <cstddef>
#include <cstdint>

#include "contenders/application_functors.h"
#include "harness/contender.h"

namespace bench {

template <class On, class At>
void add_application_maps(Contender& c, On on, At at, std::ptrdiff_t n) {
  using C = Column;
  c.add("transform_at_offsets", [=] {
    library::transform(on(), at(C::words) + 1, at(C::words) + n - 2, at(C::other) + 3,
                       at(C::out) + 2, BENCH_STD::plus<Word>());
  });
  c.add("transform_bytes", [=] {
    const auto text = at(C::text, Byte());
    library::transform(on(), text, text + n, at(C::out, Byte()), ToCapital());
  });
  c.add("transform_edges", [=] {
    const auto edges = at(C::edges, Edge());
    library::transform(on(), edges, edges + n, at(C::out), SpanOfEdge());
  });
  c.add("transform_zip", [=] {
    const auto rows = library::make_zip_iterator(at(C::words), at(C::other));
    library::transform(on(), rows, rows + n, at(C::out), ProductOfRow());
  });
  c.add("gather_orders", [=] {
    library::gather(on(), at(C::picks), at(C::picks) + n, at(C::orders, Order()),
                    at(C::records_out, Order()));
  });
  c.add("lower_bound_sorted_needles", [=] {
    const auto needles = n / std::ptrdiff_t{items_per_sorted_needle};
    library::lower_bound(on(), at(C::haystack), at(C::haystack) + n, at(C::needles),
                         at(C::needles) + needles, at(C::out));
  });
}

template <class On, class At>
void add_application_reductions(Contender& c, On on, At at, std::ptrdiff_t n) {
  using C = Column;
  c.add("reduce_bytes", [=] {
    const auto text = at(C::text, Byte());
    return library::reduce(on(), text, text + n, Wide{0}, BENCH_STD::plus<Wide>());
  });
  c.add("reduce_floats_at_offset", [=] {
    const auto steps = at(C::steps, float());
    return static_cast<std::int64_t>(library::reduce(on(), steps + 1, steps + n));
  });
  c.add("reduce_orders", [=] {
    const auto orders = at(C::orders, Order());
    const Order total = library::reduce(on(), orders, orders + n, Order(), AddOrders());
    return total.id + total.customer + total.day + total.price;
  });
  c.add("min_timestamp", [=] {
    const auto times = at(C::timestamps, Wide());
    return library::min_element(on(), times, times + n) - times;
  });
  c.add("count_edges", [=] {
    const auto edges = at(C::edges, Edge());
    return library::count_if(on(), edges, edges + n, PointsBack());
  });
}

template <class On, class At>
void add_application_scans(Contender& c, On on, At at, std::ptrdiff_t n) {
  using C = Column;
  c.add("scan_at_offsets", [=] {
    library::exclusive_scan(on(), at(C::words) + 3, at(C::words) + n, at(C::out) + 1, constant);
  });
  c.add("scan_64bit_in_place", [=] {
    const auto items = at(C::wide_out, Wide());
    library::inclusive_scan(on(), items, items + n, items);
  });
  c.add("scan_bytes_to_words", [=] {
    const auto text = at(C::text, Byte());
    library::exclusive_scan(on(), text, text + n, at(C::out), constant, BENCH_STD::plus<Word>());
  });
  c.add("scan_edges", [=] {
    const auto edges = at(C::edges, Edge());
    library::inclusive_scan(on(), edges, edges + n, at(C::records_out, Edge()), AddEdges());
  });
}

template <class On, class At>
void add_application_keyed_calls(Contender& c, On on, At at, std::ptrdiff_t n) {
  using C = Column;
  const auto rows =
      library::make_transform_iterator(library::make_counting_iterator(Word{0}), RowOf{row_length});
  const auto ones = library::make_constant_iterator(Word{1});
  c.add("scan_short_runs", [=] {
    const auto keys = at(C::short_runs);
    library::inclusive_scan_by_key(on(), keys, keys + n, at(C::words), at(C::out));
  });
  c.add("scan_computed_keys",
        [=] { library::inclusive_scan_by_key(on(), rows, rows + n, at(C::words), at(C::out)); });
  c.add("scan_constant_values", [=] {
    library::inclusive_scan_by_key(on(), at(C::long_runs), at(C::long_runs) + n, ones, at(C::out));
  });

  const auto sum_runs = [=](auto keys, auto values) {
    const auto ends =
        library::reduce_by_key(on(), keys, keys + n, values, at(C::out), at(C::second_out));
    return ends.first - at(C::out);
  };
  c.add("reduce_short_runs", [=] { return sum_runs(at(C::short_runs), at(C::small_keys)); });
  c.add("reduce_long_runs", [=] { return sum_runs(at(C::long_runs), at(C::small_keys)); });
  c.add("reduce_computed_keys", [=] { return sum_runs(rows, at(C::small_keys)); });
  c.add("reduce_constant_values", [=] { return sum_runs(at(C::runs), ones); });
  c.add("reduce_runs_of_orders", [=] {
    const auto ends = library::reduce_by_key(
        on(), at(C::runs), at(C::runs) + n, at(C::orders, Order()), at(C::out),
        at(C::records_out, Order()), BENCH_STD::equal_to<Word>(), AddOrders());
    return ends.first - at(C::out);
  });
}

template <class On, class At>
void add_application_selections(Contender& c, On on, At at, std::ptrdiff_t n) {
  using C = Column;
  c.add("copy_few_at_offset", [=] {
    const auto out = at(C::out);
    return library::copy_if(on(), at(C::words) + 1, at(C::words) + n, out, IsBelow{1U << 25}) - out;
  });
  c.add("copy_if_bytes", [=] {
    const auto text = at(C::text, Byte());
    const auto out = at(C::out, Byte());
    return library::copy_if(on(), text, text + n, out, IsNoSpace()) - out;
  });
  c.add("copy_if_indices", [=] {
    const auto indices = library::make_counting_iterator(Word{0});
    const auto out = at(C::out);
    return library::copy_if(on(), indices, indices + n, at(C::words), out, IsBelow{1U << 30}) - out;
  });
  c.add("copy_if_orders", [=] {
    const auto orders = at(C::orders, Order());
    const auto out = at(C::records_out, Order());
    return library::copy_if(on(), orders, orders + n, out, PlacedBefore{100}) - out;
  });
  c.add("remove_if_edges", [=] {
    const auto edges = at(C::records_out, Edge());
    return library::remove_if(on(), edges, edges + n, PointsBack()) - edges;
  });
  c.add("remove_if_zip", [=] {
    const auto rows = library::make_zip_iterator(at(C::out), at(C::second_out));
    return library::remove_if(on(), rows, rows + n, RowDescends()) - rows;
  });
  c.add("unique_short_runs",
        [=] { return library::unique(on(), at(C::out), at(C::out) + n) - at(C::out); });
  c.add("partition_timestamps", [=] {
    const auto times = at(C::wide_out, Wide());
    return library::stable_partition(on(), times, times + n, IsEvenTime()) - times;
  });
}

/// All but the sorts.
template <class On, class At>
void add_application_passes(Contender& c, On on, At at) {
  const auto n = static_cast<std::ptrdiff_t>(c.memory->data().size());
  add_application_maps(c, on, at, n);
  add_application_reductions(c, on, at, n);
  add_application_scans(c, on, at, n);
  add_application_keyed_calls(c, on, at, n);
  add_application_selections(c, on, at, n);
}

template <class On, class At>
void add_application_sorts(Contender& c, On on, At at) {
  using C = Column;
  const auto n = static_cast<std::ptrdiff_t>(c.memory->data().size());
  const auto sort = [=](auto first) { library::sort(on(), first, first + n); };
  c.add("sort_shares", [=] { sort(at(C::out, float())); });
  c.add("sort_timestamps", [=] { sort(at(C::wide_out, Wide())); });
  c.add("sort_clusters", [=] { sort(at(C::wide_out, Wide())); });
  c.add("sort_bytes", [=] { sort(at(C::out, Byte())); });
  c.add("sort_zip", [=] { sort(library::make_zip_iterator(at(C::out), at(C::second_out))); });
  c.add("sort_descending_at_offset",
        [=] { library::sort(on(), at(C::out) + 1, at(C::out) + n, BENCH_STD::greater<Word>()); });
  const auto sort_orders = [=](auto comp) {
    const auto orders = at(C::records_out, Order());
    library::stable_sort(on(), orders, orders + n, comp);
  };
  c.add("sort_orders", [=] { sort_orders(ByCustomerAndDay()); });
  c.add("sort_orders_by_price", [=] { sort_orders(ByPrice()); });

  const auto sort_pairs = [=](auto keys, auto values) {
    library::stable_sort_by_key(on(), keys, keys + n, values);
  };
  c.add("sort_pairs_equal_keys", [=] { sort_pairs(at(C::out), at(C::second_out)); });
  c.add("sort_pairs_timestamps", [=] { sort_pairs(at(C::wide_out, Wide()), at(C::second_out)); });
  c.add("sort_pairs_edges", [=] { sort_pairs(at(C::out), at(C::records_out, Edge())); });
  c.add("sort_pairs_orders", [=] { sort_pairs(at(C::out), at(C::records_out, Order())); });
}

}  // namespace bench
