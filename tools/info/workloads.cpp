// A call for each engine, and the standard library's answer to it.
#include <algorithm>
#include <bit>
#include <climits>
#include <cmath>
#include <numeric>

#include "bolt/cl/binary_search.h"
#include "bolt/cl/copy.h"
#include "bolt/cl/expand.h"
#include "bolt/cl/find.h"
#include "bolt/cl/gather.h"
#include "bolt/cl/histogram.h"
#include "bolt/cl/iterator/zip_iterator.h"
#include "bolt/cl/merge.h"
#include "bolt/cl/min_element.h"
#include "bolt/cl/partial_sort.h"
#include "bolt/cl/partition.h"
#include "bolt/cl/reduce.h"
#include "bolt/cl/reduce_by_key.h"
#include "bolt/cl/reproducible_sum.h"
#include "bolt/cl/scan.h"
#include "bolt/cl/scan_by_key.h"
#include "bolt/cl/segmented.h"
#include "bolt/cl/segmented_scan.h"
#include "bolt/cl/set_operations.h"
#include "bolt/cl/sort.h"
#include "bolt/cl/sort_by_key.h"
#include "bolt/cl/top_k.h"
#include "bolt/cl/transform.h"
#include "bolt/cl/unique.h"
#include "info/trial.h"
#include "launchers/launchers.h"
#include "runtime/control_state.h"

// clang-format off
// The last member leaves padding, which drivers count in different ways.
BOLT_FUNCTOR(Affine, struct Affine {
  int factor;
  short addend;
  int operator()(int x) const { return factor * x + addend; }
};);

BOLT_FUNCTOR(IsOdd, struct IsOdd {
  bool operator()(int x) const { return x % 2 != 0; }
};);

// Bolt finds no key in this order, so it takes the merge sort.
BOLT_FUNCTOR(ByRemainder, struct ByRemainder {
  int divisor;
  bool operator()(int a, int b) const { return a % divisor < b % divisor; }
};);
// clang-format on

namespace bolt::cl::info {
namespace {

namespace bc = bolt::cl;
using Ints = std::vector<int>;
using Longs = std::vector<std::int64_t>;

template <class T>
Trial::Call restoring(const Trial& t, Items<T>& items, Items<T>& original) {
  return [&] { bc::copy(t.ctl, original.begin(), original.end(), items.begin()); };
}

void for_each_segment(const Ints& offsets, const std::function<void(int, int)>& visit) {
  for (std::size_t i = 1; i < offsets.size(); ++i) visit(offsets[i - 1], offsets[i]);
}

void for_each_run(const Ints& keys, const std::function<void(Index, Index)>& visit) {
  for (auto first = keys.begin(); first != keys.end();) {
    const auto last = std::upper_bound(first, keys.end(), *first);
    visit(first - keys.begin(), last - keys.begin());
    first = last;
  }
}

/// Where the items of `keys` come from when they are sorted stably, and `keys` in that order.
Ints sort_with_positions(Ints& keys) {
  Longs both(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i)
    both[i] = (std::int64_t{keys[i]} << 32) + static_cast<std::int64_t>(i);
  std::sort(both.data(), both.data() + both.size());
  Ints positions(keys.size());
  for (std::size_t i = 0; i < keys.size(); ++i) {
    keys[i] = static_cast<int>(both[i] >> 32);
    positions[i] = static_cast<int>(both[i]);
  }
  return positions;
}

void transform(Trial& t) {
  auto in = t.items(t.numbers(1000));
  auto out = t.items(t.zeros());
  if (!t.run([&] { bc::transform(t.ctl, in.begin(), in.end(), out.begin(), Affine{3, 1}); }))
    return;
  std::ranges::transform(in.host, out.host.begin(), Affine{3, 1});
  out.require_same();
}

void gather(Trial& t) {
  auto map = t.items(t.numbers(static_cast<int>(t.count)));
  auto in = t.items(t.numbers(1000));
  auto out = t.items(t.zeros());
  if (!t.run([&] { bc::gather(t.ctl, map.begin(), map.end(), in.begin(), out.begin()); })) return;
  std::ranges::transform(map.host, out.host.begin(), [&](int i) { return in.host.begin()[i]; });
  out.require_same();
}

void reduce(Trial& t) {
  auto in = t.items(t.numbers(30));
  int sum = 0;
  if (!t.run([&] { sum = bc::reduce(t.ctl, in.begin(), in.end(), 5); })) return;
  require_same("the sum", sum, std::accumulate(in.host.begin(), in.host.end(), 5));
}

void least(Trial& t) {
  auto in = t.items(t.floats());
  Index at = 0;
  if (!t.run([&] { at = bc::min_element(t.ctl, in.begin(), in.end()) - in.begin(); })) return;
  require_same("the position", at, std::ranges::min_element(in.host) - in.host.begin());
}

void extremes(Trial& t) {
  auto in = t.items(t.numbers(5000));
  auto [low, high] = std::pair(in.begin(), in.begin());
  const auto call = [&] {
    const auto found = bc::minmax_element(t.ctl, in.begin(), in.end());
    low = found.first;
    high = found.second;
  };
  if (!t.run(call)) return;
  const auto expected = std::ranges::minmax_element(in.host);
  require_same("the least's position", low - in.begin(), expected.min - in.host.begin());
  require_same("the greatest's position", high - in.begin(), expected.max - in.host.begin());
}

void exact_sum(Trial& t) {
  const Ints whole = t.numbers(1000);
  auto in = t.items(std::vector<float>(whole.begin(), whole.end()));
  float sum = 0;
  if (!t.run([&] { sum = bc::reproducible_sum(t.ctl, in.begin(), in.end()); })) return;
  const auto expected = static_cast<float>(std::accumulate(whole.begin(), whole.end(), 0.0));
  require_same("the sum", std::llround(sum), std::llround(expected));
}

void find(Trial& t) {
  Ints values = t.numbers(1000);
  values.back() = values.begin()[t.count - 1 - t.count / 16] = -1;
  auto in = t.items(std::move(values));
  Index at = 0;
  if (!t.run([&] { at = bc::find(t.ctl, in.begin(), in.end(), -1) - in.begin(); })) return;
  require_same("the position", at, std::ranges::find(in.host, -1) - in.host.begin());
}

template <class T>
void scan(Trial& t) {
  const Ints small = t.numbers(30);
  auto in = t.items(std::vector<T>(small.begin(), small.end()));
  auto out = t.items(in.host);
  if (!t.run([&] { bc::inclusive_scan(t.ctl, in.begin(), in.end(), out.begin()); })) return;
  std::partial_sum(in.host.begin(), in.host.end(), out.host.begin());
  out.require_same();
}

void scan_in_place(Trial& t) {
  auto items = t.items(t.numbers(30));
  if (!t.run([&] { bc::inclusive_scan(t.ctl, items.begin(), items.end(), items.begin()); })) return;
  std::partial_sum(items.host.begin(), items.host.end(), items.host.begin());
  items.require_same();
}

void scan_by_key(Trial& t) {
  auto keys = t.items(t.runs());
  auto in = t.items(t.numbers(1000));
  auto out = t.items(t.zeros());
  const auto call = [&] {
    bc::inclusive_scan_by_key(t.ctl, keys.begin(), keys.end(), in.begin(), out.begin());
  };
  if (!t.run(call)) return;
  for_each_run(keys.host, [&](Index first, Index last) {
    std::partial_sum(in.host.begin() + first, in.host.begin() + last, out.host.begin() + first);
  });
  out.require_same();
}

void reduce_by_key(Trial& t) {
  auto keys = t.items(t.runs());
  auto in = t.items(t.numbers(1000));
  auto keys_out = t.items(t.zeros());
  auto out = t.items(t.zeros());
  Index made = 0;
  const auto call = [&] {
    made = bc::reduce_by_key(t.ctl, keys.begin(), keys.end(), in.begin(), keys_out.begin(),
                             out.begin())
               .second -
           out.begin();
  };
  if (!t.run(call)) return;
  auto next = out.host.begin();
  for_each_run(keys.host, [&](Index first, Index last) {
    *next++ = std::accumulate(in.host.begin() + first, in.host.begin() + last, 0);
  });
  std::ranges::unique_copy(keys.host, keys_out.host.begin());
  require_same("the number of runs", made, next - out.host.begin());
  keys_out.require_same();
  out.require_same();
}

void select(Trial& t) {
  auto in = t.items(t.numbers(1000));
  auto out = t.items(t.zeros());
  auto end = out.begin();
  if (!t.run([&] { end = bc::copy_if(t.ctl, in.begin(), in.end(), out.begin(), IsOdd()); })) return;
  require_same("the number of items", end - out.begin(),
               std::ranges::copy_if(in.host, out.host.begin(), IsOdd()).out - out.host.begin());
  out.require_same();
}

void stable_partition(Trial& t) {
  auto items = t.items(t.numbers(1000));
  if (!t.run([&] { bc::stable_partition(t.ctl, items.begin(), items.end(), IsOdd()); })) return;
  std::ranges::stable_partition(items.host, IsOdd());
  items.require_same();
}

void partition(Trial& t) {
  auto original = t.items(t.numbers(2));
  auto items = t.items(original.host);
  const auto call = [&] { bc::partition(t.ctl, items.begin(), items.end(), IsOdd()); };
  if (!t.run(call, restoring(t, items, original))) return;
  std::ranges::stable_partition(items.host, IsOdd());
  items.require_same();
}

template <class T>
void sort_these(Trial& t, std::vector<T> values) {
  auto original = t.items(std::move(values));
  auto keys = t.items(original.host);
  if (!t.run([&] { bc::sort(t.ctl, keys.begin(), keys.end()); }, restoring(t, keys, original)))
    return;
  std::sort(keys.host.data(), keys.host.data() + t.count);
  keys.require_same();
}

void sort_keys(Trial& t) { sort_these(t, t.numbers(INT_MAX)); }

/// A sort that skips its first count is usually of more keys than a check has time for.
void sort_by_estimate(Trial& t) {
  control ctl(t.ctl);
  detail::ControlState::of(ctl).overrides.shortest_guessed_sort = detail::longest_sample_sort;
  auto keys = t.items(t.numbers(INT_MAX));
  if (!t.run([&] { bc::sort(ctl, keys.begin(), keys.end()); })) return;
  std::sort(keys.host.data(), keys.host.data() + t.count);
  keys.require_same();
}

void sort_bytes(Trial& t) {
  const Ints values = t.numbers(256);
  sort_these(t, std::vector<unsigned char>(values.begin(), values.end()));
}

void sort_pairs(Trial& t) {
  auto original = t.items(t.numbers(t.count < 100'000 ? 1000 : INT_MAX));
  auto keys = t.items(original.host);
  auto values = t.items(t.positions());
  const auto call = [&] { bc::sort_by_key(t.ctl, keys.begin(), keys.end(), values.begin()); };
  if (!t.run(call, restoring(t, keys, original))) return;
  values.host = sort_with_positions(keys.host);
  keys.require_same();
  values.require_same();
}

void sort_zip(Trial& t) {
  auto keys = t.items(t.numbers(1000));
  auto values = t.items(t.positions());
  const auto first = bc::make_zip_iterator(keys.begin(), values.begin());
  if (!t.run([&] { bc::sort(t.ctl, first, first + t.count); })) return;
  values.host = sort_with_positions(keys.host);
  keys.require_same();
  values.require_same();
}

void merge_sort(Trial& t) {
  auto keys = t.items(t.numbers(INT_MAX));
  if (!t.run([&] { bc::stable_sort(t.ctl, keys.begin(), keys.end(), ByRemainder{1009}); })) return;
  std::ranges::stable_sort(keys.host, ByRemainder{1009});
  keys.require_same();
}

/// These three must agree on which floats are equal, even if the device flushes denormal ones.
void sort_unique_search(Trial& t) {
  auto keys = t.items(t.floats());
  auto wanted = t.items(keys.host);
  auto distinct = t.items(keys.host);
  auto found = t.items(t.zeros());
  const auto call = [&] {
    bc::stable_sort(t.ctl, keys.begin(), keys.end());
    bc::unique_copy(t.ctl, keys.begin(), keys.end(), distinct.begin());
    bc::lower_bound(t.ctl, keys.begin(), keys.end(), wanted.begin(), wanted.end(), found.begin());
  };
  if (!t.run(call)) return;
  float* const first = keys.host.data();
  std::stable_sort(first, first + t.count);
  std::unique_copy(first, first + t.count, distinct.host.begin());
  std::ranges::transform(wanted.host, found.host.begin(), [&](float x) {
    return static_cast<int>(std::lower_bound(first, first + t.count, x) - first);
  });
  keys.require_same();
  distinct.require_same();
  found.require_same();
}

void nth_element(Trial& t) {
  auto keys = t.items(t.numbers(INT_MAX));
  const Index nth = t.count / 3;
  if (!t.run([&] { bc::nth_element(t.ctl, keys.begin(), keys.begin() + nth, keys.end()); })) return;
  bc::sort(t.ctl, keys.begin(), keys.begin() + nth);
  bc::sort(t.ctl, keys.begin() + nth + 1, keys.end());
  std::sort(keys.host.data(), keys.host.data() + t.count);
  keys.require_same();
}

void top_k(Trial& t) {
  auto in = t.items(t.numbers(INT_MAX));
  auto out = t.items(Ints(static_cast<std::size_t>(std::min<Index>(t.count, 100))));
  if (!t.run([&] { bc::partial_sort_copy(t.ctl, in.begin(), in.end(), out.begin(), out.end()); }))
    return;
  std::ranges::partial_sort_copy(in.host, out.host);
  out.require_same();
}

void top_k_by_key(Trial& t) {
  const Index k = std::min<Index>(t.count, 100);
  auto keys = t.items(t.numbers(1000));
  auto values = t.items(t.positions());
  auto keys_out = t.items(Ints(static_cast<std::size_t>(k)));
  auto out = t.items(keys_out.host);
  const auto call = [&] {
    bc::top_k_by_key(t.ctl, keys.begin(), keys.end(), values.begin(), k, keys_out.begin(),
                     out.begin());
  };
  if (!t.run(call)) return;
  std::copy_n(sort_with_positions(keys.host).begin(), k, out.host.begin());
  std::copy_n(keys.host.begin(), k, keys_out.host.begin());
  keys_out.require_same();
  out.require_same();
}

/// Two sorted ranges of `count` items in all, which share some.
template <class OnDevice, class OnHost>
void of_two_ranges(Trial& t, OnDevice on_device, OnHost on_host) {
  auto a = t.items(t.rising_numbers(3));
  auto b = t.items(t.rising_numbers(3));
  auto out = t.items(t.zeros());
  const Index half = t.count / 2;
  auto end = out.begin();
  const auto call = [&] {
    end = on_device(t.ctl, a.begin(), a.begin() + half, b.begin(), b.end() - half, out.begin());
  };
  if (!t.run(call)) return;
  const auto expected = on_host(a.host.begin(), a.host.begin() + half, b.host.begin(),
                                b.host.end() - half, out.host.begin());
  require_same("the number of items", end - out.begin(), expected - out.host.begin());
  out.require_same();
}

void merge(Trial& t) {
  of_two_ranges(
      t, [](const auto&... all) { return bc::merge(all...); },
      [](auto... all) { return std::merge(all...); });
}

void set_union(Trial& t) {
  of_two_ranges(
      t, [](const auto&... all) { return bc::set_union(all...); },
      [](auto... all) { return std::set_union(all...); });
}

void histogram(Trial& t) {
  auto in = t.items(t.numbers(256));
  auto bins = t.items(Ints(256));
  if (!t.run([&] { bc::histogram(t.ctl, in.begin(), in.end(), bins.begin(), bins.end()); })) return;
  for (const int item : in.host) ++bins.host.begin()[item];
  bins.require_same();
}

void segmented_reduce(Trial& t) {
  auto offsets = t.items(t.offsets());
  auto in = t.items(t.numbers(1000));
  auto out = t.items(Ints(offsets.host.size() - 1));
  const auto call = [&] {
    bc::segmented_reduce(t.ctl, in.begin(), in.end(), offsets.begin(), offsets.end(), out.begin());
  };
  if (!t.run(call)) return;
  auto next = out.host.begin();
  for_each_segment(offsets.host, [&](int first, int last) {
    *next++ = std::accumulate(in.host.begin() + first, in.host.begin() + last, 0);
  });
  out.require_same();
}

void segmented_scan(Trial& t) {
  auto offsets = t.items(t.offsets());
  auto in = t.items(t.numbers(1000));
  auto out = t.items(t.zeros());
  const auto call = [&] {
    bc::segmented_inclusive_scan(t.ctl, in.begin(), in.end(), offsets.begin(), offsets.end(),
                                 out.begin());
  };
  if (!t.run(call)) return;
  for_each_segment(offsets.host, [&](int first, int last) {
    std::partial_sum(in.host.begin() + first, in.host.begin() + last, out.host.begin() + first);
  });
  out.require_same();
}

void segmented_sort(Trial& t) {
  auto offsets = t.items(t.offsets());
  auto keys = t.items(t.numbers(INT_MAX));
  const auto call = [&] {
    bc::segmented_sort(t.ctl, keys.begin(), keys.end(), offsets.begin(), offsets.end());
  };
  if (!t.run(call)) return;
  for_each_segment(offsets.host, [&](int first, int last) {
    std::sort(keys.host.data() + first, keys.host.data() + last);
  });
  keys.require_same();
}

void segmented_top_k(Trial& t) {
  constexpr std::size_t k = 5;
  auto offsets = t.items(t.offsets());
  auto in = t.items(t.numbers(INT_MAX));
  auto out = t.items(Ints((offsets.host.size() - 1) * k));
  const auto call = [&] {
    bc::segmented_top_k(t.ctl, in.begin(), in.end(), offsets.begin(), offsets.end(), k,
                        out.begin());
  };
  if (!t.run(call)) return;
  int* next = out.host.data();
  for_each_segment(offsets.host, [&](int first, int last) {
    std::partial_sort_copy(in.host.data() + first, in.host.data() + last, next, next + k);
    next += k;
  });
  out.require_same();
}

void expand(Trial& t) {
  auto counts = t.items(t.numbers(4));
  auto values = t.items(t.positions());
  Ints expected;
  for (const int i : values.host)
    expected.insert(expected.end(), static_cast<std::size_t>(counts.host.begin()[i]), i);
  auto out = t.items(Ints(expected.size(), -1));
  if (!t.run([&] { bc::expand(t.ctl, counts.begin(), counts.end(), values.begin(), out.begin()); }))
    return;
  out.host = expected;
  out.require_same();
}

}  // namespace

const std::vector<Workload>& workloads() {
  using detail::Tiling;
  constexpr Index past_sample_sort = detail::longest_sample_sort + 100'003;
  constexpr Index with_measured_keys = 600'011;
  static const std::vector<Workload> all{
      {"transform", transform, {{Tiling::copy}}},
      {"gather", gather},
      {"reduce", reduce, {{Tiling::reduce}}},
      {"min_element", least, {{Tiling::reduce, {16, 4}}}},
      {"minmax_element", extremes},
      {"reproducible_sum", exact_sum},
      {"find", find, {{Tiling::find, {1, 4}}}},
      {"inclusive_scan", scan<int>, {{Tiling::scan}}},
      {"inclusive_scan of 64 bits", scan<std::int64_t>, {{Tiling::scan, {8, 8}}}},
      {"inclusive_scan in place", scan_in_place},
      {"inclusive_scan_by_key", scan_by_key, {{Tiling::scan_by_key, {8, 4}}}},
      {"reduce_by_key", reduce_by_key, {{Tiling::reduce_by_key, {6, 4}}}},
      {"copy_if", select, {{Tiling::select}}},
      {"stable_partition", stable_partition},
      {"partition", partition, {{Tiling::partition, {4, 4}, false}}},
      {"sort",
       sort_keys,
       {{Tiling::radix_split, {4, 4}, false}, {Tiling::radix_finish_keys, {4, 4}, false}},
       past_sample_sort},
      {"sort with estimated bins", sort_by_estimate, {}, past_sample_sort},
      {"sort_by_key",
       sort_pairs,
       {{Tiling::radix_split_stably, {4, 4}, false}, {Tiling::radix_finish_pairs, {4, 4}, false}},
       past_sample_sort},
      {"sort of bytes", sort_bytes},
      {"sort of a zip", sort_zip, {}, with_measured_keys},
      {"stable_sort by a comparator", merge_sort, {}, past_sample_sort},
      {"sort, unique and lower_bound", sort_unique_search},
      {"nth_element", nth_element},
      {"partial_sort_copy", top_k},
      {"top_k_by_key", top_k_by_key},
      {"merge", merge, {{Tiling::merge, {4, 4}, false}}},
      {"set_union", set_union, {{Tiling::sets, {4, 4}, false}}},
      {"histogram", histogram, {{Tiling::histogram}}},
      {"segmented_reduce", segmented_reduce},
      {"segmented_inclusive_scan", segmented_scan},
      {"segmented_sort", segmented_sort},
      {"segmented_top_k", segmented_top_k},
      {"expand", expand}};
  return all;
}

}  // namespace bolt::cl::info
