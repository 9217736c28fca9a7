// Every engine on given kinds of iterator, against `std::`.
#pragma once

#include <algorithm>
#include <numeric>

#include "algorithms/matrix/kinds.h"

namespace support::kinds {

/// One item, and several tiles with a part of one.
inline constexpr std::array<std::size_t, 2> lengths{1, 9001};

/// Sorted, and in runs. Its totals need more than 16 bits.
inline Ints rising(std::size_t count) {
  return in_order(mapped(random_ints(count), [](int x) { return x / 8 + 200; }));
}

/// The engines that read one range and write another.
template <class In, class Out>
class Passes {
 public:
  Passes(control& ctl, std::size_t count)
      : ctl_(ctl), in_(rising(count)), items_(in_.items()), count_(std::ssize(items_)) {}

  void run() {
    map_and_reduce();
    scan();
    select();
    merge();
    look_up();
  }

 private:
  using It = decltype(std::declval<In&>().begin());

  /// `ours` and `theirs` take an output, and return its end.
  void expect(const char* name, const auto& ours, const auto& theirs) {
    SCOPED_TRACE(name + (" of " + std::to_string(count_)));
    Ints expected(2 * items_.size() + 8, -77);
    Out out(expected);
    EXPECT_EQ(ours(out.begin()) - out.begin(), theirs(expected.begin()) - expected.begin());
    EXPECT_TRUE(holds(out.items(), expected));
  }

  void map_and_reduce() {
    expect(
        "copy", [&](auto out) { return bc::copy(ctl_, first(), last(), out); },
        [&](auto out) { return std::copy(WHOLE(items_), out); });
    EXPECT_EQ(bc::reduce(ctl_, first(), last()), std::reduce(WHOLE(items_)));
    EXPECT_EQ(bc::find(ctl_, first(), last(), items_.back()) - first(),
              std::find(WHOLE(items_), items_.back()) - items_.begin());
  }

  void scan() {
    expect(
        "exclusive_scan",
        [&](auto out) { return bc::exclusive_scan(ctl_, first(), last(), out, 5); },
        [&](auto out) { return std::exclusive_scan(WHOLE(items_), out, 5); });
    expect(
        "inclusive_scan_by_key",
        [&](auto out) { return bc::inclusive_scan_by_key(ctl_, WHOLE(items_), first(), out); },
        [&](auto out) {
          return Standard::inclusive_scan_by_key(WHOLE(items_), items_.begin(), out);
        });
    expect(
        "run_length_encode",
        [&](auto out) {
          return bc::run_length_encode(ctl_, first(), last(), out, bc::discard_iterator()).first;
        },
        [&](auto out) { return std::unique_copy(WHOLE(items_), out); });
  }

  void select() {
    // The second limit leaves an empty result.
    for (const int limit : {items_[items_.size() / 3] - 1, items_.back()}) {
      expect(
          "copy_if",
          [&](auto out) { return bc::copy_if(ctl_, first(), last(), out, Above{limit}); },
          [&](auto out) { return std::copy_if(WHOLE(items_), out, Above{limit}); });
    }
  }

  void merge() {
    const Ints some(items_.begin() + count_ / 3, items_.end());
    expect(
        "merge", [&](auto out) { return bc::merge(ctl_, first(), last(), WHOLE(some), out); },
        [&](auto out) { return std::merge(WHOLE(items_), WHOLE(some), out); });
    for (const Ints& taken : {some, items_}) {
      expect(
          "set_difference",
          [&](auto out) { return bc::set_difference(ctl_, first(), last(), WHOLE(taken), out); },
          [&](auto out) { return std::set_difference(WHOLE(items_), WHOLE(taken), out); });
    }
  }

  void look_up() {
    expect(
        "upper_bound",
        [&](auto out) { return bc::upper_bound(ctl_, WHOLE(items_), first(), last(), out); },
        [&](auto out) {
          return std::transform(WHOLE(items_), out, [&](int item) {
            return static_cast<int>(std::ranges::upper_bound(items_, item) - items_.begin());
          });
        });
    expect(
        "histogram",
        [&](auto out) { return bc::histogram(ctl_, first(), last(), out, out + 4, 0, 8000); },
        [&](auto out) {
          std::fill_n(out, 4, 0);
          for (const int item : items_) ++out[item / 2000];
          return out + 4;
        });
    const int third = static_cast<int>(count_ / 3);
    const Ints offsets{0, 0, third, static_cast<int>(count_)};
    expect(
        "segmented_reduce",
        [&](auto out) { return bc::segmented_reduce(ctl_, first(), last(), WHOLE(offsets), out); },
        [&](auto out) {
          return std::transform(offsets.begin(), offsets.end() - 1, offsets.begin() + 1, out,
                                [&](int from, int to) {
                                  return std::reduce(items_.begin() + from, items_.begin() + to);
                                });
        });
    expect(
        "partial_sort_copy",
        [&](auto out) { return bc::partial_sort_copy(ctl_, first(), last(), out, out + third); },
        [&](auto out) { return std::partial_sort_copy(WHOLE(items_), out, out + third); });
  }

  It first() { return in_.begin(); }
  It last() { return first() + count_; }

  control& ctl_;
  In in_;
  Ints items_;
  std::ptrdiff_t count_;
};

template <class In, class Out>
void check_passes(control& ctl) {
  for (const std::size_t count : lengths) Passes<In, Out>(ctl, count).run();
}

/// The engines that rearrange one range. The items of a `Zipped` order as those of its kinds.
template <class Kind>
void check_in_place(control& ctl) {
  for (const std::size_t count : lengths) {
    SCOPED_TRACE(count);
    Ints expected = random_ints(count);
    Kind range(expected);
    const auto first = range.begin();
    const auto last = first + std::ssize(expected);
    const auto third = std::ssize(expected) / 3;
    const auto expect_alike = [&](const char* name) {
      EXPECT_TRUE(holds(range.items(), expected)) << name;
    };

    bc::reverse(ctl, first, last);
    std::ranges::reverse(expected);
    expect_alike("reverse");

    const Ints stencil = expected;
    EXPECT_EQ(bc::stable_partition(ctl, first, last, stencil.begin(), Above{0}) - first,
              std::stable_partition(WHOLE(expected), Above{0}) - expected.begin());
    expect_alike("stable_partition");

    bc::sort(ctl, first, last);
    std::ranges::sort(expected);
    expect_alike("sort");

    bc::rotate(ctl, first, first + third, last);
    std::ranges::rotate(expected, expected.begin() + third);
    expect_alike("rotate");

    bc::inplace_merge(ctl, first, last - third, last);
    std::ranges::inplace_merge(expected, expected.end() - third);
    expect_alike("inplace_merge");

    const Ints all(count, 1);
    EXPECT_EQ(bc::remove_if(ctl, first, last, all.begin(), Above{0}), first);
  }
}

}  // namespace support::kinds
