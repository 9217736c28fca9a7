// The two ways to give segments: by offsets, or by one length. Segment s runs from `offsets[s]` up
// to `offsets[s + 1]`.
#pragma once

#include <algorithm>
#include <concepts>
#include <limits>
#include <string>

#include "bolt/cl/detail/engines/reduce.h"
#include "bolt/cl/detail/shared/offsets.h"

namespace bolt::cl::detail::engines {

template <class It>
concept OffsetIterator = Iterator<It> && std::integral<ItemOf<It>>;

template <class Accessor>
struct CheckedOffsets {
  Accessor offsets;
  Index segments;
  /// The items that lie in a segment.
  Window covered;

  Index items() const { return covered.last - covered.first; }
};

using EvenOffsets = accessors::EvenOffsets<Index, Index, Index>;

/// The `count` of segments that lie in no range.
inline constexpr Index any_count = std::numeric_limits<Index>::max();

/// Throws unless the offsets rise within a range of `count` items. It waits for the answer.
template <OffsetIterator It>
auto check_offsets(const Request& request, It first, It last, Index count) {
  using accessors::OffsetSurvey;
  const Index length = detail::length(request, first, last);
  auto offsets = detail::converted<Index>(detail::source(first, length, Reach::anywhere));
  OffsetSurvey survey = engines::reduce(
      request.waiting(), length,
      detail::make_accessor<accessors::SurveyedOffsets, OffsetSurvey>(offsets, length, count),
      accessors::JoinSurveys<OffsetSurvey>(), accessors::Nothing(),
      OffsetSurvey{});  // A call that only builds has read nothing, and needs items to go on with.
  if (only_builds()) survey = {length, 0, count == any_count ? 1 : count};
  if (survey.wrong < length) {
    const ItemOf<It> offset = first[survey.wrong];
    refuse(request, "offset " + std::to_string(survey.wrong) + " is " + std::to_string(offset) +
                        ", but offsets must not fall and must lie from 0 to " +
                        std::to_string(count));
  }
  return CheckedOffsets<decltype(offsets)>{
      offsets, std::max<Index>(length - 1, 0), {survey.least, survey.greatest}};
}

/// Cuts `count` items into segments of `length`, of which the last may be shorter.
template <std::integral Length>
CheckedOffsets<EvenOffsets> even_offsets(const Request& request, Length length, Index count) {
  if (length < 1) {
    refuse(request, "the segments' length is " + std::to_string(length) + ", but must be positive");
  }
  const auto used = static_cast<Index>(std::min(
      static_cast<std::uint64_t>(length), static_cast<std::uint64_t>(std::max<Index>(count, 1))));
  return {{used, count}, (count + used - 1) / used, {0, count}};
}

/// The offsets within the covered items.
template <class Offsets>
auto rebased(const CheckedOffsets<Offsets>& checked) {
  return detail::make_accessor<accessors::Rebased, Index>(checked.offsets, checked.covered.first);
}

inline EvenOffsets rebased(const CheckedOffsets<EvenOffsets>& checked) { return checked.offsets; }

/// Calls `use(segment, first, last, accessors...)` for each segment. A thread takes those that
/// start in a chunk of the items.
template <class Offsets, class Use, class... Accessors>
void for_each_segment(Path path, Index count, Index segments, const Offsets& offsets,
                      const Use& use, const Accessors&... others) {
  // One more position, at which empty segments may start.
  const auto chunks = on_host::Chunks::for_path(path, count + 1);
  const auto take_chunk = [&](std::size_t chunk, Offsets own, Accessors... own_others) {
    Index s = accessors::Bisection()(segments,
                                     [&](Index k) { return own.load(k) < chunks.first(chunk); });
    for (; s < segments && own.load(s) < chunks.last(chunk); ++s) {
      use(s, own.load(s), own.load(s + 1), own_others...);
    }
  };
  on_host::for_each_chunk(chunks, take_chunk, offsets, others...);
}

/// For a call that reads its inputs for as long as it writes.
inline void refuse_overlap(const Request& request, std::initializer_list<const Term*> terms) {
  if (may_overwrite_input(terms)) refuse(request, "an output overlaps an input");
}

/// Only a long segment is shared out among the threads.
inline Path path_for_segment(Path path, Index length) {
  return length < Index{1} << 16 ? Path::serial : path;
}

}  // namespace bolt::cl::detail::engines
