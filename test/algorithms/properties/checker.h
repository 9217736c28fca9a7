// The properties hold for any item type in any kind of range. Each compares a call with the
// standard's, or with a plain loop, at the sizes and offsets where its engine changes course.
#pragma once

#include <cstddef>
#include <cstdint>
#include <type_traits>
#include <vector>

#include "support/compare.h"
#include "support/items.h"

// clang-format off
BOLT_DEVICE_CODE(
  struct Triple {
    int key;
    short twice;
    short one;
    int negated;

    Triple() = default;
    explicit Triple(int k) : key(k), twice(static_cast<short>(2 * k)), one(1), negated(-k) {}
    explicit operator int() const { return key; }
    bool operator==(const Triple& other) const { return key == other.key; }
    bool operator<(const Triple& other) const { return key < other.key; }
  };

  struct Exceeds {
    int limit;
    template <class T>
    bool operator()(T item) const { return static_cast<int>(item) > limit; }
  };

  // Items tie under these two in groups of four.
  struct Coarsely {
    template <class T>
    bool operator()(T a, T b) const { return static_cast<int>(a) >> 2 < static_cast<int>(b) >> 2; }
  };
  struct Alike {
    template <class T>
    bool operator()(T a, T b) const { return static_cast<int>(a) >> 2 == static_cast<int>(b) >> 2; }
  };

  struct Mix {
    template <class T>
    T operator()(T item) const { return T(static_cast<int>(item) / 2 + 3); }
    template <class T>
    T operator()(T a, T b) const { return T(static_cast<int>(a) / 2 - static_cast<int>(b) / 4); }
  };

  struct Larger {
    template <class T>
    T operator()(T a, T b) const { return a < b ? b : a; }
  };

  struct HalveIfPositive {
    template <class T>
    void operator()(T& item) const {
      if (static_cast<int>(item) > 0) item = T(static_cast<int>(item) / 2);
    }
  };
);
// clang-format on

namespace support {
// NOLINTBEGIN(bugprone-macro-parentheses): the arguments are names and lists
#define WHOLE(range) range.begin(), range.end()

/// `CALL`, as a position in `range`.
#define PLACE(range, name, ...) (CALL(lib, name, __VA_ARGS__) - range.begin())
// NOLINTEND(bugprone-macro-parentheses)

/// Two positions as one number.
inline std::ptrdiff_t both(const auto& ends, const auto& first, const auto& second) {
  return (ends.first - first.begin()) << 32 | (ends.second - second.begin());
}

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
