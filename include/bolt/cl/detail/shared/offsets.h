// The accessors over the offsets of segments. Compiled by the host compiler and by the front end.
#pragma once

#include "bolt/cl/detail/shared/bounds.h"

namespace bolt::cl::detail::accessors {

/// The offsets of segments of one length. The last segment may be shorter.
template <class T, class Length, class Count>
BOLT_DETAIL_ACCESSOR EvenOffsets {
  using item_type = T;
  Length length;
  Count count;
  T load(Index s) const { return s * length < count ? s * length : count; }
};

/// Item i is whether such a segment ends there, found without dividing. The length is an odd number
/// times a power of two. The odd number's inverse takes just the length's multiples to the
/// multiples of that power up to `limit`.
template <class T, class Inverse, class Mask, class Limit>
BOLT_DETAIL_ACCESSOR EvenEnds {
  using item_type = T;
  Inverse inverse;
  Mask low_bits;
  Limit limit;
  T load(Index i) const {
    const std::uint64_t product = static_cast<std::uint64_t>(i + 1) * inverse;
    return (product & low_bits) == 0 && product <= limit;
  }
};

/// Offsets that count from `origin`.
template <class T, class Offsets, class Origin>
BOLT_DETAIL_ACCESSOR Rebased {
  using item_type = T;
  Offsets offsets;
  Origin origin;
  T load(Index s) { return offsets.load(s) - origin; }
};

/// The segment of a position, which is known to be one of those from `low` to `high`.
template <class Offsets>
Index segment_at(Offsets& offsets, Index position, Index low, Index high) {
  return low +
         Bisection()(high - low, [&](Index s) { return offsets.load(low + s + 1) <= position; });
}

struct OffsetSurvey {
  /// The number of the first wrong offset, or else how many there are.
  Index wrong;
  Index least;
  Index greatest;
};

/// Each offset's share of the survey. There are `length` of them, for `count` items.
template <class T, class Offsets, class Length, class Count>
BOLT_DETAIL_ACCESSOR SurveyedOffsets {
  using item_type = T;
  Offsets offsets;
  Length length;
  Count count;
  T load(Index s) {
    const Index offset = offsets.load(s);
    Index wrong = length;
    if (s + 1 < length && offsets.load(s + 1) < offset) wrong = s + 1;
    if (offset < 0 || offset > count) wrong = s;
    return T{wrong, offset, offset};
  }
};

template <class T>
BOLT_DETAIL_ACCESSOR JoinSurveys {
  using item_type = T;
  T operator()(const T& a, const T& b) const {
    return T{a.wrong < b.wrong ? a.wrong : b.wrong, a.least < b.least ? a.least : b.least,
             a.greatest < b.greatest ? b.greatest : a.greatest};
  }
};

}  // namespace bolt::cl::detail::accessors
