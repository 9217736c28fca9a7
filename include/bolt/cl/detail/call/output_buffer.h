// Holds a call's results for an output that must be written in order.
#pragma once

#include <algorithm>
#include <cstddef>
#include <iterator>
#include <limits>
#include <memory>
#include <optional>
#include <type_traits>
#include <utility>

#include "bolt/cl/detail/erasure/device_type.h"
#include "bolt/cl/detail/erasure/term.h"
#include "bolt/cl/iterator/iterator_facade.h"

namespace bolt::cl::detail::iterators {

/// Room for a `T`, in which assigning constructs it.
template <class T>
struct Slot {
  std::optional<T> item;

  template <class U>
    requires std::is_constructible_v<T, U>
  Slot& operator=(U&& value) {
    item.emplace(std::forward<U>(value));
    return *this;
  }
  operator T&() { return item.value(); }  // NOLINT(bugprone-unchecked-optional-access): it throws
};

template <class T>
class SlotIterator : public Facade<SlotIterator<T>, std::random_access_iterator_tag, T, Slot<T>&> {
 public:
  explicit SlotIterator(Slot<T>* slot = nullptr) : slot_(slot) {}

  Slot<T>& operator*() const { return *slot_; }
  void advance(std::ptrdiff_t n) { slot_ += n; }
  std::ptrdiff_t distance_to(const SlotIterator& other) const { return other.slot_ - slot_; }

 private:
  Slot<T>* slot_;
};

template <class T>
class OutputBuffer {
 public:
  /// Such items need no constructing, so the room that a call does not use is never touched.
  static constexpr bool is_array =
      Bytewise<T> && std::is_copy_assignable_v<T> && !has_own_assignment<T>;

  /// The start of room for `count` items. Asking for more loses those that it has.
  auto room_for(Index count) {
    // NOLINTNEXTLINE(modernize-avoid-c-arrays): a vector would initialise them
    if (count > room_) cells_ = std::make_unique_for_overwrite<Cell[]>(checked_length(count));
    room_ = std::max(room_, count);
    return begin();
  }

  /// For a call that finds how many results it has.
  void keep(Index count) { kept_ = count; }

  Index size() const { return std::min(room_, kept_); }
  auto begin() const {
    if constexpr (is_array) {
      return reinterpret_cast<T*>(cells_.get());
    } else {
      return SlotIterator<T>(cells_.get());
    }
  }
  T& operator[](Index i) const { return begin()[i]; }

 private:
  // NOLINTBEGIN(modernize-avoid-c-arrays): a vector would initialise them
  struct alignas(T) Bytes {
    std::byte all[sizeof(T)];
  };
  using Cell = std::conditional_t<is_array, Bytes, Slot<T>>;

  std::unique_ptr<Cell[]> cells_;
  // NOLINTEND(modernize-avoid-c-arrays)
  Index room_ = 0;
  Index kept_ = std::numeric_limits<Index>::max();
};

/// The start of a buffer that has no room yet. It serves only to make an accessor.
template <class T>
struct Buffered : std::iterator_traits<T*> {
  using iterator_concept = std::random_access_iterator_tag;

  OutputBuffer<T>* buffer;

  T& operator*() const;
};

template <class It>
inline constexpr bool is_buffered = false;
template <class T>
inline constexpr bool is_buffered<Buffered<T>> = true;

}  // namespace bolt::cl::detail::iterators
