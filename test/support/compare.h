// Runs one call through Bolt and through `std::`, and compares all that they leave behind.
//
// A call is a generic lambda `(auto lib, auto... ranges)` that uses `lib.sort(...)` and the like.
// It returns nothing or a plain value: a position rather than an iterator.
#pragma once

#include <gtest/gtest.h>

#include <cstddef>
#include <string>
#include <type_traits>
#include <vector>

#include "support/backends.h"
#include "support/data.h"
#include "support/guarded.h"
#include "support/libraries.h"
#include "support/sizes.h"

// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and lists
#define WHOLE(range) range.begin(), range.end()

/// `lib.name(...)`, as a position in `range`.
#define PLACE(range, name, ...) (lib.name(__VA_ARGS__) - range.begin())
// NOLINTEND(bugprone-macro-parentheses)

namespace support {

/// Two positions as one number.
std::ptrdiff_t both(const auto& ends, const auto& first, const auto& second) {
  return (ends.first - first.begin()) << 32 | (ends.second - second.begin());
}

template <class Lib, class Call, class... Ranges>
void compare_on(Lib lib, Call call, Ranges&&... ranges) {
  using Result = decltype(call(Standard(), ranges.expected()...));
  if constexpr (std::is_void_v<Result>) {
    call(Standard(), ranges.expected()...);
    call(lib, ranges.actual()...);
  } else {
    const Result expected = call(Standard(), ranges.expected()...);
    const auto actual = call(lib, ranges.actual()...);
    static_assert(std::is_same_v<decltype(actual), const Result>);
    EXPECT_TRUE(same_items(&expected, &actual, 1)) << "in the result";
  }
  (ranges.expect_alike(), ...);
}

/// Makes `call` on guarded copies of `inputs` in `Memory`. The results, every range and every guard
/// must come out as they do from the standard algorithm.
template <template <class> class Memory = Device, class Lib, class Call, class... T>
void compare(Lib lib, std::ptrdiff_t offset_step, Call call, const std::vector<T>&... inputs) {
  std::ptrdiff_t offset = 0;
  const auto next_offset = [&] { return offset = (offset + offset_step) % 17; };
  compare_on(lib, call, Twins<Memory, T>(inputs, next_offset())...);
}

/// `compare` at each size and offset that matters to `workload`. `make(size)` gives an input.
template <template <class> class Memory = Device, class Call>
void sweep(control& ctl, const Workload& workload, Call call, auto... make) {
  for (const Round& round : rounds_for(ctl, workload)) {
    if (testing::Test::HasFailure()) return;
    SCOPED_TRACE("size " + std::to_string(round.size));
    compare<Memory>(Bolt<WithControl>{{ctl}}, round.offset_step, call, make(round.size)...);
  }
}

/// `sweep` and its inputs, for properties that hold for any item type in any kind of range.
template <class Item, template <class> class Memory>
struct Checker {
  using T = Item;

  control& ctl;
  std::size_t many;

  void operator()(const char* name, Engine engine, auto call, auto... make) const {
    SCOPED_TRACE(name);
    sweep<Memory>(ctl, {engine, sizeof(T), many}, call, make...);
  }

  static T item(int value) { return T(static_cast<Narrowed>(value)); }
  static std::vector<T> items(const Ints& values) { return mapped(values, item); }

  static std::vector<T> random(std::size_t n) { return items(random_ints(n)); }
  static std::vector<T> other(std::size_t n) { return items(other_ints(n)); }
  static std::vector<T> runs(std::size_t n) { return items(keys_in_runs(n)); }
  static std::vector<T> few_valued(std::size_t n) { return items(random_stencil(n)); }
  static std::vector<T> sorted(std::size_t n) { return ascending(random(n)); }
  static std::vector<T> out(std::size_t n) { return std::vector<T>(n, item(-77)); }

  static std::vector<T> ascending(std::vector<T> values) {
    return items(in_order(mapped(values, [](const T& x) { return static_cast<int>(x); })));
  }

 private:
  using Narrowed = std::conditional_t<std::is_class_v<T>, int, T>;
};

}  // namespace support
