// The map engine: out[i] = in[i].

namespace bolt::kernels {

template <class S, class In, class Out>
TILE_KERNEL(S)
copy_tiles(Index count, bool aligned, In in, Out out) {
  const Index first = group_id() * S::tile;
  if (aligned && first + S::tile <= count) {
    typename In::item_type items[S::rows][S::packet];
    load_tile<S>(in, first, items);
#pragma unroll
    for (int row = 0; row < S::rows; ++row)
      store_packet(out, first + packet_start<S>(row), items[row]);
  } else {
    const int items = available(first, count, S::tile);
    for (int i = thread_id(); i < items; i += S::threads) transfer(in, out, first + i);
  }
}

/// The `_chunks` kernels give each work-group, of one work-item, a long stretch of memory.
template <class In, class Out>
kernel void copy_chunks(Spans chunks, In in, Out out) {
  copy_serially(in, out, chunks.first(group_id()), chunks.last(group_id()));
}

}  // namespace bolt::kernels
