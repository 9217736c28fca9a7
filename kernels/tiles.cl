// Tiles: the items that a work-group holds in registers at one time.

namespace bolt::kernels {

/// Each of `Threads` work-items holds `Rows` packets of `PacketItems` items.
template <int Threads, int PacketItems, int Rows>
struct Shape {
  static constexpr int threads = Threads;
  static constexpr int packet = PacketItems;
  static constexpr int rows = Rows;
  static constexpr int items = PacketItems * Rows;
  static constexpr int tile = Threads * items;
};

inline int thread_id() { return static_cast<int>(get_local_id(0)); }
inline Index group_id() { return static_cast<Index>(get_group_id(0)); }
inline Index group_count() { return static_cast<Index>(get_num_groups(0)); }
inline void sync_group() { barrier(CLK_LOCAL_MEM_FENCE); }

/// How many of the `wanted` positions from `first` on come before `last`.
inline int available(Index first, Index last, int wanted) {
  const Index left = last - first;
  return left >= wanted ? wanted : left > 0 ? static_cast<int>(left) : 0;
}

/// Where this work-item's packet of `row` starts in a tile. Neighbours touch neighbouring memory.
template <class S>
int packet_start(int row) {
  return (row * S::threads + thread_id()) * S::packet;
}

/// Where this work-item's item k is in a tile that goes without packets.
template <class S>
int item_position(int k) {
  return k * S::threads + thread_id();
}

template <class S, class In, class T>
void load_items(In& in, Index first, T (&items)[S::items]) {
#pragma unroll
  for (int k = 0; k < S::items; ++k) items[k] = in.load(first + item_position<S>(k));
}

template <class S, class Out, class T>
void store_items(Out& out, Index first, T (&items)[S::items]) {
#pragma unroll
  for (int k = 0; k < S::items; ++k) out.store(first + item_position<S>(k), items[k]);
}

template <class S, class In, class T>
void load_tile(In& in, Index first, T (&items)[S::rows][S::packet]) {
#pragma unroll
  for (int row = 0; row < S::rows; ++row) load_packet(in, first + packet_start<S>(row), items[row]);
}

/// Gives each item of the tile at `first` to `use` on some work-item, in no particular order. Of
/// the work-items, those that get any are the first ones.
template <class S, class In, class Use>
void visit_tile(In& in, Index first, Index last, bool aligned, Use use) {
  const int count = available(first, last, S::tile);
  if (aligned && count == S::tile) {
    typename In::item_type items[S::rows][S::packet];
    load_tile<S>(in, first, items);
#pragma unroll
    for (int k = 0; k < S::items; ++k) use(items[k / S::packet][k % S::packet]);
  } else {
    for (int i = thread_id(); i < count; i += S::threads) use(in.load(first + i));
  }
}

/// Calls `use(row)` for each of the rows that `exists`, which is not asked of a whole tile.
template <int Rows, class Exists, class Use>
void for_each_row(bool whole, Exists exists, Use use) {
  if (whole) {
#pragma unroll
    for (int row = 0; row < Rows; ++row) use(row);
  } else {
#pragma unroll
    for (int row = 0; row < Rows; ++row) {
      if (exists(row)) use(row);
    }
  }
}

/// Loads the first `count` items of a packet.
template <class In, class T, int N>
void load_some(In& in, Index first, int count, bool aligned, T (&items)[N]) {
  if (aligned && count == N) return load_packet(in, first, items);
#pragma unroll
  for (int k = 0; k < N; ++k) {
    if (k < count) items[k] = in.load(first + k);
  }
}

template <class Out, class T, int N>
void store_some(Out& out, Index first, int count, bool aligned, T (&items)[N]) {
  if (aligned && count == N) return store_packet(out, first, items);
#pragma unroll
  for (int k = 0; k < N; ++k) {
    if (k < count) out.store(first + k, items[k]);
  }
}

}  // namespace bolt::kernels
