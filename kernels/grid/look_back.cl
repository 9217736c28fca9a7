// A tile's prefix in a single pass: Merrill and Garland's decoupled look-back, with the fallback of
// Smith, Levien and Owens.
//
// Each tile publishes its aggregate, and the last of each block of tiles an inclusive prefix too. A
// tile folds the blocks after the nearest prefix onto it. Every fold runs from left to right, so
// the result has the same bits however the groups are timed. If an aggregate stays missing, the
// group computes it itself, and so never depends on another group's progress.

#include "bolt/cl/detail/shared/segments.h"
#include "kernels/grid/state.cl"
#include "kernels/group/scan.cl"
#include "kernels/group/tile.cl"

namespace bolt::kernels {

struct [[bolt::spread]] TileStates {
  /// Has the slots of the aggregates and of the prefixes. A lone tile needs none.
  GridState grid;
  /// Whether the device promises that a group which has started will finish, and the kernel cannot
  /// read a tile twice. Tiles then go by ticket, and wait without fallback.
  bool takes_tickets;
  /// Makes the first of two passes, after which no aggregate is missing.
  bool only_publishes;
  /// For tests: if not zero, the owners of tiles at this distance publish nothing.
  int silent_every;
};

template <class T>
struct Widening {
  static T of(T aggregate) { return aggregate; }
};

template <class Value>
struct Widening<Segment<Value, ulong>> {
  template <class Marks>
  static Segment<Value, ulong> of(Segment<Value, Marks> aggregate) {
    return {aggregate.total, aggregate.marks};
  }
};

/// Whether nothing before a tile with this aggregate can matter, so that it is a prefix too.
template <class Aggregate>
bool hides_earlier(const Aggregate& /*aggregate*/) {
  return false;
}

/// A run starts in the tile. Only wider marks go on to count the runs of all tiles.
template <class Value>
bool hides_earlier(const Segment<Value, uint>& aggregate) {
  return aggregate.marks >= 2;
}

/// Lives in local memory. Every work-item makes each call. `Aggregate` holds that of one tile, and
/// may be narrower than `T`.
template <class T, int Threads, class Aggregate = T>
struct LookBack {
  /// One poll reads a window of whole blocks, with a cell and a work-item for each tile.
  static constexpr int block = Threads < look_back_block ? Threads : look_back_block;
  static constexpr int blocks =
      std::clamp<int>(4096 / sizeof(T), block, std::min(Threads, 128)) / block;
  static constexpr int window = block * blocks;
  static constexpr int kept_windows = sizeof(T) <= 32 ? 64 / blocks : 1;
  /// How many polls may fail before the fallback.
  static constexpr int patience = 16;

  /// The padding spreads the blocks over the banks.
  T cells[blocks][block + 1];
  T block_prefixes[blocks];
  /// For the nearest windows, which the way forward then need not poll again, and for any other.
  T block_aggregates[kept_windows + 1][blocks];
  /// The nearest block with a prefix and the nearest cell with nothing, or -1.
  int nearest_prefix;
  int nearest_gap;
  int ticket;

  /// The window goes back until it holds a prefix, and then forward, folding. Work-item 0 steers
  /// it.
  int window_first;
  /// How many windows it is from the one that holds the group's own tile.
  int depth;
  int failed_polls;
  bool is_folding;
  bool is_done;
  bool polls_again;
  bool has_moved;
  /// The tile to reduce next, or -1.
  int next_tile;
  /// Of the blocks before the group's own.
  Optional<T> earlier_blocks;
  /// Whether the aggregate of the tile just before stands in their place, and is all the prefix.
  bool has_shortcut;

  int claim_tile(TileStates states) {
    if (!states.takes_tickets) return static_cast<int>(group_id());
    if (thread_id() == 0) ticket = states.grid.take_ticket();
    sync_group();
    return ticket;
  }

  /// Tickets come in nearly the order of group ids, so the tile of this group's id is about to be
  /// loaded. Prefetching it hides the wait for the ticket.
  template <class P, class In>
  int claim_tile(TileStates states, GridTile<P> likely, In& in) {
    if (states.takes_tickets && likely.is_full()) prefetch_tile<P>(in, likely.bounds.first);
    return claim_tile(states);
  }

  /// Gives the aggregate of the tiles before `own`. `reduce_tile(number, publish)` must call
  /// `publish` with a tile's aggregate, the sooner the better. Its last call is for `own`, so what
  /// it leaves behind is that tile's, and a barrier follows.
  ///
  /// Owner and helper run the one copy of that code, and so agree to the bit.
  template <class Op, class Reduce>
  Optional<T> run(TileStates states, int own, Op& op, Reduce reduce_tile) {
    const int t = thread_id();
    if (t == 0) start(own, own == 0 || states.only_publishes);
    Aggregate aggregate;
    int tile = own;
    do {
      reduce_tile(tile, [&](Aggregate found) {
        aggregate = found;
        if (t == 0 && (tile != own || publishes(states, own)))
          aggregates(states).publish(tile, found);
      });
      sync_group_globally();
      bool has_cell = false;
      do {
        if (!is_done) has_cell = poll(states, own, has_cell && !has_moved);
        sync_group();
        if (t < blocks && !is_done && !has_gap()) fold_block(own, op);
        sync_group();
        if (t == 0) steer(own, tile, states.takes_tickets, op);
        sync_group();
      } while (polls_again);
      tile = next_tile;
    } while (tile >= 0);

    Optional<T> in_block{block_aggregates[0][blocks - 1],
                         own % block > 0 && !states.only_publishes && !has_shortcut};
    if (t == 0 && own % block == block - 1 && publishes(states, own) && !states.only_publishes) {
      const Optional<T> whole_block = after(in_block, {Widening<T>::of(aggregate), true}, op);
      prefixes(states).publish(own / block, after(earlier_blocks, whole_block, op).value);
    }
    return after(earlier_blocks, in_block, op);
  }

  /// The same for counts: gives the sum before `own`, and its own count.
  template <class Count>
  Scanned<T> sum(TileStates states, int own, Count count_tile) {
    Sum add;
    Aggregate count;
    const Optional<T> before = run(states, own, add, [&](int number, auto publish) {
      count_tile(number, [&](int found) { publish(count = static_cast<Aggregate>(found)); });
    });
    return {before.exists ? before.value : 0, count};
  }

 private:
  static auto aggregates(TileStates states) { return Slots<Aggregate>::of(states.grid); }
  static auto prefixes(TileStates states) {
    return Slots<T>::of(states.grid, Slots<Aggregate>::word_count);
  }

  static bool publishes(TileStates states, int own) {
    return own + 1 < group_count() && (states.silent_every == 0 || own % states.silent_every != 1);
  }

  void start(int own, bool needs_nothing) {
    window_first = own / block * block - (window - block);
    nearest_prefix = nearest_gap = -1;
    depth = failed_polls = 0;
    is_folding = has_shortcut = earlier_blocks.exists = false;
    is_done = needs_nothing;
  }

  /// Gaps before a prefix do not matter.
  bool has_gap() const { return nearest_gap >= (nearest_prefix + 1) * block; }

  /// Returns whether this work-item's cell has its aggregate.
  bool poll(TileStates states, int own, bool has_cell) {
    const int cell = thread_id();
    const int tile = window_first + cell;
    // Every group polls the same few prefixes, so neighbouring work-items do it in one request.
    const int block_end = window_first + (cell + 1) * block;
    Optional<T> prefix;
    Optional<Aggregate> aggregate;
    prefix.exists = aggregate.exists = false;
    const bool lacks_cell = !has_cell && cell < window && tile >= 0 && tile < own;
    if (cell < blocks && block_end > 0 && block_end <= own)
      prefix = prefixes(states).read(block_end / block - 1);
    if (lacks_cell) aggregate = aggregates(states).read(tile);

    if (aggregate.exists) {
      const T widened = Widening<T>::of(aggregate.value);
      cells[cell / block][cell % block] = widened;
      if (tile == own - 1 && hides_earlier(widened)) {
        earlier_blocks = {widened, true};
        has_shortcut = true;
      }
    }
    if (lacks_cell && !aggregate.exists) atomic_max(&nearest_gap, cell);
    if (prefix.exists) {
      block_prefixes[cell] = prefix.value;
      atomic_max(&nearest_prefix, cell);
    }
    return has_cell || aggregate.exists;
  }

  /// Folds the cells of this work-item's block, as far as it comes before `own`.
  template <class Op>
  void fold_block(int own, Op& op) {
    const int first = window_first + thread_id() * block;
    if (thread_id() <= nearest_prefix || first < 0) return;
    T* own_cells = cells[thread_id()];
    T folded = own_cells[0];
    const int count = own - first;
#pragma unroll(sizeof(T) <= 32 ? block : 1)
    for (int i = 1; i < block; ++i) {
      const T cell = own_cells[i];
      if (i < count) folded = op(folded, cell);
    }
    block_aggregates[min(depth, kept_windows)][thread_id()] = folded;
  }

  template <class Op>
  void steer(int own, int last_reduced, bool waits, Op& op) {
    is_done |= has_shortcut;
    const bool is_stalled = has_gap() && !has_shortcut;
    next_tile = window_first + nearest_gap;
    if (is_stalled) {
      ++failed_polls;
    } else if (!is_done) {
      is_folding |= nearest_prefix >= 0 || window_first <= 0;
      if (is_folding) fold_forward(op);
      is_done = depth < 0;
      if (!is_folding) move_window(1);
    }
    if (is_done) next_tile = last_reduced == own ? -1 : own;
    const bool falls_back = is_stalled && !waits && failed_polls >= patience;
    if (falls_back) failed_polls = 0;
    polls_again = !is_done && !falls_back;
    has_moved = !is_stalled;
    nearest_prefix = nearest_gap = -1;
  }

  void move_window(int windows_back) {
    depth += windows_back;
    window_first -= windows_back * window;
  }

  /// Folds this window and the kept ones that follow it, up to the group's own block.
  template <class Op>
  void fold_forward(Op& op) {
    Optional<T> folded = earlier_blocks;
    if (nearest_prefix >= 0) folded = {block_prefixes[nearest_prefix], true};
    int first = max(nearest_prefix + 1, -window_first / block);
    do {
      const T* aggregates = block_aggregates[min(depth, kept_windows)];
      const int last = depth == 0 ? blocks - 1 : blocks;
#pragma unroll 4
      for (int b = first; b < last; ++b) folded.append(aggregates[b], op);
      first = 0;
      move_window(-1);
    } while (depth >= 0 && depth < kept_windows);
    earlier_blocks = folded;
  }
};

}  // namespace bolt::kernels
