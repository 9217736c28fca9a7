// Ranges with guard items on both sides, and their comparison.
#pragma once

#include <gtest/gtest.h>

#include <array>
#include <cstddef>
#include <deque>
#include <new>
#include <type_traits>
#include <vector>

#include "bolt/cl/device_vector.h"

namespace support {

// Where a test keeps its ranges.
template <class T>
using Host = std::vector<T>;
template <class T>
using Deque = std::deque<T>;
template <class T>
using Device = bolt::cl::device_vector<T>;

/// Unlike `std::ranges::subrange`, it may hold two iterators that are no range.
template <class It>
struct Span {
  It first;
  It last;

  It begin() const { return first; }
  It end() const { return last; }
  std::ptrdiff_t size() const { return last - first; }
};

/// `count` guard items: an output that has not been written.
template <class T>
std::vector<T> room(std::size_t count) {
  alignas(T) std::array<unsigned char, sizeof(T)> bytes{};
  bytes.fill(0xA5);
  return std::vector<T>(count, *std::launder(reinterpret_cast<const T*>(bytes.data())));
}

struct ItemComparison {
  std::size_t size;
  /// Null if every byte counts.
  bool (*equal)(const void*, const void*);
};

testing::AssertionResult same_bytes(const void* expected, const void* actual, std::size_t count,
                                    ItemComparison item);

/// Compares bits, which tells -0 from +0 and one NaN from another. Classes with padding need `==`.
template <class T>
testing::AssertionResult same_items(const T* expected, const T* actual, std::size_t count) {
  ItemComparison item{sizeof(T), nullptr};
  if constexpr (std::is_class_v<T> && !std::has_unique_object_representations_v<T> &&
                std::equality_comparable<T>) {
    item.equal = [](const void* a, const void* b) {
      return *static_cast<const T*>(a) == *static_cast<const T*>(b);
    };
  }
  return same_bytes(expected, actual, count, item);
}

/// Passes if `actual` holds exactly `expected`.
template <class T, class Container>
testing::AssertionResult holds(const Container& actual, const std::vector<T>& expected) {
  if (actual.size() != expected.size()) return testing::AssertionFailure() << "the sizes differ";
  if constexpr (std::is_same_v<Container, Device<T>>) {
    return same_items(expected.data(), actual.data().get(), expected.size());
  } else if constexpr (std::is_same_v<Container, Host<T>>) {
    return same_items(expected.data(), actual.data(), expected.size());
  } else {
    return holds(Host<T>(actual.begin(), actual.end()), expected);
  }
}

/// The same items twice, at `offset` between guards: in `Memory` for Bolt, and in a plain array for
/// the standard algorithm.
template <template <class> class Memory, class T>
class Twins {
 public:
  Twins(const std::vector<T>& items, std::ptrdiff_t offset)
      : offset_(offset),
        expected_(with_guards(items, offset)),
        actual_(expected_.data(), expected_.data() + expected_.size()) {}

  Span<T*> expected() {
    return {expected_.data() + offset_, expected_.data() + expected_.size() - trailing_guards};
  }
  Span<typename Memory<T>::iterator> actual() {
    return {actual_.begin() + offset_, actual_.end() - trailing_guards};
  }

  void expect_alike() const { EXPECT_TRUE(holds(actual_, expected_)) << "offset " << offset_; }

 private:
  static constexpr std::ptrdiff_t trailing_guards = 17;

  static std::vector<T> with_guards(const std::vector<T>& items, std::ptrdiff_t offset) {
    std::vector<T> all = room<T>(static_cast<std::size_t>(offset + trailing_guards));
    all.insert(all.begin() + offset, items.begin(), items.end());
    return all;
  }

  std::ptrdiff_t offset_;
  std::vector<T> expected_;
  Memory<T> actual_;
};

}  // namespace support
