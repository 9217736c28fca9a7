// The results of the element-wise algorithms.
#include "cases/cases.h"
#include "cases/checks.h"

namespace bench {

void add_element_cases(const Group& group) {
  using enum Column;
  using std::size_t;
  const size_t n = group.size();
  const auto squared_if = [](size_t i) {
    return b(i) % 2 == 1 ? a(i) * a(i) : Memory::poison_word;
  };
  const auto replaced = [](size_t i) { return a(i) % 2 == 1 ? constant : a(i); };
  const auto backwards = [=](size_t i) { return a(n - 1 - i); };
  const auto rotated = [=](size_t i) { return a((i + n / 3) % n); };
  const auto stays_in_line = [](size_t i, Word item, Word previous) {
    return i % 64 == 63 && item == a(i) && previous == a(i - 1);
  };

  group.add("for_each").writes(out, n, equals([](size_t i) { return a(i) + 1; }), words).moves(8);
  group.add("transform_if", equals(squared_if)).reads(8);
  group.add("replace").writes(
      out, n, equals([](size_t i) { return a(i) == a(0) ? constant : a(i); }), words);
  group.add("replace_if").writes(out, n, equals(replaced), words);
  group.add("replace_copy", equals([](size_t i) { return a(i) == a(0) ? constant : a(i); }))
      .moves(8);
  group.add("replace_copy_if", equals(replaced)).moves(8);
  group.add("iota", equals(Data::indices)).moves(4);
  group.add("sequence", equals([](size_t i) { return static_cast<Word>(constant + 3 * i); }))
      .moves(4);
  group.add("tabulate", equals([](size_t i) { return static_cast<Word>(i * i); })).moves(4);
  group.add("move", equals(a)).moves(8);
  group.add("swap_ranges")
      .writes(out, n, equals(b), words)
      .writes(second_out, n, equals(a), other)
      .moves(16);
  group.add("reverse").writes(out, n, equals(backwards), words).moves(8);
  group.add("reverse_copy", equals(backwards)).moves(8);
  group.add("rotate").writes(out, n, equals(rotated), words);
  group.add("rotate_copy", equals(rotated)).moves(8);
  group.add("shift_left").writes(out, n - 1, equals([](size_t i) { return a(i + 1); }), words);
  group.add("shift_right")
      .writes(out, n, equals([](size_t i) { return a(i > 0 ? i - 1 : 0); }), words);
  group.add("adjacent_difference", equals([](size_t i) { return a(i) - (i > 0 ? a(i - 1) : 0); }))
      .moves(8);
  group.add("shuffle").permutes(out, a, stays_in_line, words);
}

}  // namespace bench
