// The map engine: out[i] = in[i].

namespace bolt::kernels {

/// Copies a whole tile item by item. All loads come first, so that they are in flight together.
template <class S, class In, class Out>
void transfer_tile(In& in, Out& out, Index first) {
  typename In::item_type items[S::items];
  load_items<S>(in, first, items);
  store_items<S>(out, first, items);
}

template <class S, class In, class T, class Out, class Mask>
void transfer_tile(In& in, Masked<T, Out, Mask>& out, Index first) {
  bool taken[S::items];
  typename In::item_type items[S::items];
  load_items<S>(out.mask, first, taken);
#pragma unroll
  for (int k = 0; k < S::items; ++k) {
    if (taken[k]) items[k] = in.load(first + item_position<S>(k));
  }
#pragma unroll
  for (int k = 0; k < S::items; ++k) {
    if (taken[k]) out.items.store(first + item_position<S>(k), items[k]);
  }
}

template <class S, class In, class Out>
TILE_KERNEL(S)
copy_tiles(Index count, bool aligned, In in, Out out) {
  const Index first = group_id() * S::tile;
  if (first + S::tile > count) {
    const int items = available(first, count, S::tile);
    for (int i = thread_id(); i < items; i += S::threads) transfer(in, out, first + i);
  } else if (aligned) {
    typename In::item_type items[S::rows][S::packet];
    load_tile<S>(in, first, items);
#pragma unroll
    for (int row = 0; row < S::rows; ++row)
      store_packet(out, first + packet_start<S>(row), items[row]);
  } else {
    transfer_tile<S>(in, out, first);
  }
}

/// The `_chunks` kernels give each work-group, of one work-item, a long stretch of memory.
template <class In, class Out>
kernel void copy_chunks(Spans chunks, In in, Out out) {
  copy_serially(in, out, chunks.first(group_id()), chunks.last(group_id()));
}

}  // namespace bolt::kernels
