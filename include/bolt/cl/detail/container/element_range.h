// Turns any iterator range into the `Elements` that a DeviceStorage takes.
#pragma once

#include <algorithm>
#include <concepts>
#include <cstddef>
#include <iterator>
#include <memory>
#include <type_traits>
#include <utility>
#include <vector>

#include "bolt/cl/detail/container/device_iterator.h"
#include "bolt/cl/detail/container/device_storage.h"

namespace bolt::cl::detail {

/// Looser than `std::input_iterator`, which iterators written before C++20 often fail.
template <class It>
concept ReadableIterator = requires(It it) {
  typename std::iterator_traits<It>::value_type;
  *it;
  ++it;
};

template <class U, class T>
concept OtherItemFor = !std::same_as<U, T> && std::is_constructible_v<T, const U&>;

/// The elements of a range as `T`s. Those that are not already an array of `T`, on the host or on
/// a device, are converted into a copy that this object holds.
template <class T>
class ElementRange {
 public:
  template <class It>
  ElementRange(It first, std::size_t count) {
    if (count == 0) return;
    if constexpr (is_array_on_device<It>) {
      elements_ = {Elements::Source::device, count, nullptr, &first.storage(),
                   static_cast<std::size_t>(first.m_Index)};
    } else if constexpr (is_array_on_host<It>) {
      elements_ = {Elements::Source::host_array, count, std::to_address(first)};
    } else if constexpr (is_device_iterator<It> && !is_reversed_device_iterator<It>) {
      check_inside(first, count);
      const auto items = std::as_const(first.getContainer()).data();
      *this = ElementRange(items.get() + first.m_Index, count);
    } else {
      staged_.reserve(checked_bytes(count, sizeof(T)));
      stage(*first);
      while (--count != 0) stage(*++first);
    }
  }

  template <ReadableIterator It>
  ElementRange(It first, It last) {
    if constexpr (is_device_iterator<It>) {
      if (first + (last - first) != last) throw_foreign_iterator();
    }
    if constexpr (std::sized_sentinel_for<It, It>) {
      *this = ElementRange(first, checked_length(last - first));
    } else {
      for (; first != last; ++first) stage(*first);
    }
  }

  /// Valid while this object and the range are.
  Elements elements() const {
    if (staged_.empty()) return elements_;
    return {Elements::Source::host_copy, staged_.size() / sizeof(T), staged_.data()};
  }

 private:
  template <class It>
  static constexpr bool is_array_on_device =
      std::same_as<It, iterators::DeviceIterator<T, false, false>> ||
      std::same_as<It, iterators::DeviceIterator<T, true, false>>;

  template <class It>
  static constexpr bool is_array_on_host =
      std::contiguous_iterator<It> &&
      std::same_as<typename std::iterator_traits<It>::value_type, T>;

  /// Reading an element that is out of range throws.
  static void check_inside(const auto& first, std::size_t count) {
    const auto& vector = first.getContainer();
    const auto start = static_cast<std::size_t>(first.m_Index);
    static_cast<void>(vector[start]);
    static_cast<void>(vector[start + std::min(count - 1, vector.size())]);
  }

  template <class Value>
  void stage(Value&& value) {
    const T element = convert(std::forward<Value>(value));
    const auto* bytes = reinterpret_cast<const std::byte*>(std::addressof(element));
    staged_.insert(staged_.end(), bytes, bytes + sizeof(T));
  }

  template <class Value>
  static T convert(Value&& value) {
    if constexpr (std::is_class_v<T> && std::is_convertible_v<Value, T>) {
      return std::forward<Value>(value);  // A cast would weigh T's constructors against a proxy.
    } else {
      return static_cast<T>(value);
    }
  }

  Elements elements_;
  std::vector<std::byte> staged_;
};

}  // namespace bolt::cl::detail
