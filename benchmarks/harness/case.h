// What a case must compute, whoever runs it.
#pragma once

#include <algorithm>
#include <array>
#include <cstddef>
#include <cstring>
#include <functional>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "harness/memory.h"
#include "harness/parallel.h"

namespace bench {

/// The sum of `term(i, item, previous item)` over the first `count` items of a column. Item 0
/// stands in for its own predecessor.
template <class T, class Term>
Wide sum_over(Memory& memory, Column column, std::size_t count, const Term& term) {
  constexpr std::size_t piece = Memory::staging_bytes / sizeof(T);
  Wide sum = 0;
  T carried{};
  for (std::size_t first = 0; first < count; first += piece) {
    const std::size_t length = std::min(piece, count - first);
    const T* items = memory.read<T>(column, first, length);
    if (first == 0) carried = items[0];
    sum += parallel_sum(length, [&](std::size_t i) {
      return term(first + i, items[i], i == 0 ? carried : items[i - 1]);
    });
    carried = items[length - 1];
  }
  return sum;
}

template <class T>
Wide fingerprint(T item) {
  std::array<Wide, (sizeof item + sizeof(Wide) - 1) / sizeof(Wide)> parts{};
  std::memcpy(parts.data(), &item, sizeof item);
  Wide print = 0;
  for (const Wide part : parts) print = mix(print + part + 1);
  return print;
}

/// Computes a value when it is first needed.
inline std::function<Wide()> once(const std::function<Wide()>& compute) {
  return [=, value = std::make_shared<std::optional<Wide>>()] {
    if (!*value) *value = compute();
    return value->value_or(0);
  };
}

struct Output {
  Column column;
  /// For work in place: the input that the column is restored from before each call.
  std::optional<Column> source;
  std::function<bool(Memory&)> is_right;
};

struct Case {
  std::string group;
  std::string name;
  std::vector<Output> outputs;
  std::function<bool(Wide)> accepts = [](Wide answer) { return answer == 0; };
  std::size_t items = 0;
  /// Bytes an item that scratch is measured against.
  std::size_t input_bytes = sizeof(Word);
  /// Bytes an item read and written, if the case is to be held against a plain copy.
  std::size_t moved_bytes = 0;
  /// The case that does the same with a built-in functor, if any.
  std::string built_in;

  /// Each of the first `count` items satisfies `holds(i, item, previous item)`.
  template <class T = Word, class Predicate>
  Case& writes(Column column, std::size_t count, Predicate holds,
               std::optional<Column> source = {}) {
    const auto is_wrong = [=](std::size_t i, T item, T previous) -> Wide {
      return holds(i, item, previous) ? 0 : 1;
    };
    outputs.push_back({column, source, [=](Memory& memory) {
                         return sum_over<T>(memory, column, count, is_wrong) == 0;
                       }});
    return *this;
  }

  /// Over the first `count()` items, the sum of `term(i, item, previous item)` is `expected()`.
  template <class T = Word, class Term>
  Case& sums(Column column, const std::function<Wide()>& count, Term term,
             const std::function<Wide()>& expected, std::optional<Column> source = {}) {
    outputs.push_back({column, source, [=, sum = once(expected)](Memory& memory) {
                         return sum_over<T>(memory, column, count(), term) == sum();
                       }});
    return *this;
  }

  /// The column holds the items `input(i)`, and `is_misplaced(i, item, previous item)` for none.
  /// One sum checks both: the items' fingerprints add up to the input's, and each fault adds a
  /// stray term.
  template <class Input, class Misplaced>
  Case& permutes(Column column, Input input, Misplaced is_misplaced,
                 std::optional<Column> source = {}) {
    using T = decltype(input(0));
    const auto term = [=](std::size_t i, T item, T previous) {
      return fingerprint(item) + (is_misplaced(i, item, previous) ? mix(i + 1) : 0);
    };
    const auto expected = [=, count = items] {
      return parallel_sum(count, [&](std::size_t i) { return fingerprint(input(i)); });
    };
    return sums<T>(column, [count = items] { return count; }, term, expected, source);
  }

  /// The column ends up as the items `input(i)` in ascending order.
  template <class Input>
  Case& orders(Column column, Input input, std::optional<Column> source = {}) {
    const auto descends = [](std::size_t /*i*/, auto item, auto previous) {
      return item < previous;
    };
    return permutes(column, input, descends, source);
  }

  /// The column starts with `value(i)` for each i that is `kept`, and the answer is how many those
  /// are. Each item's fingerprint includes the one before, which shows their order.
  template <class Kept, class Value>
  Case& lists(Column column, Kept kept, Value value, std::optional<Column> source = {}) {
    using T = decltype(value(0));
    const auto term = [](std::size_t /*i*/, T item, T previous) {
      return mix(fingerprint(item) + 3 * fingerprint(previous));
    };
    const auto count = once([=, n = items] {
      return parallel_sum(n, [&](std::size_t i) -> Wide { return kept(i) ? 1 : 0; });
    });
    const auto expected = [=, n = items] {
      return parallel_sum(n, [&](std::size_t i) -> Wide {
        if (!kept(i)) return 0;
        std::size_t after = i;
        while (after > 0 && !kept(after - 1)) --after;
        return term(i, value(i), value(after > 0 ? after - 1 : i));
      });
    };
    return sums<T>(column, count, term, expected, source).answers([=](Wide answer) {
      return answer == count();
    });
  }

  Case& answers(std::function<bool(Wide)> is_right) {
    accepts = std::move(is_right);
    return *this;
  }

  Case& reads(std::size_t bytes) {
    input_bytes = bytes;
    return *this;
  }

  Case& moves(std::size_t bytes) {
    moved_bytes = bytes;
    return *this;
  }

  Case& beside(std::string other_case) {
    built_in = std::move(other_case);
    return *this;
  }
};

}  // namespace bench
