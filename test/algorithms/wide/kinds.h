// Large items, and containers whose iterators are of other kinds.
#pragma once

#include <cstddef>
#include <iterator>

#include "support/compare.h"

// clang-format off
// NOLINTBEGIN(modernize-avoid-c-arrays): device code
BOLT_DEVICE_CODE(
  template <int Bytes>
  struct Heavy {
    int words[Bytes / 4];

    Heavy() = default;
    explicit Heavy(int key) {
      for (int i = 0; i < Bytes / 4; ++i) words[i] = key + i;
    }
    explicit operator int() const { return words[0]; }
    bool operator==(const Heavy& other) const { return words[0] == other.words[0]; }
    bool operator<(const Heavy& other) const { return words[0] < other.words[0]; }
  };
);
// NOLINTEND(modernize-avoid-c-arrays)
// clang-format on

namespace support {

using Heavy384 = Heavy<384>;
using Heavy4096 = Heavy<4096>;

/// Holds its items in a `device_vector`, where `Layout::first(items, indices)` finds them.
template <class T, class Layout>
class Arranged {
 public:
  using iterator =
      decltype(Layout::first(std::declval<Device<T>&>(), std::declval<Device<int>&>()));

  Arranged(const T* first, const T* last)
      : items_(Layout::spread * static_cast<std::size_t>(last - first), *first),
        indices_(shuffled_indices(static_cast<std::size_t>(last - first))) {
    std::copy(first, last, begin());
  }

  iterator begin() const { return Layout::first(items_, indices_); }
  iterator end() const { return begin() + std::ssize(indices_); }
  std::size_t size() const { return indices_.size(); }

 private:
  mutable Device<T> items_;
  mutable Device<int> indices_;
};

struct BackToFront {
  static constexpr std::size_t spread = 1;
  static auto first(auto& items, auto& /*indices*/) { return std::reverse_iterator(items.end()); }
};

struct WithGaps {
  static constexpr std::size_t spread = 3;
  static auto first(auto& items, auto& /*indices*/) {
    return bolt::cl::make_strided_iterator(items.begin() + 1, 3);
  }
};

struct ByIndex {
  static constexpr std::size_t spread = 1;
  static auto first(auto& items, auto& indices) {
    return bolt::cl::make_permutation_iterator(items.begin(), indices.begin());
  }
};

template <class T>
using Backwards = Arranged<T, BackToFront>;
template <class T>
using EveryThird = Arranged<T, WithGaps>;
template <class T>
using Permuted = Arranged<T, ByIndex>;

}  // namespace support
