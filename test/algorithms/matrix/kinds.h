// Every kind of iterator, over a range of `int`s that it owns.
//
// A kind is made from items, and `items()` gives them back without going through its iterator. The
// two kinds that compute their items take only the length.
#pragma once

#include <algorithm>
#include <numeric>
#include <tuple>
#include <utility>

#include "bolt/cl/view.h"
#include "support/compare.h"
#include "support/items.h"

// clang-format off
BOLT_DEVICE_CODE(
  struct SumOfRow {
    template <class... T>
    int operator()(const std::tuple<T...>& row) const {
      return std::apply([](auto... items) { return (items + ...); }, row);
    }
  };

  template <class... T>
  struct RepeatInRow {
    std::tuple<T...> operator()(std::int64_t item) const { return std::tuple<T...>(static_cast<T>(item)...); }
  };

  struct Flip {
    int operator()(std::int64_t item) const { return static_cast<int>(~item); }
  };

  struct Sixteenth {
    int operator()(int item) const { return item / 16; }
  };
);
// clang-format on

namespace support::kinds {

namespace bc = bolt::cl;

template <class Container>
struct Stored {
  Container memory;
  explicit Stored(const Ints& items) : memory(items.begin(), items.end()) {}
  auto begin() { return memory.begin(); }
  Ints items() const {
    if constexpr (std::is_convertible_v<Container, Ints>) {
      return memory;
    } else {
      return {memory.begin(), memory.end()};
    }
  }
};

using OnHost = Stored<Ints>;
using InDeque = Stored<Deque<int>>;
using OnDevice = Stored<Device<int>>;

struct Viewed : OnDevice {
  using OnDevice::OnDevice;
  // NOLINTNEXTLINE(bugprone-derived-method-shadowing-base-method): no base of a kind is used
  auto begin() { return bc::view(memory).begin(); }
};

inline Ints backwards(Ints items) {
  std::ranges::reverse(items);
  return items;
}

template <class Base>
struct Reversed {
  Base base;
  explicit Reversed(const Ints& items) : base(backwards(items)) {}
  auto begin() { return std::make_reverse_iterator(base.memory.end()); }
  Ints items() const { return backwards(base.items()); }
};

template <class Base>
struct Permuted {
  Base base;
  Base places;
  explicit Permuted(const Ints& items)
      : base(backwards(items)), places(backwards(indices(items.size()))) {}
  auto begin() { return bc::make_permutation_iterator(base.begin(), places.begin()); }
  Ints items() const { return backwards(base.items()); }
};

template <class Base>
struct Strided {
  static constexpr int gap = -5;
  static Ints with_gaps(const Ints& items) {
    Ints spread;
    for (const int item : items) spread.insert(spread.end(), {item, gap});
    return spread;
  }

  Base base;
  explicit Strided(const Ints& items) : base(with_gaps(items)) {}
  auto begin() { return bc::make_strided_iterator(base.begin(), 2); }
  Ints items() const {
    const Ints all = base.items();
    Ints own;
    for (std::size_t i = 0; i < all.size(); i += 2) own.push_back(all[i]);
    EXPECT_TRUE(all == with_gaps(own)) << "a gap was written";
    return own;
  }
};

struct Flipped {
  OnDevice base;
  explicit Flipped(const Ints& items) : base(mapped(items, Flip())) {}
  Ints items() const { return mapped(base.items(), Flip()); }
};

struct Transformed : Flipped {
  using Flipped::Flipped;
  auto begin() { return bc::make_transform_iterator(base.begin(), Flip()); }
};

struct Transforming : Flipped {
  using Flipped::Flipped;
  auto begin() { return bc::make_transform_output_iterator(base.begin(), Flip()); }
};

/// Rises slowly enough to leave runs.
struct Counting {
  std::size_t count;
  explicit Counting(const Ints& items) : count(items.size()) {}
  static auto begin() {
    return bc::make_transform_iterator(bc::make_counting_iterator(0), Sixteenth());
  }
  Ints items() const { return mapped(indices(count), Sixteenth()); }
};

struct Constant {
  std::size_t count;
  explicit Constant(const Ints& items) : count(items.size()) {}
  static auto begin() { return bc::make_constant_iterator(300); }
  auto items() const { return Ints(count, 300); }
};

/// Several kinds in one zip iterator, and so in one device program.
template <class... Kinds>
struct Zipped {
  std::tuple<Kinds...> all;
  explicit Zipped(const Ints& items) : all(Kinds(items)...) {}
  auto begin(auto... more) {
    return std::apply(
        [&](Kinds&... each) { return bc::make_zip_iterator(each.begin()..., more...); }, all);
  }
  Ints items() const {
    const Ints first = std::get<0>(all).items();
    const auto agree = [&](const Kinds&... each) { return Ints{(each.items() == first)...}; };
    EXPECT_EQ(std::apply(agree, all), Ints(sizeof...(Kinds), 1)) << "the kinds differ";
    return first;
  }
};

/// An input whose items are the sums of the kinds'.
template <class... Kinds>
struct Summed {
  Zipped<Kinds...> rows;
  explicit Summed(const Ints& items) : rows(items) {}
  auto begin() { return bc::make_transform_iterator(rows.begin(), SumOfRow()); }
  Ints items() const {
    Ints sums = std::get<0>(rows.all).items();
    std::ranges::fill(sums, 0);
    const auto add = [&](const Ints& each) {
      std::ranges::transform(sums, each, sums.begin(), std::plus());
    };
    std::apply([&](const Kinds&... each) { (add(each.items()), ...); }, rows.all);
    return sums;
  }
};

/// An output that gives each item to all the kinds, and to a discard iterator.
template <class... Kinds>
struct Repeated {
  template <class>
  using Int = int;

  Zipped<Kinds...> rows;
  explicit Repeated(const Ints& items) : rows(items) {}
  auto begin() {
    return bc::make_transform_output_iterator(rows.begin(bc::make_discard_iterator()),
                                              RepeatInRow<Int<Kinds>..., int>());
  }
  Ints items() const { return rows.items(); }
};

}  // namespace support::kinds
