// The element-wise algorithms.
#pragma once

#include "support/compare.h"
#include "support/items.h"

namespace support {

template <class C>
void check_maps(const C& check) {
  check(
      "for_each", Engine::map, [](auto lib, auto a) { lib.for_each(WHOLE(a), HalveIfPositive()); },
      C::random);
  check(
      "transform_if", Engine::map,
      [](auto lib, auto a, auto b, auto s, auto out) {
        return PLACE(out, transform_if, WHOLE(a), b.begin(), s.begin(), out.begin(), Mix(),
                     Exceeds{0});
      },
      C::random, C::other, C::few_valued, C::out);
  check(
      "swap_ranges", Engine::map,
      [](auto lib, auto a, auto b) { return PLACE(b, swap_ranges, WHOLE(a), b.begin()); },
      C::random, C::other);
  check("reverse", Engine::map, [](auto lib, auto a) { lib.reverse(WHOLE(a)); }, C::random);
  check(
      "adjacent_difference in place", Engine::map,
      [](auto lib, auto a) { return PLACE(a, adjacent_difference, WHOLE(a), a.begin(), Mix()); },
      C::random);
}

template <class C>
void check_other_maps(const C& check) {
  check(
      "for_each_n", Engine::map,
      [](auto lib, auto a) {
        return PLACE(a, for_each_n, a.begin(), a.size() / 2, HalveIfPositive());
      },
      C::random);
  check(
      "transform_if", Engine::map,
      [](auto lib, auto a, auto out) {
        return PLACE(out, transform_if, WHOLE(a), out.begin(), Mix(), Exceeds{0});
      },
      C::random, C::out);
  check(
      "transform_if by a stencil", Engine::map,
      [](auto lib, auto a, auto s, auto out) {
        return PLACE(out, transform_if, WHOLE(a), s.begin(), out.begin(), Mix(), Exceeds{0});
      },
      C::random, C::few_valued, C::out);
  check(
      "replace", Engine::map,
      [](auto lib, auto a) { lib.replace(WHOLE(a), C::item(1), C::item(9)); }, C::few_valued);
  check(
      "replace_if", Engine::map,
      [](auto lib, auto a, auto s) {
        lib.replace_if(WHOLE(a), Exceeds{50}, C::item(9));
        lib.replace_if(WHOLE(a), s.begin(), Exceeds{1}, C::item(8));
      },
      C::random, C::few_valued);
  check(
      "replace_copy", Engine::map,
      [](auto lib, auto a, auto out) {
        return PLACE(out, replace_copy, WHOLE(a), out.begin(), C::item(1), C::item(9));
      },
      C::few_valued, C::out);
  check(
      "replace_copy_if", Engine::map,
      [](auto lib, auto a, auto s, auto out) {
        return PLACE(out, replace_copy_if, WHOLE(a), s.begin(), out.begin(), Exceeds{0},
                     C::item(9));
      },
      C::random, C::few_valued, C::out);
  check(
      "move", Engine::map,
      [](auto lib, auto a, auto out) { return PLACE(out, move, WHOLE(a), out.begin()); }, C::random,
      C::out);
  check(
      "reverse_copy", Engine::map,
      [](auto lib, auto a, auto out) { return PLACE(out, reverse_copy, WHOLE(a), out.begin()); },
      C::random, C::out);
  check(
      "rotate", Engine::map,
      [](auto lib, auto a) {
        return PLACE(a, rotate, a.begin(), a.begin() + a.size() * 2 / 7, a.end());
      },
      C::random);
  check(
      "rotate_copy", Engine::map,
      [](auto lib, auto a, auto out) {
        return PLACE(out, rotate_copy, a.begin(), a.begin() + a.size() * 5 / 7, a.end(),
                     out.begin());
      },
      C::random, C::out);
  check(
      "shift_left", Engine::map,
      [](auto lib, auto a) { return PLACE(a, shift_left, WHOLE(a), a.size() % 41); }, C::random);
  check(
      "shift_right", Engine::map,
      [](auto lib, auto a) { return PLACE(a, shift_right, WHOLE(a), a.size() % 41); }, C::random);
  check(
      "adjacent_difference", Engine::map,
      [](auto lib, auto a, auto out) {
        return PLACE(out, adjacent_difference, WHOLE(a), out.begin(), Mix());
      },
      C::random, C::out);
}

}  // namespace support
