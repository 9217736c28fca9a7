// The algorithms on sorted ranges.
#pragma once

#include "support/compare.h"
#include "support/items.h"

namespace support {

// Two sorted ranges of `n` items in all. Their shares, and how many items tie, depend on `n`.

template <class C>
auto first_share(std::size_t n) {
  const std::size_t count = n * (n % 5) / 4;
  return C::ascending(n % 3 == 0 ? C::few_valued(count) : C::random(count));
}

template <class C>
auto second_share(std::size_t n) {
  const std::size_t count = n - n * (n % 5) / 4;
  return C::ascending(n % 6 == 0 ? C::few_valued(count) : C::other(count));
}

template <class C>
void check_sets(const C& check) {
  check(
      "set_union", Engine::sets,
      [](auto lib, auto a, auto b, auto out) {
        return PLACE(out, set_union, WHOLE(a), WHOLE(b), out.begin(), Coarsely());
      },
      first_share<C>, second_share<C>, C::out);
  check(
      "set_intersection", Engine::sets,
      [](auto lib, auto a, auto b, auto out) {
        return PLACE(out, set_intersection, WHOLE(a), WHOLE(b), out.begin(), Coarsely());
      },
      first_share<C>, second_share<C>, C::out);
  check(
      "set_difference", Engine::sets,
      [](auto lib, auto a, auto b, auto out) {
        return PLACE(out, set_difference, WHOLE(a), WHOLE(b), out.begin(), Coarsely());
      },
      first_share<C>, second_share<C>, C::out);
  check(
      "set_symmetric_difference", Engine::sets,
      [](auto lib, auto a, auto b, auto out) {
        return PLACE(out, set_symmetric_difference, WHOLE(a), WHOLE(b), out.begin(), Coarsely());
      },
      first_share<C>, second_share<C>, C::out);
  check(
      "equal_range of many", Engine::find,
      [](auto lib, auto a, auto values, auto lower, auto upper) {
        return both(
            lib.equal_range(WHOLE(a), WHOLE(values), lower.begin(), upper.begin(), Coarsely()),
            lower, upper);
      },
      first_share<C>, C::other, room<int>, room<int>);
}

template <class C>
void check_other_sorted(const C& check) {
  check(
      "includes", Engine::sets,
      [](auto lib, auto a, auto b) { return lib.includes(WHOLE(a), WHOLE(b), Coarsely()); },
      C::sorted,
      [](std::size_t n) {
        return C::ascending(n % 2 == 0 ? C::other(n / 2) : C::random(n - n % 3));
      });
  check(
      "merge_by_key", Engine::sets,
      [](auto lib, auto a, auto b, auto values, auto keys, auto out) {
        return both(lib.merge_by_key(WHOLE(a), WHOLE(b), values.begin(), values.begin() + a.size(),
                                     keys.begin(), out.begin(), Coarsely()),
                    keys, out);
      },
      first_share<C>, second_share<C>, C::other, C::out, C::out);
  check(
      "set_union_by_key", Engine::sets,
      [](auto lib, auto a, auto b, auto values, auto keys, auto out) {
        return both(
            lib.set_union_by_key(WHOLE(a), WHOLE(b), values.begin(), values.begin() + a.size(),
                                 keys.begin(), out.begin(), Coarsely()),
            keys, out);
      },
      first_share<C>, second_share<C>, C::other, C::out, C::out);
  check(
      "set_intersection_by_key", Engine::sets,
      [](auto lib, auto a, auto b, auto values, auto keys, auto out) {
        return both(lib.set_intersection_by_key(WHOLE(a), WHOLE(b), values.begin(), keys.begin(),
                                                out.begin(), Coarsely()),
                    keys, out);
      },
      first_share<C>, second_share<C>, C::other, C::out, C::out);
  check(
      "set_difference_by_key", Engine::sets,
      [](auto lib, auto a, auto b, auto values, auto keys, auto out) {
        return both(
            lib.set_difference_by_key(WHOLE(a), WHOLE(b), values.begin(), values.begin() + a.size(),
                                      keys.begin(), out.begin(), Coarsely()),
            keys, out);
      },
      first_share<C>, second_share<C>, C::other, C::out, C::out);
  check(
      "set_symmetric_difference_by_key", Engine::sets,
      [](auto lib, auto a, auto b, auto values, auto keys, auto out) {
        return both(lib.set_symmetric_difference_by_key(WHOLE(a), WHOLE(b), values.begin(),
                                                        values.begin() + a.size(), keys.begin(),
                                                        out.begin(), Coarsely()),
                    keys, out);
      },
      first_share<C>, second_share<C>, C::other, C::out, C::out);
  check(
      "inplace_merge", Engine::merge,
      [](auto lib, auto a) {
        lib.inplace_merge(a.begin(), a.begin() + a.size() * (a.size() % 5) / 4, a.end(),
                          Coarsely());
      },
      [](std::size_t n) {
        auto items = first_share<C>(n);
        std::ranges::copy(second_share<C>(n), std::back_inserter(items));
        return items;
      });
  check(
      "bounds of one", Engine::find,
      [](auto lib, auto a) {
        const auto value = C::item(static_cast<int>(a.size() % 201) - 100);
        return std::array{PLACE(a, lower_bound, WHOLE(a), value),
                          PLACE(a, upper_bound, WHOLE(a), value),
                          both(lib.equal_range(WHOLE(a), value, Coarsely()), a, a)};
      },
      C::sorted);
  check(
      "lower_bound of many", Engine::find,
      [](auto lib, auto a, auto values, auto out) {
        return PLACE(out, lower_bound, WHOLE(a), WHOLE(values), out.begin(), Coarsely());
      },
      first_share<C>, C::other, room<int>);
  check(
      "upper_bound of many", Engine::find,
      [](auto lib, auto a, auto values, auto out) {
        return PLACE(out, upper_bound, WHOLE(a), WHOLE(values), out.begin(), Coarsely());
      },
      first_share<C>, C::other, room<int>);
  check(
      "binary_search of many", Engine::find,
      [](auto lib, auto a, auto values, auto out) {
        return PLACE(out, binary_search, WHOLE(a), WHOLE(values), out.begin(), Coarsely());
      },
      first_share<C>, C::other, room<int>);
}

}  // namespace support
