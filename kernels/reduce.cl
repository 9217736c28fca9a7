// The reduce engine. Each group writes its total to out[group]; a lone group folds the seed in too.
// The driver runs a second, lone group over the first's totals. No atomics, so results repeat.

namespace bolt::kernels {

template <class T, class Op, class Seed, class Out>
void store_group_total(T total, Op& op, Seed& seed, Out& out) {
  Running<T> running = starting_from<T>(seed);
  if (group_count() > 1) running.started = false;
  running.add(total, op);
  out.store(group_id(), running.total);
}

template <class S, class In, class Op, class Seed, class Out>
TILE_KERNEL(S)
reduce_tiles(Index count, bool aligned, In in, Op op, Seed seed, Out out) {
  using T = typename In::item_type;
  local GroupScan<T, S::threads> group;

  const Index start = group_id() * S::tile;
  Running<T> own = starting_from<T>(Nothing());
  for (Index first = start; first < count; first += group_count() * S::tile) {
    visit_tile<S>(in, first, count, aligned, [&](T item) { own.add(item, op); });
  }

  const int holders = available(start, count, S::threads);
  group.scan(own.total, holders, op);
  if (thread_id() == 0) store_group_total(group.total_of(holders, op), op, seed, out);
}

/// Keeps the operands in order, so the scan uses it too.
template <class In, class Op, class Seed, class Out>
kernel void reduce_chunks(Spans chunks, In in, Op op, Seed seed, Out out) {
  const Index first = chunks.first(group_id());
  const auto total = fold_serially(in.load(first), in, op, first + 1, chunks.last(group_id()));
  store_group_total(total, op, seed, out);
}

}  // namespace bolt::kernels
