// The find engine. Groups claim tiles in rising order, and stop once a hit before their next tile
// is known. No group waits for another. The last to stop makes the answer of the first hit.

#include "bolt/cl/detail/shared/serial.h"
#include "kernels/grid/state.cl"
#include "kernels/group/tile.cl"

namespace bolt::kernels {

/// The first hit so far, as a mark: earlier hits have greater marks, and zero stands for none. In a
/// range too long for 32 bits, 2^`shift` neighbouring positions share a mark.
struct [[bolt::spread]] FirstHit {
  /// Its first counter holds the mark, and the next tells how many tiles are claimed.
  GridState state;
  int shift;

  uint mark_of(Index position) const { return ~static_cast<uint>(position >> shift); }

  /// Adds `mark`, and tells whether hits from `next` on could no longer better it.
  bool settles(uint mark, Index next) const {
    return max(atomic_max(state.words, mark), mark) >= mark_of(next);
  }

  /// One work-item of each group calls this at its end.
  template <class Tests, class Answer, class Out>
  void stop(Index count, Tests& tests, Answer& answer, Out& out) const {
    if (!state.arrives_last_in_order()) return;
    const uint mark = atomic_xchg(state.words, 0U);
    atomic_xchg(state.words + 1, 0U);
    Index hit = static_cast<Index>(~mark) << shift;
    if (mark != 0 && shift > 0) hit = find_serially(tests, hit, count - 1);
    out.store(0, mark != 0 ? answer.of_hit(tests, hit) : answer.otherwise);
  }
};

/// Past the end of a short tile, this work-item's items repeat the last.
template <class P, class Tests>
int first_hit_item_by_item(Tests& tests, Index first, int count) {
  int hit = P::tile;
#pragma unroll
  for (int k = P::items - 1; k >= 0; --k) {
    const int i = min(striped<P>(k), count - 1);
    if (tests.load(first + i)) hit = i;
  }
  return hit;
}

/// Where a test has a loop, the loads before the loop go first, so that they overlap.
template <class P, class Tests>
  requires requires(Tests tests) { tests.may_start(0); }
int first_hit_item_by_item(Tests& tests, Index first, int count) {
  uint candidates = 0;
#pragma unroll
  for (int k = 0; k < P::items; ++k) {
    if (tests.may_start(first + min(striped<P>(k), count - 1))) candidates |= 1U << k;
  }
  for (; candidates != 0; candidates &= candidates - 1) {
    const int i = striped<P>(popcount((candidates - 1) & ~candidates));
    if (i < count && tests.goes_on(first + i)) return i;
  }
  return P::tile;
}

/// The first hit among this work-item's items, or `P::tile`.
template <class P, class Tests>
int first_hit(Tests& tests, Index first, int count, bool aligned) {
  if constexpr (!requires { tests.may_start(0); }) {
    if (aligned && count == P::tile) {
      bool hits[P::items];
      load_tile(tests, FullTile<P>{first}, hits);
      int hit = P::tile;
#pragma unroll
      for (int k = P::items - 1; k >= 0; --k) {
        if (hits[k]) hit = FullTile<P>::offset(k);
      }
      return hit;
    }
  }
  return first_hit_item_by_item<P>(tests, first, count);
}

template <class P, class Tests, class Answer, class Out>
TILE_KERNEL(P)
find_tiles(Index count, bool aligned, Tests tests, FirstHit found, Answer answer, Out out) {
  local uint mark;
  local Index next;

  // Were tiles dealt out in advance, an early hit could lie with a group that starts last.
  const bool claims = count > group_count() * P::tile;
  const auto claim = [&](uint own_mark) {
    const Index first = claims ? Index{atomic_inc(found.state.words + 1)} * P::tile : count;
    return found.settles(own_mark, min(first, count)) ? count : first;
  };
  if (thread_id() == 0) {
    mark = 0;
    next = claims ? claim(0) : group_id() * P::tile;
  }
  sync_group();
  while (next < count) {
    const Index first = next;
    const int hit = first_hit<P>(tests, first, num_valid(first, count, P::tile), aligned);
    if (hit < P::tile) atomic_max(&mark, found.mark_of(first + hit));
    sync_group();
    if (thread_id() == 0) next = claim(mark);
    sync_group();
  }
  if (thread_id() == 0) found.stop(count, tests, answer, out);
}

template <class Tests, class Answer, class Out>
kernel void find_chunks(Index count, Spans chunks, Tests tests, FirstHit found, Answer answer,
                        Out out) {
  constexpr Index block = 4096;
  const Index last = chunks.last(group_id());
  for (Index first = chunks.first(group_id()); first < last && !found.settles(0, first);
       first += block) {
    const Index block_last = min(first + block, last);
    const Index hit = find_serially(tests, first, block_last);
    if (hit == block_last) continue;
    atomic_max(found.state.words, found.mark_of(hit));
    break;
  }
  found.stop(count, tests, answer, out);
}

}  // namespace bolt::kernels
