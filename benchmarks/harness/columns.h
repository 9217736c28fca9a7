// What each input column holds.
#pragma once

#include <cstddef>

#include "harness/data.h"

namespace bench {

/// Calls `use(item)`, where `item(i)` is item `i` of an input column. Outputs have none.
template <class Use>
void with_items(const Data& data, Column column, const Use& use) {
  using std::size_t;
  if (is_real(column)) {
    const int k = static_cast<int>(column) - static_cast<int>(Column::reals);
    return use([k](size_t i) { return Data::reals(k, i); });
  }
  // NOLINTBEGIN(readability-avoid-return-with-void-value): keeps the table one line a column
  // clang-format off
  switch (column) {
    case Column::words:       return use([](size_t i) { return Data::words(i); });
    case Column::other:       return use([](size_t i) { return Data::other(i); });
    case Column::floats:      return use([](size_t i) { return Data::floats(i); });
    case Column::wide:        return use([](size_t i) { return Data::wide(i); });
    case Column::indices:     return use([](size_t i) { return Data::indices(i); });
    case Column::permutation: return use([data](size_t i) { return data.permutation(i); });
    case Column::stencil:     return use([data](size_t i) { return data.stencil(i); });
    case Column::runs:        return use([](size_t i) { return Data::runs(i); });
    case Column::halves:      return use([data](size_t i) { return data.halves(i); });
    case Column::doubles:     return use([](size_t i) { return Data::doubles(i); });
    case Column::small_keys:  return use([](size_t i) { return Data::small_keys(i); });
    case Column::ascending:   return use([data](size_t i) { return data.ascending(i); });
    case Column::descending:  return use([data](size_t i) { return data.descending(i); });
    case Column::equal:       return use([](size_t /*i*/) { return constant; });
    case Column::few_valued:  return use([](size_t i) { return Data::few_valued(i); });
    case Column::zipf:        return use([data](size_t i) { return data.zipf(i); });
    case Column::normal:      return use([](size_t i) { return Data::normal(i); });
    case Column::multisets:   return use([data](size_t i) { return data.multisets(i); });
    case Column::steps:       return use([](size_t i) { return Data::steps(i); });
    case Column::text:        return use([](size_t i) { return Data::text(i); });
    case Column::shares:      return use([](size_t i) { return Data::shares(i); });
    case Column::timestamps:  return use([](size_t i) { return Data::timestamps(i); });
    case Column::clusters:    return use([](size_t i) { return Data::clusters(i); });
    case Column::edges:       return use([](size_t i) { return Data::edges(i); });
    case Column::orders:      return use([](size_t i) { return Data::orders(i); });
    case Column::haystack:    return use([](size_t i) { return Data::haystack(i); });
    case Column::needles:     return use([](size_t i) { return Data::needles(i); });
    case Column::short_runs:  return use([](size_t i) { return short_run_keys.key(i); });
    case Column::long_runs:   return use([](size_t i) { return long_run_keys.key(i); });
    case Column::picks:       return use([data](size_t i) { return data.picks(i); });
    case Column::short_offsets:
    case Column::medium_offsets:
    case Column::long_offsets:
    case Column::uneven_offsets: return use([=](size_t i) { return data.offset(column, i); });
    case Column::reals:
    case Column::last_reals:
    case Column::out:
    case Column::second_out:
    case Column::wide_out:
    case Column::records_out:
    case Column::spare:       return;
  }
  // clang-format on
  // NOLINTEND(readability-avoid-return-with-void-value)
}

}  // namespace bench
