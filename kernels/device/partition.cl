// Unstable partition in place, with each item read once and written once (after Tsigas and Zhang).
//
// A group takes a tile from each end of the range, and sorts their items into two stacks. One stack
// then holds a tile's worth, which fills the hole on its side, and the group takes that side's next
// tile. When none is left, each group still has a hole and a tile of mixed items, which go to
// scratch. Two short kernels bring the holes together in the middle, and fill them from there.

#include "kernels/grid/plans.h"
#include "kernels/group/scan.cl"
#include "kernels/group/tile.cl"

namespace bolt::kernels {

constexpr int left_side = 0;
constexpr int right_side = 1;

template <class P>
struct [[bolt::spread]] Partition {
  Index count;
  /// How many groups take tiles. Each has taken the tile of its own number on both sides.
  uint groups;
  global PartitionState* state;
  /// For each group, twice the number of the tile that it left empty, plus the side.
  global uint* holes;

  Index tiles() const { return count / P::tile; }
  /// What the scratch holds: a tile from each group, and the items that fill no tile.
  Index spill_length() const { return Index{groups} * P::tile + count % P::tile; }
  /// The right side's tiles are numbered from the end.
  Index start_of(int side, uint tile) const {
    return side == left_side ? Index{tile} * P::tile : count - (tile + Index{1}) * P::tile;
  }
  uint taken(int side) const { return groups + state->taken[side][0]; }
  uint full_tiles(int side) const { return taken(side) - state->holes[side]; }
};

/// Kept items grow from the front, and the others from the back.
template <class P, class T>
struct Stacks {
  T items[2 * P::tile];
  /// How many items were added: kept ones in the low half, and the others in the high half.
  uint added;

  /// Adds each work-item's items at the two ends of a gap, and returns how many were kept. Every
  /// work-item calls this.
  template <class Test>
  int add(T (&own)[P::items], Test& test, int gap_first, int gap_last) {
    uint flags = 0;
#pragma unroll
    for (int k = 0; k < P::items; ++k) flags |= accessors::call(test, own[k]) ? 1U << k : 0;
    if (thread_id() == 0) added = 0;
    sync_group();
    const uint before = atomic_add(&added, popcount(flags) | (P::items - popcount(flags)) << 16);
    int low = gap_first + static_cast<int>(before & 0xFFFF);
    int high = gap_last - static_cast<int>(before >> 16);
#pragma unroll
    for (int k = 0; k < P::items; ++k) items[(flags >> k & 1) != 0 ? low++ : --high] = own[k];
    sync_group();
    return static_cast<int>(added & 0xFFFF);
  }
};

template <class P, class Selection, class Spill>
TILE_KERNEL(P)
partition_tiles(Partition<P> job, Selection selection, Spill spill) {
  using T = typename Spill::item_type;
  constexpr uint no_tile = ~0U;
  local Stacks<P, T> stacks;
  local uint shared[2];

  const int t = thread_id();
  const auto own = static_cast<uint>(group_id());
  uint left_hole = own;
  uint right_hole = own;
  T items[P::items];
  load_striped<P>(selection.items, job.start_of(left_side, own), items);
  int gap = stacks.add(items, selection.test, 0, 2 * P::tile);
  load_striped<P>(selection.items, job.start_of(right_side, own), items);

  // A claim is the right to one more tile of either side. It is asked for a round ahead.
  const auto unclaimed = static_cast<uint>(job.tiles()) - 2 * job.groups;
  uint claim = t == 0 ? atomic_inc(job.state->claims) : 0;
  int side;
  uint next;
  do {
    sync_group();
    const int kept = gap + stacks.add(items, selection.test, gap, gap + P::tile);
    side = kept >= P::tile ? left_side : right_side;
    gap = side == left_side ? kept - P::tile : kept;
    if (t == 0) {
      shared[0] = claim < unclaimed ? job.groups + atomic_inc(job.state->taken[side]) : no_tile;
      claim = atomic_inc(job.state->claims);
    }
    const Index to = job.start_of(side, side == left_side ? left_hole : right_hole);
#pragma unroll
    for (int k = 0; k < P::items; ++k) {
      selection.items.store(to + striped<P>(k), T(stacks.items[gap + striped<P>(k)]));
    }
    sync_group();
    next = shared[0];
    if (side == left_side) left_hole = next;
    if (side == right_side) right_hole = next;
    if (next != no_tile) load_striped<P>(selection.items, job.start_of(side, next), items);
  } while (next != no_tile);

  sync_group();
  if (t == 0) {
    job.holes[own] = 2 * (side == left_side ? right_hole : left_hole) + (1 - side);
    atomic_inc(&job.state->holes[1 - side]);
    shared[left_side] = atomic_add(&job.state->spilled[left_side], gap);
    shared[right_side] = atomic_add(&job.state->spilled[right_side], P::tile - gap);
  }
  sync_group();
  for (int i = t; i < P::tile; i += P::threads) {
    spill.store(
        i < gap ? shared[left_side] + i : job.spill_length() - 1 - shared[right_side] - (i - gap),
        T(stacks.items[i < gap ? i : i + P::tile]));
  }
}

/// Each group whose hole is not next to the middle fills it with a full tile that is. One more
/// group spills the items that filled no tile.
template <class P, class Selection, class Spill>
TILE_KERNEL(P)
gather_holes(Partition<P> job, Selection selection, Spill spill) {
  local uchar is_full[most_partition_groups + P::threads];
  local GroupScan<uint, P::threads> sums;
  local uint wanted;
  local uint source;

  const int t = thread_id();
  const bool has_hole = group_id() < job.groups;
  const Index rest = job.start_of(left_side, job.taken(left_side));
  for (int i = t; !has_hole && i < job.count % P::tile; i += P::threads) {
    const int side = selection.load(rest + i) != 0 ? left_side : right_side;
    const Index rank = atomic_inc(&job.state->spilled[side]);
    spill.store(side == left_side ? rank : job.spill_length() - 1 - rank,
                selection.items.load(rest + i));
  }

  const uint hole = has_hole ? job.holes[group_id()] : ~0U;
  const int side = hole % 2;
  const uint middle = job.full_tiles(side);
  if (hole / 2 >= middle) return;

  // The k-th such group takes the k-th full tile of those from `middle` on.
  const int share = job.state->holes[side] / P::threads + 1;
  for (int i = t; i < share * P::threads; i += P::threads) is_full[i] = 1;
  if (t == 0) wanted = atomic_inc(&job.state->moved[side]);
  sync_group();
  for (uint group = t; group < job.groups; group += P::threads) {
    const uint other = job.holes[group];
    if (other % 2 == side && other / 2 >= middle) is_full[other / 2 - middle] = 0;
  }
  sync_group();
  uint own_full = 0;
  for (int i = t * share; i < (t + 1) * share; ++i) own_full += is_full[i];
  uint rank = exclusive_sum(sums, own_full).before;
  for (int i = t * share; i < (t + 1) * share; ++i) {
    if (is_full[i] != 0 && rank++ == wanted) source = middle + i;
  }
  sync_group();

  typename Spill::item_type items[P::items];
  load_striped<P>(selection.items, job.start_of(side, source), items);
  store_striped<P>(selection.items, job.start_of(side, hole / 2), items);
}

template <class P, class Items, class Spill, class Counts>
TILE_KERNEL(P)
fill_holes(Partition<P> job, Items items, Spill spill, Counts counts) {
  const Index middle = job.start_of(left_side, job.full_tiles(left_side));
  const Index first = group_id() * P::tile;
  const int count = num_valid(first, job.spill_length(), P::tile);
#pragma unroll 4
  for (int i = thread_id(); i < count; i += P::threads) {
    items.store(middle + first + i, spill.load(first + i));
  }
  if (get_global_id(0) > 0) return;
  const Index kept = middle + job.state->spilled[left_side];
  counts.store(0, kept);
  counts.store(1, job.count - kept);
}

}  // namespace bolt::kernels
