// The algorithms that stop early.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <vector>

#include "support/compare.h"
#include "support/items.h"

namespace support {

/// A place that depends on the size: the first, the last, in between, or none.
inline std::size_t place_in(std::size_t n) {
  const std::array<std::size_t, 5> places{0, n - 1, n / 3, n * 7 / 8, n};
  return places.at(n % places.size());
}

/// Items from -1 to 2, with a few of 100 from that place on.
template <class C>
auto with_needles(std::size_t n) {
  auto items = C::few_valued(n);
  for (std::size_t i = place_in(n); i < n; i += 1 + (i - place_in(n)) * 3) items[i] = C::item(100);
  return items;
}

/// Gives `items` one that is out of place.
template <class C>
auto disturbed(std::vector<typename C::T> items, int value) {
  if (place_in(items.size()) < items.size()) items[place_in(items.size())] = C::item(value);
  return items;
}

template <class C>
void check_finds(const C& check) {
  check(
      "find", Engine::find, [](auto lib, auto a) { return PLACE(a, find, WHOLE(a), C::item(100)); },
      with_needles<C>);
  check(
      "is_sorted_until", Engine::find,
      [](auto lib, auto a) { return PLACE(a, is_sorted_until, WHOLE(a), Coarsely()); },
      [](std::size_t n) { return disturbed<C>(C::sorted(n), -120); });
  check(
      "search", Engine::find,
      [](auto lib, auto a, auto pattern) { return PLACE(a, search, WHOLE(a), WHOLE(pattern)); },
      C::few_valued, [](std::size_t n) { return C::few_valued(n % 11); });
  check(
      "minmax_element", Engine::reduce,
      [](auto lib, auto a) { return both(lib.minmax_element(WHOLE(a), Coarsely()), a, a); },
      C::random);
}

template <class C>
void check_other_queries(const C& check) {
  check(
      "find_if", Engine::find,
      [](auto lib, auto a) { return PLACE(a, find_if, WHOLE(a), Exceeds{50}); }, with_needles<C>);
  check(
      "find_if_not", Engine::find,
      [](auto lib, auto a) { return PLACE(a, find_if_not, WHOLE(a), Exceeds{-100}); },
      [](std::size_t n) { return disturbed<C>(C::few_valued(n), -120); });
  check(
      "all_of, any_of and none_of", Engine::find,
      [](auto lib, auto a) {
        return std::array{lib.all_of(WHOLE(a), Exceeds{-2}), lib.all_of(WHOLE(a), Exceeds{-1}),
                          lib.any_of(WHOLE(a), Exceeds{50}), lib.none_of(WHOLE(a), Exceeds{50})};
      },
      with_needles<C>);
  check(
      "find_end", Engine::find,
      [](auto lib, auto a, auto pattern) { return PLACE(a, find_end, WHOLE(a), WHOLE(pattern)); },
      C::few_valued, [](std::size_t n) { return C::few_valued(n % 11); });
  check(
      "find_first_of", Engine::find,
      [](auto lib, auto a, auto wanted) {
        return PLACE(a, find_first_of, WHOLE(a), WHOLE(wanted), Alike());
      },
      with_needles<C>,
      [](std::size_t n) { return C::items(n % 4 == 0 ? Ints() : Ints{40, 101, 60}); });
  check(
      "adjacent_find", Engine::find,
      [](auto lib, auto a) { return PLACE(a, adjacent_find, WHOLE(a)); }, C::random);
  check(
      "search_n", Engine::find,
      [](auto lib, auto a) { return PLACE(a, search_n, WHOLE(a), a.size() % 9, C::item(1)); },
      C::few_valued);
  check(
      "mismatch", Engine::find,
      [](auto lib, auto a, auto b) { return both(lib.mismatch(WHOLE(a), WHOLE(b)), a, b); },
      with_needles<C>, C::few_valued);
  check(
      "equal", Engine::find,
      [](auto lib, auto a, auto b) {
        return std::array{lib.equal(WHOLE(a), b.begin()),
                          lib.equal(WHOLE(a), b.begin(), b.end() - b.size() % 2)};
      },
      with_needles<C>, C::few_valued);
  check(
      "lexicographical_compare", Engine::find,
      [](auto lib, auto a, auto b) {
        return std::array{lib.lexicographical_compare(WHOLE(a), WHOLE(b)),
                          lib.lexicographical_compare(b.begin(), b.end() - b.size() % 2, WHOLE(a))};
      },
      with_needles<C>, C::few_valued);
  check(
      "is_sorted", Engine::find, [](auto lib, auto a) { return lib.is_sorted(WHOLE(a)); },
      [](std::size_t n) { return disturbed<C>(C::sorted(n), -120); });
  check(
      "is_heap", Engine::find,
      [](auto lib, auto a) {
        return std::array{PLACE(a, is_heap_until, WHOLE(a)), std::ptrdiff_t{lib.is_heap(WHOLE(a))}};
      },
      [](std::size_t n) {
        auto items = C::random(n);
        std::make_heap(items.begin(), items.end());
        return disturbed<C>(items, 120);
      });
  check(
      "is_partitioned", Engine::find,
      [](auto lib, auto a) { return lib.is_partitioned(WHOLE(a), Exceeds{0}); },
      [](std::size_t n) {
        auto items = C::random(n);
        std::ranges::partition(items, Exceeds{0});
        return disturbed<C>(items, 120);
      });
  check(
      "partition_point", Engine::find,
      [](auto lib, auto a) { return PLACE(a, partition_point, WHOLE(a), Exceeds{0}); },
      [](std::size_t n) {
        auto items = C::random(n);
        std::ranges::partition(items, Exceeds{0});
        return items;
      });
}

}  // namespace support
