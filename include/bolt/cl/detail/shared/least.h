// The accessors that find the first k items of a stable sort. Compiled by the host compiler and by
// the front end.
#pragma once

#include "bolt/cl/detail/shared/accessors.h"

namespace bolt::cl::detail::accessors {

/// Item i is a position in stretch i of `length` positions, so that a sample keeps their order.
template <class T, class Length>
BOLT_DETAIL_ACCESSOR Stratified {
  using item_type = T;
  Length length;
  T load(Index i) const {
    std::uint64_t mixed = static_cast<std::uint64_t>(i + 1) * 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ mixed >> 32) * 0xD6E8FEB86659FD93U;
    return static_cast<T>(i * length + static_cast<Index>(mixed >> 33) % length);
  }
};

/// Whether a stable sort puts key i no later than the key `pivot[0]` from position `place[0]`.
template <class T, class Keys, class Less, class Pivot, class Place>
BOLT_DETAIL_ACCESSOR UpToPivot {
  using item_type = T;
  static constexpr unsigned out_of_step = 0b1100;
  Keys keys;
  Less less;
  Pivot pivot;
  Place place;
  T load(Index i) {
    const auto key = keys.load(i);
    const auto bound = pivot.load(0);
    const bool is_before = less(key, bound);
    const bool is_after = less(bound, key);
    const bool wins_ties = i <= static_cast<Index>(place.load(0));
    return wins_ties ? !is_after : is_before;
  }
};

/// An output that drops what it has no room for.
template <class T, class Out, class Room>
BOLT_DETAIL_ACCESSOR Bounded {
  using item_type = T;
  Out out;
  Room room;
  void store(Index i, const T& item) {
    if (i < room) out.store(i, item);
  }
};

}  // namespace bolt::cl::detail::accessors
