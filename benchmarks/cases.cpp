#include "cases.h"

#include <array>
#include <bit>
#include <string>
#include <utility>

namespace bench {
namespace {

using std::size_t;

// Lambdas, not function pointers, so that the checking loops inline them.
constexpr auto a = [](size_t i) { return Data::words(i); };
constexpr auto b = [](size_t i) { return Data::other(i); };
constexpr auto a_squared = [](size_t i) { return a(i) * a(i); };
constexpr auto a_plus_b = [](size_t i) { return a(i) + b(i); };
constexpr auto always_constant = [](size_t /*i*/) { return constant; };
constexpr auto is_first = [](size_t i) { return i == 0; };
constexpr auto starts_run = [](size_t i) { return i % run_length == 0; };

auto equals(auto expected) {
  return [=](size_t i, Word item, Word /*previous*/) { return item == expected(i); };
}

auto inclusive_sums(auto input, auto restarts) {
  return [=](size_t i, Word item, Word previous) {
    return item == (restarts(i) ? 0 : previous) + input(i);
  };
}

auto exclusive_sums(auto input, auto restarts) {
  return [=](size_t i, Word item, Word previous) {
    return item == (restarts(i) ? constant : previous + input(i - 1));
  };
}

auto total_of(size_t n, auto term) {
  return [=](Wide answer) { return answer == static_cast<Word>(parallel_sum(n, term)); };
}

auto count_of(size_t n, auto holds) {
  return total_of(n, [=](size_t i) -> Word { return holds(i) ? 1 : 0; });
}

auto unbeaten_index(size_t n, auto beats) {
  return [=](Wide found) {
    return found < n && count_of(n, [&](size_t i) { return beats(a(i), a(found)); })(0);
  };
}

class CaseList {
 public:
  explicit CaseList(const Data& data) : data_(data), n_(data.size()) {
    add_core();
    add_derived_reductions();
    add_derived_scans();
    add_derived_maps();
    add_derived_orders();
    add_keys();
    add_math_cases(cases_, data);
  }

  std::vector<Case> cases() && { return std::move(cases_); }

 private:
  Case& add(std::string name) {
    Case& added = cases_.emplace_back();
    added.group = group_;
    added.name = std::move(name);
    added.items = n_;
    return added;
  }

  Case& add(std::string name, auto holds) {
    return add(std::move(name)).writes(Column::out, n_, holds);
  }

  Case& add_sort(std::string name) {
    return add(std::move(name)).orders(Column::out, a, Column::words);
  }

  // The values are the keys' old indices, so they show that pairs stay together and in order.
  void add_sort_by_key(std::string name) {
    const auto follows = [n = n_](size_t i, Word from, Word previous) {
      return from < n && (i == 0 || std::pair(a(previous), previous) < std::pair(a(from), from));
    };
    add_sort(std::move(name)).writes(Column::second_out, n_, follows, Column::indices).reads(8);
  }

  void add_wide_scans() {
    const auto sums = [](size_t i, Wide item, Wide previous) {
      return item == (i == 0 ? 0 : previous) + Data::wide(i);
    };
    add("inclusive_scan_64bit").writes<Wide>(Column::wide_out, n_, sums).reads(8);

    const auto summarises = [](size_t i, Summary item, Summary previous) {
      const Summary before = i == 0 ? Summary{0, ~Word{0}, 0, 0} : previous;
      return item.sum == before.sum + a(4 * i) &&
             item.least == std::min(before.least, a(4 * i + 1)) &&
             item.greatest == std::max(before.greatest, a(4 * i + 2)) &&
             item.parity == (before.parity ^ a(4 * i + 3));
    };
    add("inclusive_scan_struct").writes<Summary>(Column::out, n_ / 4, summarises).reads(16).items =
        n_ / 4;
  }

  void add_core() {
    group_ = "core";
    add("copy", equals(a)).moves(8);
    add("fill", equals(always_constant)).moves(4);
    add("transform", equals(a_squared)).moves(8);
    add("transform_binary", equals(a_plus_b)).reads(8).moves(12);
    add("transform_functor", equals(a_plus_b)).reads(8).moves(12).beside("transform_binary");
    add("gather", equals([data = data_](size_t i) { return a(data.permutation(i)); })).reads(8);
    add("reduce").answers(total_of(n_, a));
    add("reduce_functor").answers(total_of(n_, a)).beside("reduce");
    add("inclusive_scan", inclusive_sums(a, is_first));
    add("exclusive_scan", exclusive_sums(a, is_first));
    add_wide_scans();
    add_sort("sort");
    add("sort_float").orders(Column::out, [](size_t i) { return Data::floats(i); }, Column::floats);
    add("sort_64bit")
        .orders(
            Column::wide_out, [](size_t i) { return Data::wide(i); }, Column::wide)
        .reads(8);
    add_sort("sort_comparator");
    add_sort_by_key("sort_by_key");
    group_ = "derived";
  }

  void add_derived_reductions() {
    add("transform_reduce").answers(total_of(n_, a_squared));
    add("inner_product").answers(total_of(n_, [](size_t i) { return a(i) * b(i); })).reads(8);
    add("count").answers(count_of(n_, [](size_t i) { return a(i) == a(0); }));
    add("count_if").answers(count_of(n_, [](size_t i) { return a(i) % 2 == 1; }));
    add("min_element").answers(unbeaten_index(n_, std::less<>()));
    add("max_element").answers(unbeaten_index(n_, std::greater<>()));
  }

  void add_derived_scans() {
    add("transform_inclusive_scan", inclusive_sums(a_squared, is_first));
    add("transform_exclusive_scan", exclusive_sums(a_squared, is_first));
    add("inclusive_scan_by_key", inclusive_sums(a, starts_run)).reads(8);
    add("exclusive_scan_by_key", exclusive_sums(a, starts_run)).reads(8);

    const size_t runs = data_.run_count();
    const auto run_total = [n = n_](size_t run) {
      Word total = 0;
      for (size_t i = run * run_length; i < std::min(n, (run + 1) * run_length); ++i) total += a(i);
      return total;
    };
    add("reduce_by_key")
        .writes(Column::out, runs, equals(Data::indices))
        .writes(Column::second_out, runs, equals(run_total))
        .answers([=](Wide answer) { return answer == runs; })
        .reads(8);
  }

  // The scatters move the indices, so each item says where it came from.
  void add_derived_maps() {
    const auto gathered_if = [data = data_](size_t i) {
      return data.stencil(i) != 0 ? a(data.permutation(i)) : Memory::poison_word;
    };
    const auto scattered = [data = data_](size_t i, Word from, Word /*previous*/) {
      return from < data.size() && data.permutation(from) == i;
    };
    const auto scattered_if = [=](size_t i, Word from, Word previous) {
      return b(i) % 2 != 0 ? scattered(i, from, previous) : from == Memory::poison_word;
    };
    add("generate", equals(always_constant)).moves(4);
    add("gather_if", equals(gathered_if)).reads(12);
    add("scatter", scattered).reads(8);
    add("scatter_if", scattered_if).reads(12);
  }

  void add_derived_orders() {
    add_sort("stable_sort");
    add_sort_by_key("stable_sort_by_key");
    add("merge").orders(Column::out, [data = data_](size_t i) { return data.halves(i); });
    add("binary_search").answers([](Wide found) { return found == 1; });
  }

  /// The keys are the first bytes of the column of words.
  template <class Key>
  void add_narrow_sort(std::string name) {
    constexpr size_t per_word = sizeof(Word) / sizeof(Key);
    const auto key = [](size_t i) {
      return std::bit_cast<std::array<Key, per_word>>(a(i / per_word))[i % per_word];
    };
    add(std::move(name)).orders(Column::out, key, Column::words).reads(sizeof(Key));
  }

  void add_keys() {
    group_ = "keys";
    for (const Distribution& each : distributions) {
      data_.with_items(each.keys,
                       [&](auto key) { add(each.name).orders(Column::out, key, each.keys); });
    }
    add_narrow_sort<std::uint8_t>("sort_8bit");
    add_narrow_sort<std::int16_t>("sort_16bit");
    add("sort_double")
        .orders(
            Column::wide_out, [](size_t i) { return Data::doubles(i); }, Column::doubles)
        .reads(8);
  }

  Data data_;
  size_t n_;
  std::string group_;
  std::vector<Case> cases_;
};

}  // namespace

std::vector<Case> all_cases(const Data& data) { return CaseList(data).cases(); }

}  // namespace bench
