// Where segments end, as bits that a scan by key takes in the place of its keys.

#include "kernels/arch/arch.cl"
#include "kernels/thread/held.cl"

namespace bolt::cl::detail::accessors {

/// Item i is bit i of `words`, which has a spare word at each end.
template <class Words>
struct [[bolt::spread]] MarkedEnds {
  using item_type = bool;
  Words words;

  /// Those of the 32 positions from `first` on.
  uint marks_from(Index first) const {
    const global uint* pair = words.address(first >> 5);
    return static_cast<uint>(upsample(pair[1], pair[0]) >> (first & 31));
  }
  bool load(Index i) const { return (marks_from(i) & 1) != 0; }
};

}  // namespace bolt::cl::detail::accessors

namespace bolt::kernels {

/// The items of a vector share one load.
template <class P>
struct Held<P, MarkedEnds<Array<uint>>> : Untouched<MarkedEnds<Array<uint>>> {
  static constexpr bool has_arrays = true;

  struct Mark {
    MarkedEnds<Array<uint>> ends;
    Index first;
    int k;
    bool load(Index /*i*/) const { return (ends.marks_from(first) >> k & 1) != 0; }
  };
  Mark seen_from(MarkedEnds<Array<uint>>& ends, Cursor at) {
    return {ends, at.position - at.k, at.k};
  }
};

/// Work-item s marks the last item of segment s.
template <class Offsets, class Words>
kernel void mark_segment_ends(Index segments, Offsets offsets, Words words) {
  const Index s = get_global_id(0);
  if (s >= segments) return;
  const Index last = offsets.load(s + 1) - 1;
  if (last >= offsets.load(s)) atomic_or(words.address(last >> 5), 1U << (last & 31));
}

}  // namespace bolt::kernels
