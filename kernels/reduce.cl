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

/// For work-item 0, the total of the first `count` work-items' values. Every work-item calls this.
template <class T, int Threads, class Op>
T group_total(T (&values)[Threads], T value, int count, Op& op) {
  const int t = thread_id();
#pragma unroll
  for (int half = Threads / 2; half > 0; half /= 2) {
    if (t >= half && t < min(2 * half, count)) values[t] = value;
    sync_group();
    if (t < half && t + half < count) value = op(value, values[t + half]);
  }
  return value;
}

template <class In, class Op, class T>
T join_in_order(In& /*in*/, Op& op, T earlier, T later) {
  return op(earlier, later);
}

/// Positions that are known to rise need not be compared.
template <class T, class In, class Less>
T join_in_order(Enumerated<T, In>& /*in*/, FirstLeast<T, Less>& op, T earlier, T later) {
  if (op.less(later.item, earlier.item)) return later;
  return earlier;
}

template <class T, class In, class Less, class Greater>
T join_in_order(LoneExtremes<T, In>& /*in*/, JoinExtremes<T, Less, Greater>& op, T earlier,
                T later) {
  return op.choose(earlier, later, op.less(later.least, earlier.least),
                   !op.greater(earlier.greatest, later.greatest));
}

template <class S, class In, class Op, class Seed, class Out>
TILE_KERNEL(S)
reduce_tiles(Index count, bool aligned, In in, Op op, Seed seed, Out out) {
  using T = typename In::item_type;
  local T totals[S::threads];

  const Index start = group_id() * S::tile;
  Running<T> own = starting_from<T>(Nothing());
  auto in_order = [&](T earlier, T later) { return join_in_order(in, op, earlier, later); };
  for (Index first = start; first < count; first += group_count() * S::tile) {
    visit_tile<S>(in, first, count, aligned, [&](T item) { own.add(item, in_order); });
  }

  const T total = group_total(totals, own.total, available(start, count, S::threads), op);
  if (thread_id() == 0) store_group_total(total, op, seed, out);
}

/// Keeps the operands in order, so the scan uses it too.
template <class In, class Op, class Seed, class Out>
kernel void reduce_chunks(Spans chunks, In in, Op op, Seed seed, Out out) {
  const Index first = chunks.first(group_id());
  const auto total = fold_serially(in.load(first), in, op, first + 1, chunks.last(group_id()));
  store_group_total(total, op, seed, out);
}

}  // namespace bolt::kernels
