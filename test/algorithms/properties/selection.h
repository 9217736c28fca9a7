// The algorithms that select, partition or rank items.
#pragma once

#include "support/compare.h"
#include "support/items.h"

namespace support {

/// Wipes what an algorithm leaves unspecified, and returns the position of `end`.
template <class C>
std::ptrdiff_t cut_at(auto lib, auto range, auto end) {
  lib.fill(end, range.end(), C::item(0));
  return end - range.begin();
}

/// Sorts both sides of `middle`, and returns its position.
std::ptrdiff_t settle_around(auto lib, auto range, auto middle) {
  lib.sort(range.begin(), middle);
  lib.sort(middle, range.end());
  return middle - range.begin();
}

template <class C>
void check_selections(const C& check) {
  check(
      "copy_if", Engine::select,
      [](auto lib, auto a, auto out) {
        return PLACE(out, copy_if, WHOLE(a), out.begin(),
                     Exceeds{static_cast<int>(a.size() % 3) * 1001 - 1001});
      },
      C::random, C::out);
  check(
      "unique", Engine::select,
      [](auto lib, auto a) { return cut_at<C>(lib, a, lib.unique(WHOLE(a), Alike())); }, C::runs);
  check(
      "stable_partition by a stencil", Engine::select,
      [](auto lib, auto a, auto s) {
        return PLACE(a, stable_partition, WHOLE(a), s.begin(), Exceeds{0});
      },
      C::random, C::few_valued);
  check(
      "partition", Engine::select,
      [](auto lib, auto a) {
        return settle_around(
            lib, a, lib.partition(WHOLE(a), Exceeds{static_cast<int>(a.size() % 5) * 500 - 1001}));
      },
      C::random);
}

template <class C>
void check_ranking(const C& check) {
  check(
      "nth_element", Engine::select,
      [](auto lib, auto a) {
        const auto nth = a.begin() + a.size() * (a.size() % 7) / 6;
        lib.nth_element(a.begin(), nth, a.end());
        lib.sort(a.begin(), nth);
        if (nth != a.end()) lib.sort(nth + 1, a.end());
      },
      [](std::size_t n) { return n % 2 == 0 ? C::few_valued(n) : C::random(n); });
}

template <class C>
void check_other_selections(const C& check) {
  check(
      "copy_if by a stencil", Engine::select,
      [](auto lib, auto a, auto s, auto out) {
        return PLACE(out, copy_if, WHOLE(a), s.begin(), out.begin(), Exceeds{0}) +
               PLACE(out, remove_copy_if, WHOLE(a), s.begin(), out.begin(), Exceeds{-1});
      },
      C::random, C::few_valued, C::out);
  check(
      "remove_copy_if", Engine::select,
      [](auto lib, auto a, auto out) {
        return PLACE(out, remove_copy_if, WHOLE(a), out.begin(), Exceeds{20});
      },
      C::random, C::out);
  check(
      "remove_copy", Engine::select,
      [](auto lib, auto a, auto out) {
        return PLACE(out, remove_copy, WHOLE(a), out.begin(), C::item(1));
      },
      C::few_valued, C::out);
  check(
      "remove", Engine::select,
      [](auto lib, auto a) { return cut_at<C>(lib, a, lib.remove(WHOLE(a), C::item(1))); },
      C::few_valued);
  check(
      "remove_if", Engine::select,
      [](auto lib, auto a) { return cut_at<C>(lib, a, lib.remove_if(WHOLE(a), Exceeds{20})); },
      C::random);
  check(
      "remove_if by a stencil", Engine::select,
      [](auto lib, auto a, auto s) {
        return cut_at<C>(lib, a, lib.remove_if(WHOLE(a), s.begin(), Exceeds{0}));
      },
      C::random, C::few_valued);
  check(
      "unique_copy", Engine::select,
      [](auto lib, auto a, auto out) {
        return PLACE(out, unique_copy, WHOLE(a), out.begin(), Alike());
      },
      C::few_valued, C::out);
  check(
      "unique_count", Engine::reduce,
      [](auto lib, auto a) { return lib.unique_count(WHOLE(a), Alike()); }, C::few_valued);
  check(
      "unique_by_key", Engine::select,
      [](auto lib, auto keys, auto values) {
        const auto ends = lib.unique_by_key(WHOLE(keys), values.begin(), Alike());
        return cut_at<C>(lib, keys, ends.first) + cut_at<C>(lib, values, ends.second);
      },
      C::few_valued, C::random);
  check(
      "unique_by_key_copy", Engine::select,
      [](auto lib, auto keys, auto values, auto keys_out, auto out) {
        return both(lib.unique_by_key_copy(WHOLE(keys), values.begin(), keys_out.begin(),
                                           out.begin(), Alike()),
                    keys_out, out);
      },
      C::few_valued, C::random, C::out, C::out);
  check(
      "stable_partition", Engine::select,
      [](auto lib, auto a) { return PLACE(a, stable_partition, WHOLE(a), Exceeds{20}); },
      C::random);
  check(
      "partition_copy", Engine::select,
      [](auto lib, auto a, auto kept, auto rest) {
        return both(lib.partition_copy(WHOLE(a), kept.begin(), rest.begin(), Exceeds{20}), kept,
                    rest);
      },
      C::random, C::out, C::out);
  check(
      "partition_copy by a stencil", Engine::select,
      [](auto lib, auto a, auto s, auto kept, auto rest) {
        return both(lib.partition_copy(WHOLE(a), s.begin(), kept.begin(), rest.begin(), Exceeds{0}),
                    kept, rest);
      },
      C::random, C::few_valued, C::out, C::out);
  check(
      "partial_sort", Engine::select,
      [](auto lib, auto a) {
        const auto middle = a.begin() + a.size() * (a.size() % 7) / 6;
        lib.partial_sort(a.begin(), middle, a.end());
        lib.sort(middle, a.end());
      },
      C::random);
  check(
      "partial_sort_copy", Engine::select,
      [](auto lib, auto a, auto out) {
        return PLACE(out, partial_sort_copy, WHOLE(a), WHOLE(out));
      },
      C::random, [](std::size_t n) { return C::out(n * (n % 5) / 3); });
}

}  // namespace support
